import type { Bytes } from '../data/bytes';
import type { Address, Relocate } from '../machine/heap';

export const LEVEL_BYTES = 16;

/** In Redis 7.0. */
export function nodeBytes(height: number): number {
  return 24 + LEVEL_BYTES * height;
}

const OWN_LEVELS = 3;
const NO_LEVELS: never[] = [];

/**
 * A search mostly waits for memory, and an array is two more places to wait for. So the lowest levels, where a
 * search meets nodes that no cache holds, are fields. One node in 64 is taller.
 */
export class SkiplistNode {
  private next1: SkiplistNode | null = null;
  private next2: SkiplistNode | null = null;
  private next3: SkiplistNode | null = null;
  private span1 = 0;
  private span2 = 0;
  private span3 = 0;
  /** The next node and the span of each higher level, in turn. */
  private readonly upper: (SkiplistNode | number | null)[];
  backward: SkiplistNode | null = null;

  constructor(
    readonly member: Bytes,
    public score: number,
    readonly height: number,
    public address: Address,
    /** The member's SDS, which the dict beside the list shares. 0 for the header, and if the node holds it. */
    public memberAddress: Address,
  ) {
    this.upper = height > OWN_LEVELS ? new Array<SkiplistNode | number | null>(slotOf(height)) : NO_LEVELS;
    for (let level = OWN_LEVELS; level < height; level++) this.setLink(level, null, 0);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    if (this.memberAddress !== 0) this.memberAddress = visit(this.memberAddress);
  }

  /** Index 0 is level 1. */
  forward(level: number): SkiplistNode | null {
    if (level >= OWN_LEVELS) return this.upper[slotOf(level)] as SkiplistNode | null;
    return level === 0 ? this.next1 : level === 1 ? this.next2 : this.next3;
  }

  span(level: number): number {
    if (level >= OWN_LEVELS) return this.upper[slotOf(level) + 1] as number;
    return level === 0 ? this.span1 : level === 1 ? this.span2 : this.span3;
  }

  setLink(level: number, next: SkiplistNode | null, span: number): void {
    if (level === 0) {
      this.next1 = next;
      this.span1 = span;
    } else if (level === 1) {
      this.next2 = next;
      this.span2 = span;
    } else if (level === 2) {
      this.next3 = next;
      this.span3 = span;
    } else {
      this.upper[slotOf(level)] = next;
      this.upper[slotOf(level) + 1] = span;
    }
  }
}

function slotOf(level: number): number {
  return 2 * (level - OWN_LEVELS);
}

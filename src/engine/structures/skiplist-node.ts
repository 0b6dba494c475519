import type { Bytes } from '../data/bytes';
import type { Address } from '../machine/heap';

export function nodeBytes(height: number): number {
  return 24 + 16 * height;
}

const NO_LEVELS: never[] = [];

export class SkiplistNode {
  backward: SkiplistNode | null = null;
  // A search mostly waits for memory. Three nodes in four have only level 1, and so need no array.
  private next: SkiplistNode | null = null;
  private nextSpan = 0;
  /** The next node and the span of each higher level, in turn. */
  private readonly upper: (SkiplistNode | number | null)[];

  constructor(
    readonly member: Bytes,
    public score: number,
    height: number,
    public address: Address,
    /** The member's SDS, which the dict beside the list shares. 0 for the header. */
    public memberAddress: Address,
  ) {
    this.upper = height === 1 ? NO_LEVELS : new Array<SkiplistNode | number | null>(2 * height - 2);
    for (let level = 1; level < height; level++) this.setLink(level, null, 0);
  }

  get height(): number {
    return 1 + this.upper.length / 2;
  }

  /** Index 0 is level 1. */
  forward(level: number): SkiplistNode | null {
    return level === 0 ? this.next : (this.upper[2 * level - 2] as SkiplistNode | null);
  }

  span(level: number): number {
    return level === 0 ? this.nextSpan : (this.upper[2 * level - 1] as number);
  }

  setLink(level: number, next: SkiplistNode | null, span: number): void {
    if (level === 0) {
      this.next = next;
      this.nextSpan = span;
    } else {
      this.upper[2 * level - 2] = next;
      this.upper[2 * level - 1] = span;
    }
  }
}

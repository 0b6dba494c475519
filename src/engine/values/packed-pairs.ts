import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { PackedSequence, Position } from '../structures/packed';
import { tellWalk } from '../structures/walk';
import type { Store } from './collection';

/** The small form of a hash or a sorted set: a name and its value, pair after pair. A pair's position is its name's. */
export abstract class PackedPairs implements Store {
  constructor(
    protected readonly machine: Machine,
    readonly packed: PackedSequence,
    /** Entries for each name. A `listpackex` has a third. */
    readonly width = 2,
  ) {}

  get encoding(): PackedSequence['encoding'] | 'listpackex' {
    return this.packed.encoding;
  }

  get length(): number {
    return Math.floor(this.packed.count / this.width);
  }

  delete(name: Bytes): boolean {
    const at = this.packed.find(name, this.width);
    if (at !== null) this.packed.remove(at, this.width);
    return at !== null;
  }

  /** What a scan gives: each name with its value. */
  rows(): (readonly Bytes[])[] {
    const items = this.packed.values();
    return Array.from({ length: this.length }, (_, pair) => items.slice(2 * pair, 2 * pair + 2));
  }

  usage(): number {
    return this.packed.usage;
  }

  relocate(visit: Relocate): void {
    this.packed.relocate(visit);
  }

  protected valueOfName(name: Bytes): Position | null {
    const at = this.packed.find(name, this.width);
    return at === null ? null : this.packed.next(at);
  }

  protected nextPair(at: Position): Position | null {
    const { packed, width } = this;
    this.machine.cpu.charge(width * COST.packedEntry);
    const value = packed.next(at)!;
    return packed.next(width === 2 ? value : packed.next(value)!);
  }

  protected previousPair(at: Position): Position | null {
    this.machine.cpu.charge(2 * COST.packedEntry);
    const value = this.packed.previous(at);
    return value === null ? null : this.packed.previous(value);
  }

  protected randomPair(): Position {
    return this.packed.seek(this.width * this.machine.random.sampling.below(this.length))!;
  }

  protected pairs<T>(read: (at: Position) => T): T[] {
    const stops: Position[] = [];
    for (let at = this.packed.first(); at !== null; at = this.nextPair(at)) stops.push(at);
    return this.walked(stops, false).map(read);
  }

  /** Reports a walk over these pairs, and returns them. */
  protected walked(stops: Position[], backward: boolean): Position[] {
    const { trace } = this.machine;
    if (trace)
      tellWalk(stops, (offset, taken) =>
        trace.step(this.packed, 'walk.pair', { start: stops[0]!, offset, backward, taken }),
      );
    return stops;
  }
}

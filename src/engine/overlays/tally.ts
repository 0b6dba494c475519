/**
 * The true count behind each HyperLogLog, for the diagram alone. Redis keeps no such thing, so it lies outside
 * the simulated memory and no reply depends on it. It is known only for a value that `PFADD` and `PFMERGE`
 * built from empty, and within a budget for the whole server, past which the longest unused is forgotten.
 */
import type { Hash64 } from '../data/murmur';
import type { Machine } from '../machine/machine';
import { RawValue, type StringValue } from '../values/string';

/** In elements: a million visitors, and room for smaller keys beside them. */
const BUDGET = 1_200_000;
/** What a tally costs when it is empty, in elements. */
const OVERHEAD = 16;

interface Tally {
  /** 53 bits of each element's hash. Among a million elements, the odds that any two share them are 1 in 18,000. */
  readonly seen: Set<number>;
  /** The string's `edits` when a HyperLogLog command last left it. Any other edit voids the tally. */
  edits: number;
  /** Whether the element noted last had not been seen before. */
  grew?: boolean;
}

const ledgers = new WeakMap<Machine, Tallies>();

export class Tallies {
  private readonly byValue = new WeakMap<StringValue, Tally>();
  /** Longest unused first. A deleted key's tally stays until its turn, so that the collector decides nothing. */
  private readonly live = new Set<Tally>();
  private spent = 0;

  static of(machine: Machine): Tallies {
    if (!ledgers.has(machine)) ledgers.set(machine, new Tallies());
    return ledgers.get(machine)!;
  }

  /** How many different elements these hold between them, or null if that is unknown. */
  count(values: readonly StringValue[]): number | null {
    const sets = values.map((value) => this.find(value)?.seen);
    if (!sets.every((seen) => seen !== undefined)) return null;
    if (sets.length === 1) return sets[0]!.size;
    const union = new Set<number>();
    for (const seen of new Set(sets)) for (const print of seen) union.add(print);
    return union.size;
  }

  /** The count without the element noted last, for the moments before it has reached its register. */
  countBefore(value: StringValue): number | null {
    const tally = this.find(value);
    return tally ? tally.seen.size - Number(tally.grew ?? false) : null;
  }

  start(value: RawValue): void {
    const tally = { seen: new Set<number>(), edits: value.sds.edits };
    this.byValue.set(value, tally);
    this.live.add(tally);
    this.spend(OVERHEAD);
  }

  /** Runs an edit that calls `note` with each element that it adds, or that merges `sources` in. */
  follow<T>(value: RawValue, sources: readonly StringValue[], edit: (note: (hash: Hash64) => void) => T): T {
    const tally = this.find(value);
    if (!tally) return edit(() => {});
    this.live.delete(tally);
    this.live.add(tally);
    for (const source of new Set(sources)) {
      const other = this.find(source);
      if (!other) this.forget(tally);
      else if (other !== tally) for (const print of other.seen) this.add(tally, print);
    }
    // The steps of the edit see the tally too.
    tally.edits = Infinity;
    try {
      return edit(({ high, low }) => this.add(tally, (high >>> 11) * 0x1_0000_0000 + (low >>> 0)));
    } finally {
      tally.edits = value.sds.edits;
    }
  }

  private find(value: StringValue): Tally | undefined {
    const tally = this.byValue.get(value);
    const valid =
      tally && this.live.has(tally) && value instanceof RawValue && value.sds.edits <= tally.edits;
    return valid ? tally : undefined;
  }

  private add(tally: Tally, print: number): void {
    tally.grew = this.live.has(tally) && !tally.seen.has(print);
    if (!tally.grew) return;
    tally.seen.add(print);
    this.spend(1);
  }

  private spend(amount: number): void {
    this.spent += amount;
    while (this.spent > BUDGET) this.forget(this.live.values().next().value!);
  }

  private forget(tally: Tally): void {
    if (!this.live.delete(tally)) return;
    this.spent -= OVERHEAD + tally.seen.size;
    tally.seen.clear();
  }
}

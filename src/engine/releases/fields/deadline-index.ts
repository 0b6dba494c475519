import type { Int64 } from '../../data/integer';
import type { Allocated } from '../../machine/heap';
import type { IndexForm } from './steps';

/** Its deadline must not change while it is in an index. */
export interface Timed {
  readonly deadline: Int64 | null;
}

/** Items that an index keeps together. `bound` is the time that its tree has them under. */
export interface Group<T> {
  readonly bound: number | null;
  readonly size: number;
  items(): Iterable<T>;
}

/** Finds the items that expire next without looking at the others. */
export interface DeadlineIndex<T extends Timed> extends Allocated {
  readonly size: number;
  readonly form: IndexForm;
  readonly groupCount: number;
  add(item: T): void;
  remove(item: T): void;
  /** Soonest first, from the one that holds `from`. */
  groups(from?: T): Iterable<Group<T>>;
}

/** A time as a radix tree's key: big endian, so that the order of keys is that of times. */
export function timeKey(time: number, width: number): string {
  let key = '';
  for (let rest = time; key.length < width; rest = Math.floor(rest / 256))
    key = String.fromCharCode(rest % 256) + key;
  return key;
}

export function firstOf<T>(items: Iterable<T>): T | undefined {
  for (const item of items) return item;
  return undefined;
}

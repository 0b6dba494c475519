/**
 * `dictScan`: an iteration that keeps no state but a cursor, and survives resizes between its calls.
 *
 * The cursor is a bucket number that counts with its bits reversed: 0, 4, 2, 6, 1, 5, 3, 7 in a table of 8.
 * When a table doubles, bucket `x` splits into the two that end in `x`'s bits, and in this order those two
 * are neighbours, in the place where `x` was. So whatever the size, the buckets before the cursor hold the
 * same hashes, and an entry that is present throughout is never missed. When a table halves, a visited
 * bucket may merge with one still to come, which is why an entry can be returned twice.
 */
import { COST } from '../machine/cpu';
import type { Dict, Table } from './dict';
import type { Entry } from './key-table';

/** Adds one to the highest bit of the mask, and carries downwards. */
export function nextCursor(cursor: number, size: number): number {
  let next = cursor & (size - 1);
  let bit = size >> 1;
  for (; next & bit; bit >>= 1) next ^= bit;
  return next | bit;
}

/** Visits one bucket or, during a rehash, one of the smaller table and all that it splits into. */
export function scan<V>(dict: Dict<V>, cursor: number, visit: (entry: Entry<V>) => void): number {
  const [first, second = first] = dict.tables;
  if (!first || !second || dict.size === 0) return 0;
  const { trace, cpu } = dict.machine;
  const [small, large] = first.size <= second.size ? [first, second] : [second, first];

  const visitBucket = (table: Table<V>): void => {
    const bucket = cursor & table.mask;
    const found = table.chainLength(bucket);
    for (let entry = table.buckets[bucket]; entry; entry = entry.next) visit(entry);
    cpu.charge((1 + found) * COST.hop);
    trace?.step(dict, 'scan.visit', {
      cursor,
      table: table === first ? 0 : 1,
      size: table.size,
      bucket,
      found,
    });
  };

  if (small !== large) visitBucket(small);
  do {
    visitBucket(large);
    const next = nextCursor(cursor, large.size);
    trace?.step(dict, 'scan.next', { cursor: cursor & large.mask, next, bits: 31 - Math.clz32(large.size) });
    cursor = next;
  } while (cursor & (small.mask ^ large.mask));
  return cursor;
}

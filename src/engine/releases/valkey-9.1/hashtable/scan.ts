/** `hashtableScan`, whose cursor counts as a dict's does, and the random picks that are made of it. */
import { COST } from '../../../machine/cpu';
import type { Machine } from '../../../machine/machine';
import { nextCursor } from '../../../structures/dict-scan';
import type { Entry } from '../../../structures/key-table';
import type { Buckets } from './buckets';
import type { Hashtable } from './table';

/** Visits one bucket with its children or, during a rehash, one of the smaller array and all that it splits into. */
export function scan<V>(
  owner: Hashtable<V>,
  cursor: number,
  visit: (entry: Entry<V>) => void,
  trace: Machine['trace'] = null,
): number {
  const first = owner.tables[0]!;
  const second = owner.tables[1] ?? first;
  const [small, large] = first.size <= second.size ? [first, second] : [second, first];

  const visitBucket = (buckets: Buckets<V>): void => {
    const bucket = cursor & buckets.mask;
    const table = buckets === first ? 0 : 1;
    if (table === 0 && bucket < owner.rehashIndex) return;
    const entries = buckets.entriesAt(bucket);
    for (const entry of entries) visit(entry);
    owner.machine.cpu.charge(COST.hop + entries.length * COST.packedEntry);
    trace?.step(owner, 'scan.visit', { cursor, table, size: buckets.size, bucket, found: entries.length });
  };

  if (small !== large) visitBucket(small);
  do {
    visitBucket(large);
    const next = nextCursor(cursor, large.size);
    trace?.step(owner, 'scan.next', { cursor: cursor & large.mask, next, bits: 31 - Math.clz32(large.size) });
    cursor = next;
  } while (cursor & (small.mask ^ large.mask));
  return cursor;
}

function anyCursor(machine: Machine): number {
  return machine.random.sampling.below(2 ** 30);
}

/** `hashtableRandomEntry`: takes random buckets until they have held `among` entries, and one of those. */
export function pick<V>(table: Hashtable<V>, among: number): Entry<V> {
  const seen: Entry<V>[] = [];
  while (seen.length < Math.min(among, table.size))
    scan(table, anyCursor(table.machine), (entry) => seen.push(entry));
  table.rehashStep();
  return seen[table.machine.random.sampling.below(seen.length)]!;
}

/** `hashtableSampleEntries`: scans on from a random cursor. The last bucket's surplus may replace earlier picks. */
export function sample<V>(table: Hashtable<V>, wanted: number): Entry<V>[] {
  const count = Math.min(wanted, table.size);
  const picks: Entry<V>[] = [];
  let seen = 0;
  const offer = (entry: Entry<V>): void => {
    const place = seen++ < count ? picks.length : table.machine.random.sampling.below(seen);
    if (place < count) picks[place] = entry;
  };
  for (let cursor = anyCursor(table.machine); seen < count;) cursor = scan(table, cursor, offer);
  table.rehashStep();
  return picks;
}

/** Random entries of a dict. None of these is uniform, and Redis's are not either. */
import { COST } from '../machine/cpu';
import type { Dict } from './dict';
import type { Entry } from './key-table';

/** `dictGetRandomKey`: a random bucket that is not empty, then a random entry of its chain. */
export function fromRandomBucket<V>(dict: Dict<V>): Entry<V> {
  const random = dict.machine.random.sampling;
  dict.rehashStep();
  const first = dict.tables[0]!;
  const skipped = Math.max(0, dict.rehashIndex);
  for (;;) {
    const slot = skipped + random.below(dict.bucketCount - skipped);
    const [table, bucket] = slot < first.size ? [first, slot] : [dict.tables[1]!, slot - first.size];
    let entry = table.buckets[bucket];
    if (!entry) continue;
    for (let hops = random.below(table.chainLength(bucket)); hops > 0; hops--) entry = entry.next!;
    return entry;
  }
}

/** `dictGetSomeKeys`: up to `wanted` entries from a run of neighbouring buckets. */
export function sampleNeighbours<V>(dict: Dict<V>, wanted: number): Entry<V>[] {
  const random = dict.machine.random.sampling;
  const count = Math.min(wanted, dict.size);
  for (let step = 0; step < count; step++) dict.rehashStep();

  const { tables, rehashIndex } = dict;
  const size = Math.max(tables[0]!.size, tables[1]?.size ?? 0);
  const sample: Entry<V>[] = [];
  let seen = 0;
  let emptyRun = 0;
  let bucket = random.below(size);
  for (let steps = count * 10; steps > 0 && seen < count; steps--) {
    for (const table of tables) {
      if (table === tables[0] && bucket < rehashIndex) {
        // These buckets have moved. If the new table is too small to have this one either, jump ahead.
        if (bucket < tables[1]!.size) continue;
        bucket = rehashIndex;
      }
      if (bucket >= table.size) continue;
      let entry = table.buckets[bucket];
      emptyRun = entry ? 0 : emptyRun + 1;
      if (emptyRun >= 5 && emptyRun > count) {
        bucket = random.below(size);
        emptyRun = 0;
      }
      // The end of a long chain gets its chance by replacing an earlier pick.
      for (; entry; entry = entry.next, seen++) {
        const place = seen < count ? seen : random.below(seen + 1);
        if (place < count) sample[place] = entry;
      }
      if (seen >= count) break;
    }
    bucket = (bucket + 1) % size;
  }
  dict.machine.cpu.charge(seen * COST.hop);
  return sample;
}

/** Picking among this many neighbours evens out the advantage of being alone in a bucket. */
const FAIR_SAMPLE = 15;

/** `dictGetFairRandomKey`, of a dict that is not empty. */
export function randomEntry<V>(dict: Dict<V>): Entry<V> {
  const sample = sampleNeighbours(dict, FAIR_SAMPLE);
  return sample[dict.machine.random.sampling.below(sample.length)] ?? fromRandomBucket(dict);
}

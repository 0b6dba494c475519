/** What the memory views share: a bounded look at the keys, and the server's recent history. */
import type { Bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Database } from '../server/database';
import type { Server } from '../server/server';
import type { Entry, KeyTable } from '../structures/key-table';
import type { Coverage, KeyTag, Reading } from './memory-frames';

/** Past this many keys, a frame sees a sample. */
const MAX_KEYS = 4096;
/** And past this many buckets, however few keys are left in them. */
const MAX_BUCKETS = 65_536;

/** A picture is drawn many times a second, and says when it is of a sample. A lesson's answer must be exact. */
export type Reach = 'bounded' | 'all';

export interface Survey<V> {
  found: { db: Database; entry: Entry<V> }[];
  coverage: Coverage;
  /** How many keys each one found stands for. */
  weight: number;
}

/** Every n-th bucket. The hash makes that a fair sample, and it stays the same from frame to frame. */
export function survey<V>(
  { databases }: Server,
  dictOf: (db: Database) => KeyTable<V>,
  reach: Reach,
): Survey<V> {
  const total = databases.reduce((sum, db) => sum + dictOf(db).size, 0);
  const buckets = databases.reduce((sum, db) => sum + dictOf(db).bucketCount, 0);
  let stride = 1;
  while (reach === 'bounded' && (total > MAX_KEYS * stride || buckets > MAX_BUCKETS * stride)) stride *= 2;

  const found: Survey<V>['found'] = [];
  for (const db of databases) {
    for (const entry of dictOf(db).strided(stride)) found.push({ db, entry });
  }
  return { found, coverage: { seen: found.length, total }, weight: found.length && total / found.length };
}

/** Labels are cut short, so a long key's ID takes in all of it by its hash. */
export function tagOf({ machine }: Server, db: number, key: Bytes): KeyTag {
  const text = label(key);
  return { id: `${db}:${text}${text.endsWith('…') ? machine.hash(key) : ''}`, db, key: text };
}

/** At most `count`, spread evenly from the first to the last. */
export function spread<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]!);
}

export function historyOf({ gauges: { history } }: Server): Reading[] {
  return history.slice(1).map((now, index) => {
    // `CONFIG RESETSTAT` sends a total back to 0.
    const gain = (name: 'hits' | 'misses' | 'evicted' | 'expired'): number =>
      now[name] - (now[name] < history[index]![name] ? 0 : history[index]![name]);
    return {
      ...now,
      hits: gain('hits'),
      misses: gain('misses'),
      evicted: gain('evicted'),
      expired: gain('expired'),
    };
  });
}

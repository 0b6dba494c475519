/** What each `maxmemory-policy` may evict, and what it goes by. */
import type { Bytes } from '../data/bytes';
import type { EvictionPolicy } from '../machine/memory-steps';
import type { Database } from '../server/database';
import type { Server } from '../server/server';
import type { Dict } from '../structures/dict';

export type Measure = 'idle' | 'frequency' | 'ttl';

export interface Policy {
  /** Whether it takes only keys with a deadline. */
  readonly volatile: boolean;
  /** Null if it does not rank keys. */
  readonly measure: Measure | null;
}

export const POLICIES: Record<EvictionPolicy, Policy> = {
  'allkeys-lru': { volatile: false, measure: 'idle' },
  'allkeys-lfu': { volatile: false, measure: 'frequency' },
  'allkeys-random': { volatile: false, measure: null },
  'volatile-lru': { volatile: true, measure: 'idle' },
  'volatile-lfu': { volatile: true, measure: 'frequency' },
  'volatile-random': { volatile: true, measure: null },
  'volatile-ttl': { volatile: true, measure: 'ttl' },
  noeviction: { volatile: false, measure: null },
};

const MAX_COUNTER = 255;
/** Scores count down from here, so that a deadline's is above any other that an earlier policy left in the pool. */
const FAR_FUTURE = Number.MAX_SAFE_INTEGER;

export function evictable(db: Database, { volatile }: Policy): Dict<unknown> {
  return (volatile ? db.expires : db.keys) as Dict<unknown>;
}

/** How good a victim a key is. Asking changes nothing. */
export function scoreOf(
  { recency }: Server,
  db: Database,
  key: Bytes,
  measure: Measure,
  hash?: number,
): number {
  if (measure === 'ttl') return FAR_FUTURE - Number(db.expires.peek(key, hash)!.value);
  const { value } = db.keys.peek(key, hash)!;
  return measure === 'idle' ? recency.idleSeconds(value) * 1000 : MAX_COUNTER - recency.frequency(value);
}

/** A score as people know it: seconds idle, the LFU counter, or milliseconds left. */
export function readScore({ machine }: Server, score: number, measure: Measure): number {
  if (measure === 'ttl') return FAR_FUTURE - score - machine.date;
  return measure === 'idle' ? score / 1000 : MAX_COUNTER - score;
}

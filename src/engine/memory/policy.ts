/** What each `maxmemory-policy` may evict, and what it goes by. */
import type { Bytes } from '../data/bytes';
import type { EvictionPolicy } from './steps';
import type { Database } from '../server/database';
import type { Server } from '../server/server';
import type { KeyTable } from '../structures/key-table';

export type Measure = 'idle' | 'frequency' | 'ttl';

export interface Policy {
  /** Whether it takes only keys with a deadline. */
  readonly volatile: boolean;
  /** Null if it does not rank keys. */
  readonly measure: Measure | null;
}

export const POLICIES: Record<EvictionPolicy, Policy> = {
  'allkeys-lru': { volatile: false, measure: 'idle' },
  'allkeys-lrm': { volatile: false, measure: 'idle' },
  'allkeys-lfu': { volatile: false, measure: 'frequency' },
  'allkeys-random': { volatile: false, measure: null },
  'volatile-lru': { volatile: true, measure: 'idle' },
  'volatile-lrm': { volatile: true, measure: 'idle' },
  'volatile-lfu': { volatile: true, measure: 'frequency' },
  'volatile-random': { volatile: true, measure: null },
  'volatile-ttl': { volatile: true, measure: 'ttl' },
  noeviction: { volatile: false, measure: null },
};

const MAX_COUNTER = 255;
/** Scores count down from here, so that a deadline's is above any other that an earlier policy left in the pool. */
const FAR_FUTURE = Number.MAX_SAFE_INTEGER;

export function evictable(db: Database, { volatile }: Policy): KeyTable<unknown> {
  return volatile ? db.expires : db.keys;
}

/** What a policy can know of a key: its object's `lru` field, or its deadline. Asking changes nothing. */
export function evidenceOf(db: Database, key: Bytes, measure: Measure, hash?: number): number {
  return measure === 'ttl' ? Number(db.expires.peek(key, hash)!.value) : db.keys.peek(key, hash)!.value.lru;
}

/** How good a victim that makes it. */
export function scoreBy({ recency }: Server, evidence: number, measure: Measure): number {
  if (measure === 'ttl') return FAR_FUTURE - evidence;
  const object = { lru: evidence };
  return measure === 'idle' ? recency.idleSeconds(object) * 1000 : MAX_COUNTER - recency.frequency(object);
}

export function scoreOf(server: Server, db: Database, key: Bytes, measure: Measure, hash?: number): number {
  return scoreBy(server, evidenceOf(db, key, measure, hash), measure);
}

/** A score as people know it: seconds idle, the LFU counter, or milliseconds left. */
export function readScore({ machine }: Server, score: number, measure: Measure): number {
  if (measure === 'ttl') return FAR_FUTURE - score - machine.date;
  return measure === 'idle' ? score / 1000 : MAX_COUNTER - score;
}

/** What a lab's picture is drawn from. All of it is observed: on the wire, in Redis, in the database or by the checker. */

/** A key as it is now. */
export interface KeySight {
  name: string;
  type: string;
  ttlMs: number | null;
  /** Of a string. */
  text: string | null;
  length: number;
  /** The first few. A `value` is a field's, a score, or the consumer with whom a stream's entry is pending. */
  entries: { name: string; value: string }[];
}

/** It waits from `at` until `startsAt`, and is served until `endsAt`. */
export interface Query {
  id: number;
  worker: string;
  label: string;
  at: number;
  startsAt: number;
  endsAt: number;
}

export interface DatabaseSight {
  slots: number;
  /** Those that have yet to end. */
  queries: Query[];
}

/** A request's look into the cache. A filter may have `refused` it before that. */
export interface Lookup {
  id: number;
  worker: string;
  key: string;
  at: number;
  outcome: 'hit' | 'miss' | 'refused';
}

/** A key that requests ask for, whether or not the database has a row for it. */
export interface Slot {
  key: string;
  real: boolean;
  cached: boolean;
  ttlMs: number | null;
}

/** One request's test of a filter. A cell that it has not read has no value. */
export interface Probe {
  item: number;
  real: boolean;
  print: number | null;
  cells: { at: number; value: number | null }[];
  passed: boolean | null;
}

export interface FilterSight {
  key: string;
  bits: 1 | 8;
  cells: number[];
  probe: Probe | null;
}

export interface CacheSubject {
  kind: 'cache';
  slots: Slot[];
  /** Keys that are asked for although they never had a row. */
  strays: Slot[];
  /** The longest TTL that a slot has had. */
  longestMs: number;
  /** Those of the last second, and each worker's latest. */
  lookups: Lookup[];
  /** Requests that wait for a free worker. */
  backlog: number;
  filter: FilterSight | null;
}

/** A value and its copies: one in Redis, or one in each worker. */
export interface CopiesSubject {
  kind: 'copies';
  key: string;
  truth: string | null;
  /** The checker has found the copy wrong with no write under way. */
  abandoned?: boolean;
  locals: Record<string, string | null> | null;
}

/** A worker's standing from `from` until the next one's. */
export interface Standing {
  from: number;
  /** When Redis will take its lock away. */
  lease: number | 'endless' | null;
  believes: string[];
  wants: string | null;
  mishap: 'pause' | 'crash' | null;
  /** The checker finds it inside together with somebody whom it should exclude. */
  clashes: boolean;
}

export interface LockSight {
  key: string;
  port: number;
  up: boolean;
  /** Whether the application asks this node. */
  asked: boolean;
  /** A holder that is no worker has no name. */
  holders: { name: string | null; count: number }[];
  ttlMs: number | null;
}

export interface LocksSubject {
  kind: 'locks';
  locks: LockSight[];
  /** The longest lease so far, and how much of the past is worth showing. */
  longestMs: number;
  windowMs: number;
  tracks: Record<string, Standing[]>;
}

export interface LimiterSubject {
  kind: 'limiter';
  limit: number;
  windowMs: number;
  /** The latest. `place` is its number among those let in within a window, or null if it was refused. */
  requests: { id: number; at: number; place: number | null }[];
}

export interface ShelfSubject {
  kind: 'shelf';
  stock: number;
  /** Those that stand. */
  orders: { buyer: string; state: 'unpaid' | 'overdue' | 'paid' }[];
}

export interface JobsSubject {
  kind: 'jobs';
  workMs: number;
  inHand: Record<string, string>;
  done: string[];
  /** Its taker died over it, and nobody has taken it since. */
  dropped: string[];
  lost: string[];
}

export type Subject =
  | CacheSubject
  | CopiesSubject
  | LocksSubject
  | LimiterSubject
  | ShelfSubject
  | JobsSubject
  | { kind: 'plain' };

export interface Picture<Shown extends Subject = Subject> {
  subject: Shown;
  /** Whether the node that the application asks is running. */
  up: boolean;
  /** The first few of the application's keys, without a cache's rows. */
  keys: KeySight[];
  database: DatabaseSight | null;
}

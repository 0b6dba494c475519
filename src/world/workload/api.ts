/** Background traffic, as the UI knows it. Times are virtual microseconds. */
import type { EvictionPolicy } from '../../engine/memory/steps';

/**
 * What one `:traffic` line asks for. Any pair may be left out, and these are the defaults:
 *
 *     :traffic rate 1000 keys 10000 access zipf reads 90 size 100 ttl 0s jitter 0s prefix key:
 *
 * A line replaces the traffic that has its prefix, and runs beside any other. `:traffic off [prefix]` ends it.
 */
export interface Workload {
  /** Requests a second. The write that follows a miss comes on top. */
  rate: number;
  keys: number;
  access: 'uniform' | 'zipf' | 'scan';
  /** The percentage that are `GET`s. One that misses is followed by a `SET`. */
  reads: number;
  /** Bytes of a value: `size 100`, or `size 50-500`. */
  size: { least: number; most: number };
  /** 0 for none. */
  ttl: number;
  /** Up to this much is added to each TTL. */
  jitter: number;
  prefix: string;
}

export interface TrafficStatus {
  workload: Workload;
  /** The line that starts it. */
  line: string;
  connected: boolean;
  /** Since it started. `lost` requests found no server, or got no reply. */
  counts: { replies: number; hits: number; misses: number; errors: number; lost: number };
}

/** The replies of one interval, to the traffic and to the consoles. `hits` and `misses` are the traffic's. */
export interface SeriesPoint {
  /** When the interval began. */
  at: number;
  replies: number;
  errors: number;
  hits: number;
  misses: number;
  /** From a request's leaving to its reply's arrival. */
  meanLatency: number;
  maxLatency: number;
  /** The console's command that took longest, as in `DEL`. */
  command: { name: string; latency: number } | null;
  /** At its last reply. */
  used: number;
  keys: number;
}

export interface Series {
  now: number;
  interval: number;
  /** How far back the points reach, at most. */
  span: number;
  /** Oldest first. An interval without replies has none. */
  points: SeriesPoint[];
}

export interface Contender {
  policy: EvictionPolicy;
  samples: number;
}

/** At most 8 contenders, and 1,000,000 requests for each. */
export interface Contest {
  workload: Workload;
  /** `maxmemory` is set so that about this many keys fit. */
  room: number;
  seconds: number;
  contenders: Contender[];
}

/** Ratios run from 0 to 1. */
export interface HitCurve {
  /** Over the second half, when the cache is warm. */
  hitRatio: number;
  /** For each of up to 30 equal stretches. `second` is where it ends. */
  points: { second: number; hitRatio: number }[];
  evicted: number;
  /** Held at the end. */
  keys: number;
}

export interface Comparison {
  maxmemory: number;
  /** Only those that were finished, if it was `stopped`. `errors` are writes that were refused. */
  results: (Contender & HitCurve & { errors: number })[];
  /** The same requests against a true LRU list of as many keys as Redis held. Null if none was finished. */
  exact: HitCurve | null;
  stopped: boolean;
}

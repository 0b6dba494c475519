/**
 * The frames of the Expiry, Eviction and Memory views. Sizes are in bytes, and `key` is a label for display.
 * An `id` stays the same for one key from frame to frame.
 */
import type { Bytes } from '../data/bytes';
import type { EvictionPolicy, RoundVerdict } from '../memory/steps';
import type { Encoding, ValueType } from '../values/encoding';

export interface KeyTag {
  id: string;
  db: number;
  key: string;
}

/** A frame looks at a bounded number of keys. If `seen` is below `total`, what it says of them all is an estimate. */
export interface Coverage {
  seen: number;
  total: number;
}

/** One reading a second, oldest first. `hits`, `misses`, `evicted` and `expired` are of that second alone. */
export interface Reading {
  /** Virtual milliseconds since the world began. */
  atMs: number;
  used: number;
  rss: number;
  keys: number;
  hits: number;
  misses: number;
  evicted: number;
  expired: number;
}

export interface ExpiryKey extends KeyTag {
  /** `stale` is expired but present. `lazy` and `active` have been reclaimed, by a lookup or by the cycle. */
  state: 'live' | 'stale' | 'lazy' | 'active';
  /** From now to its deadline: negative once that has passed. */
  inMs: number;
  /** How long it outlived its deadline, if it has been reclaimed. */
  lateMs: number | null;
  /** In the latest round's sample. */
  sampled: boolean;
  /** The step is about this key. */
  current: boolean;
}

export interface ExpiryRound {
  cycle: 'slow' | 'fast';
  db: number;
  /** Within its cycle and database, from 1. */
  number: number;
  agoMs: number;
  /** It began at this bucket, and looked at `buckets` of the table's `tableSize`. */
  cursor: number;
  buckets: number;
  tableSize: number;
  sample: (KeyTag & { expired: boolean })[];
  sampled: number;
  expired: number;
  /** Null until it has been decided. */
  verdict: RoundVerdict | null;
}

export interface ExpiryFrame {
  view: 'expiry';
  /** Virtual milliseconds since the world began. */
  nowMs: number;
  /** By deadline. */
  keys: ExpiryKey[];
  /** Of the keys with a deadline, as counted for `live` and `stale`. `keys` may show fewer. */
  coverage: Coverage;
  counts: { live: number; stale: number; persistent: number; lazy: number; active: number; timeCaps: number };
  round: ExpiryRound | null;
  /** False after `DEBUG SET-ACTIVE-EXPIRE 0`. */
  enabled: boolean;
  keysPerRound: number;
  /** A round with more than this percentage expired is followed by another. */
  thresholdPercent: number;
  history: Reading[];
}

export interface EvictionKey extends KeyTag {
  /** By the frame's `measure`: seconds idle, the LFU counter, or milliseconds left to live. */
  value: number;
  /** `gone`: a pool entry whose key no longer exists. */
  mark?: 'sampled' | 'pooled' | 'victim' | 'gone';
}

export interface EvictionFrame {
  view: 'eviction';
  policy: EvictionPolicy;
  /** What the policy ranks keys by. The random policies and `noeviction` are shown by `idle`. */
  measure: 'idle' | 'frequency' | 'ttl';
  samples: number;
  /** `used` leaves out what eviction does not count, and `startup` takes in the clients. `limit` is 0 if there is none. */
  gauge: { used: number; limit: number; startup: number; outOfMemory: boolean };
  /** What a console's connection will add to that with its next command, if it is new or has been idle. */
  waking: number;
  /** What a key takes on average or, while there is none, what a short string would. */
  keyBytes: number;
  counts: { keys: number; hits: number; misses: number; evicted: number };
  /** Some of the keys that the policy may evict, the best victim first. */
  keys: EvictionKey[];
  /** Of all such keys, as searched for `ideal` and `better`. */
  coverage: Coverage;
  /** The latest sample. Those marked `pooled` got into the pool. */
  sample: EvictionKey[];
  /** At most `poolSize`, the best victim first, with the values that they had when sampled. */
  pool: EvictionKey[];
  poolSize: number;
  /** The latest. `better` keys would have been strictly better victims. */
  victim: (EvictionKey & { better: number }) | null;
  /** What an exact policy (exact LRU, under `idle`) would take: the victim itself, if no key is better. */
  ideal: EvictionKey | null;
  /** The latest victims, newest first. */
  evicted: KeyTag[];
  /** Only under an LFU policy. */
  lfu: {
    logFactor: number;
    decayMinutes: number;
    /** The chance that an access raises this counter, and the accesses that it takes on average to get there. */
    curve: { counter: number; odds: number; accesses: number }[];
    /** The step's access. `from` is the counter after its decay. */
    access: { key: string; decay: number; from: number; to: number; odds: number } | null;
  } | null;
  history: Reading[];
}

/** `data` is users' bytes, packed blocks included. `rounding` is what size classes add to requests. */
export interface Footprint {
  data: number;
  overhead: number;
  rounding: number;
}

export interface KeyFootprint extends KeyTag, Footprint {
  ref: { db: number; key: Bytes };
  type: ValueType;
  encoding: Encoding;
  length: number;
  /** The LFU counter or seconds idle, by the census's `heat`. */
  heat: number;
}

export interface GroupFootprint extends Footprint {
  /** A type or a prefix. Null stands for the keys with no prefix, and the prefixes that are not listed. */
  name: string | null;
  keys: number;
}

export interface SlabFrame {
  /** Its ID too. */
  address: number;
  used: number;
  /** A character for each region: `1` in use, `0` free. */
  regions: string;
  /** New allocations of its class go here. */
  current: boolean;
  /** The regions that the step's move has left and has filled. */
  from?: number;
  to?: number;
}

export interface SizeClassFrame {
  size: number;
  regionsPerSlab: number;
  pagesPerSlab: number;
  slabCount: number;
  usedRegions: number;
  /** Bytes of free regions. */
  holes: number;
  /** By address. If there are too many, they are spread evenly over all, with the step's own among them. */
  slabs: SlabFrame[];
}

/** Of every key and element, at one moment. */
export interface Census {
  keys: number;
  /**
   * These add up to `rss`, and the first six to `used`. `startup` is an empty server's own, `clients` is their
   * buffers and cached scripts, `pending` waits for the background thread,
   * `dirty` pages are free but not yet returned, and `process` is code and stacks.
   */
  totals: Footprint & {
    startup: number;
    clients: number;
    pending: number;
    holes: number;
    dirty: number;
    process: number;
  };
  byType: GroupFootprint[];
  /** A prefix runs to a key's first colon. */
  byPrefix: GroupFootprint[];
  biggest: KeyFootprint[];
  hottest: KeyFootprint[];
  heat: 'frequency' | 'idle';
}

export interface Counted {
  /** Null until a count has ended, and at a step of a server that holds too much to count at each. */
  census: Census | null;
  /** The virtual microsecond of a census that took long, and may be shown for a while. */
  countedAt: number | null;
  /** A newer census is to come, for whoever asks again. */
  outdated: boolean;
  /** The share that is done of a count under way. It starts again if the world moves. */
  counting: number | null;
}

export interface MemoryFrame extends Counted {
  view: 'memory';
  used: number;
  peak: number;
  rss: number;
  keys: number;
  /** Bytes of free regions, in all slabs. */
  holes: number;
  /** The small classes that have slabs, by size. */
  classes: SizeClassFrame[];
  /** Allocations with pages of their own. */
  large: { count: number; bytes: number };
  lazyFree: {
    pending: number;
    freed: number;
    /** The first is being freed. `key` is null for a whole database. `bytes` is an estimate of what is left. */
    jobs: { id: number; db: number; key: string | null; objects: number; bytes: number }[];
  };
  defrag: {
    enabled: boolean;
    cpuPercent: number;
    fragmentationPercent: number;
    hits: number;
    misses: number;
  };
  history: Reading[];
}

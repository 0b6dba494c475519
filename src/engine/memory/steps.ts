/** The steps of expiry, eviction, lazy freeing and defragmentation. Their source is the server's part at work. */

export type EvictionPolicy =
  `${'allkeys' | 'volatile'}-${'lru' | 'lrm' | 'lfu' | 'random'}` | 'volatile-ttl' | 'noeviction';

/** After a round of active expiry: another round, or why not. */
export type RoundVerdict = 'again' | 'clean' | 'time' | 'empty';

export interface MemorySteps {
  /** Before any of the sample is deleted. */
  'expire.sample': {
    cycle: 'slow' | 'fast';
    round: number;
    cursor: number;
    sampled: number;
    expired: number;
  };
  'expire.decide': {
    sampled: number;
    expired: number;
    percent: number;
    threshold: number;
    verdict: RoundVerdict;
  };

  'evict.over': { used: number; limit: number; policy: EvictionPolicy };
  /** Before the pool has seen the sample. */
  'evict.sample': { db: number; sampled: number; among: number; policy: EvictionPolicy };
  'evict.pool': { entered: number; size: number };
  /** Before the key is deleted. `value` is seconds idle, the LFU counter or milliseconds left, by the policy. */
  'evict.victim': { key: string; policy: EvictionPolicy; value: number; skipped: number };
  'evict.done': { keys: number; freed: number; outcome: 'fits' | 'time' | 'nothing' };
  /** The command is answered with an OOM error. */
  'evict.refuse': { used: number; limit: number; policy: EvictionPolicy };
  /** The source is the dict that is full, and stays as it is. */
  'evict.postpone': { used: number; size: number; bytes: number };

  /** The source is the value. `from` is the counter after its `decay`, and `odds` the chance that it rises. */
  'lfu.access': { key: string; decay: number; from: number; to: number; odds: number };

  /** The value is too small to be worth a hand-over, and is about to be freed at once. */
  'lazyfree.small': { key: string; effort: number; threshold: number };
  'lazyfree.value': { key: string; effort: number; threshold: number; bytes: number };
  'lazyfree.database': { db: number; keys: number };

  'defrag.start': { percent: number; bytes: number; cpuPercent: number };
  /** The slab that it left had `used` of its `regions` in use. */
  'defrag.move': { key: string; size: number; from: number; to: number; used: number; regions: number };
  'defrag.rest': { moved: number; finished: boolean; percent: number };
}

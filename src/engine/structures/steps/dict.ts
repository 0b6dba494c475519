export interface DictSteps {
  /** The key's hash picks a bucket of one table. While a rehash runs, a search may take two of these. */
  'dict.hash': { key: string; hash: number; table: number; size: number; bucket: number; chain: number };
  'dict.pass': { key: string; other: string; table: number; bucket: number };
  'dict.found': { key: string; table: number; bucket: number };
  'dict.absent': { key: string };
  'dict.link': { key: string; hash: number; table: number; bucket: number; chain: number; used: number };
  /** The entry is about to leave its chain. */
  'dict.unlink': { key: string; table: number; bucket: number };
  'dict.firstTable': { size: number };
  /** A second table has been allocated, which starts a rehash. */
  'dict.grow': { used: number; from: number; to: number };
  'dict.shrink': { used: number; from: number; to: number };
  /** The cron is about to spend up to a millisecond on this rehash. */
  'rehash.cron': { rehashIndex: number; left: number };
  /** `rehashidx` has passed `count` empty buckets. `gaveUp`: that used up this call's allowance. */
  'rehash.skip': { count: number; rehashIndex: number; gaveUp: boolean };
  /** `visited`: it is the bucket that a search is about to read, and moves out of turn. */
  'rehash.bucket': { rehashIndex: number; chain: number; visited?: true };
  'rehash.move': { key: string; hash: number; from: number; to: number; fromSize: number; toSize: number };
  'rehash.advance': { rehashIndex: number; left: number };
  'rehash.done': { size: number; used: number };
  'scan.visit': { cursor: number; table: number; size: number; bucket: number; found: number };
  /** The cursor's low `bits` were reversed, incremented and reversed again. */
  'scan.next': { cursor: number; next: number; bits: number };
}

/** The plain facts in which releases differ. */
export interface Traits {
  readonly product: 'Redis' | 'Valkey';
  /** The block that holds a small hash or sorted set, and a quicklist's node. Settings are named after it. */
  readonly packed: 'ziplist' | 'listpack';
  /** Bytes of Redis's structs. */
  readonly sizes: Readonly<
    Record<
      | 'dict'
      | 'quicklist'
      | 'skiplist'
      | 'skiplistHead'
      | 'skiplistNode'
      | 'fieldDeadline'
      | 'rax'
      | 'pending'
      | 'quicklistNode'
      | 'lzfHeader'
      | 'stream'
      | 'group'
      | 'consumer'
      | 'client'
      | 'watch'
      | 'script',
      number
    >
  >;
  /** What a quicklist reckons to save by merging two nodes. 7.0 still counts a ziplist's header and end byte. */
  readonly mergeSaving: number;
  /** What `MEMORY USAGE` counts of an embstr or a packed block. */
  readonly usage: 'used' | 'allocated';
  /** `MEMORY USAGE` multiplies up a few elements. Otherwise values keep running totals. */
  readonly samplesUsage: boolean;
  /** `DEBUG OBJECT` takes `FAST`, and under an LFU policy gives the counter in place of an idle time. */
  readonly describesFrequency: boolean;
  /** The longest string that is made as an `embstr`. A key that moves in may leave room for less. */
  readonly embstrLimit: number;
  /** Keys that hold 0 to 9999 point at the server's own objects. */
  readonly sharesIntegers: boolean;
  /** A key and its deadline lie in the value's object, and a sorted set's member in its skiplist node. */
  readonly embedsKeys: boolean;
  /** A string that is set gives back the room that the allocator has added, if it is at least this long. */
  readonly trimsStringsFrom: number;
  /** The most by which a sparse HyperLogLog grows at once, or null if it doubles as any string does. */
  readonly hllGrowth: number | null;
  /** A write of many items converts by their number, before it has added any. */
  readonly convertsUpFront: boolean;
  /** Every write to a hash checks its lengths. Otherwise `HSET` and `HSETNX` do so first, and `HINCRBY` never. */
  readonly checksEveryField: boolean;
  /** Setting a field of a hash table is one search, which may grow the table even if the field is there. */
  readonly setsFieldInOneSearch: boolean;
  /** A set's dict entry has no value, and a member that goes into an empty bucket needs no entry at all. */
  readonly leanSetEntries: boolean;
  /** A whole score is packed as an integer, which loses the sign of -0. Otherwise it is printed first. */
  readonly packsIntegerScores: boolean;

  /** A client's buffers are resized to what it uses, and its transaction and subscriptions count as its memory. */
  readonly leanClients: boolean;
  /** A client's patterns are in a dict, as its channels are. Otherwise they are in a list. */
  readonly patternsInDict: boolean;
  /** For a script that reads, a tracking client is remembered under the keys that it declared, and not those read. */
  readonly tracksDeclaredKeys: boolean;

  /** Writing a bit as it already is counts as a change, and so is logged. */
  readonly countsIdleBitWrites: boolean;
  /** A blocking pop's time-out and `LPOS`'s rank are refused where 64 bits would overflow. */
  readonly refusesOverflow: boolean;
  /** `KM` is as good as `km`. */
  readonly foldsGeoUnits: boolean;

  /** A stream counts the entries ever added, remembers deletions, and so knows a group's lag. */
  readonly streamHistory: boolean;
  /** `XSETID` may not go back before an entry that was deleted. */
  readonly guardsDeletedIds: boolean;
  /** Claiming a deleted entry drops its pending record. Otherwise the record passes to the claimer. */
  readonly claimDropsDeleted: boolean;
  /** A consumer is seen whenever it asks, and active when it gets something. Otherwise there is only the second. */
  readonly consumerActiveTime: boolean;

  /** `XREAD` takes `+` for the last entry that is left, or that was added. It may be given `BLOCK` in a script. */
  readonly readsLastEntry?: 'left' | 'added';
  /** A string always has all of its block as room, and takes a wider header if it needs one to count that. */
  readonly claimsWholeBlock?: true;
  /** A radix tree's compressed node keeps its block when it loses its child. `MEMORY USAGE` shows that. */
  readonly keepsEmptiedRun?: true;
  /** `XREADGROUP` takes `CLAIM`. */
  readonly readsIdleEntries?: true;
  /** A group's count of entries read allows for every hole that it has skipped; or for trimming as well. */
  readonly lagRules?: 'holes' | 'trims';
  /** In a skiplist, a negative offset of `LIMIT` counts back from the end of the range. Otherwise it finds nothing. */
  readonly offsetsFromEnd?: true;
  /** A union or difference that is not stored is gathered in a table, unless all its sources are intsets. */
  readonly gathersInTable?: true;
  /** A union of sorted sets starts with room for its largest source, and not for its result. */
  readonly unitesInPlace?: true;
  /** `ZADD` chooses an encoding by its longest member before it adds any, and not by its first. */
  readonly sizesByLongestMember?: true;
  /** A group's reader that wakes to find its stream gone gets the error that its command would get now. */
  readonly rerunsWokenReads?: true;
  /** A key that has expired by the time that its waiting clients would be served is left for later deletion. */
  readonly sparesAwaitedKeys?: true;
  /** Coordinates are printed as scores are, and not with 17 places. */
  readonly printsPlacesShort?: true;
  /** A key that is given a deadline in the past counts as expired, and not as deleted. */
  readonly pastDeadlineExpires?: true;
  /** Of the scripts that `EVAL` has cached, only so many stay, the most lately used. */
  readonly keptScripts?: number;

  /** What it writes, and the newest that `RESTORE` takes. */
  readonly rdbVersion: number;
  /** The newest file that it loads, apart from its own. */
  readonly newestRdb: number;
  readonly aof: 'singleFile' | 'multiPart';

  /** A ring, with a copy in each replica's output buffer; or one list of blocks that they all share. */
  readonly backlog: 'ring' | 'shared';
  /** `EXPIRE` and `SET … EX` reach replicas with a relative time. The AOF always gets a date. */
  readonly relativeTtlToReplicas: boolean;
  /** A master waits for its replicas before it shuts down, and takes up its history again from its snapshot. */
  readonly seamlessRestart: boolean;
  /** Any command's effects go in a `MULTI` if there are several. Otherwise transactions and scripts have one always. */
  readonly wrapsEffects: boolean;
  /** A `SELECT` comes before that `MULTI`, and not after it. */
  readonly multiHasDatabase: boolean;
  /** A server that is given a new master keeps its own replicas until it has loaded other data. */
  readonly keepsSubReplicas: boolean;
  /** Without a backlog the offset goes up by one for each command that is logged, for `WAITAOF` to count by. */
  readonly countsWithoutBacklog: boolean;
  /** A cluster node that loses a slot tells its replicas and its AOF of the keys that it drops. */
  readonly propagatesDroppedKeys: boolean;
  /** A master and its replicas share a name that outlasts a failover. */
  readonly shardIds: boolean;
  /** How a cluster node finds the keys of a slot. */
  readonly slotKeys: 'radixTree' | 'linkedEntries' | 'tables';
}

/** Redis 7.0's. */
export const TRAITS: Traits = {
  product: 'Redis',
  packed: 'listpack',
  sizes: {
    dict: 56,
    quicklist: 40,
    skiplist: 32,
    skiplistHead: 536,
    skiplistNode: 24,
    fieldDeadline: 0,
    rax: 24,
    pending: 24,
    quicklistNode: 40,
    lzfHeader: 8,
    stream: 80,
    group: 40,
    consumer: 24,
    client: 744,
    watch: 32,
    script: 16,
  },
  mergeSaving: 11,
  usage: 'allocated',
  samplesUsage: true,
  describesFrequency: false,
  embstrLimit: 44,
  sharesIntegers: true,
  embedsKeys: false,
  trimsStringsFrom: 0,
  hllGrowth: null,
  convertsUpFront: false,
  checksEveryField: true,
  setsFieldInOneSearch: false,
  leanSetEntries: false,
  packsIntegerScores: true,
  leanClients: true,
  patternsInDict: false,
  tracksDeclaredKeys: true,
  countsIdleBitWrites: false,
  refusesOverflow: false,
  foldsGeoUnits: true,

  streamHistory: true,
  guardsDeletedIds: false,
  claimDropsDeleted: true,
  consumerActiveTime: false,

  rdbVersion: 10,
  // A real 7.0 stops at 10, and 7.2 at 11. People run newer servers, and want to open their files.
  newestRdb: 12,
  aof: 'multiPart',

  backlog: 'shared',
  relativeTtlToReplicas: false,
  seamlessRestart: true,
  wrapsEffects: true,
  multiHasDatabase: true,
  keepsSubReplicas: true,
  countsWithoutBacklog: false,
  propagatesDroppedKeys: false,
  shardIds: false,
  slotKeys: 'linkedEntries',
};

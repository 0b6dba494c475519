/**
 * Every moment that the engine can report, with its variables. Keys, members and values arrive here as
 * bytes and leave the recorder as text for display. Offsets and sizes are in bytes. Buckets, positions
 * and ranks count as Redis does; a skiplist's `level` counts from 1, as the diagrams do.
 */
import type { DiskSteps } from './disk-steps';
import type { LinkedSteps } from './linked-steps';
import type { MemorySteps } from './memory-steps';
import type { OverlaySteps } from './overlay-steps';
import type { ScriptSteps } from './script-steps';
import type { ServerSteps } from './server-steps';
import type { StreamSteps } from './stream-steps';
import type { WalkSteps } from './walk-steps';
import type { PrevlenSteps, ZiplistEncoding } from './ziplist-steps';

export type ValueType = 'string' | 'list' | 'hash' | 'set' | 'zset' | 'stream';
export type Encoding =
  | 'int'
  | 'embstr'
  | 'raw'
  | 'listpack'
  | 'ziplist'
  | 'intset'
  | 'quicklist'
  | 'linkedlist'
  | 'hashtable'
  | 'skiplist'
  | 'stream';

export type ListpackEncoding =
  'uint7' | 'int13' | 'int16' | 'int24' | 'int32' | 'int64' | 'str6' | 'str12' | 'str32';

export type EntryEncoding = ListpackEncoding | ZiplistEncoding;

/** Why a value changes its encoding. */
export type Conversion =
  /** Too many entries, or one that is too long. */
  | { reason: 'entries' | 'length'; setting: string; limit: number; actual: number }
  /** One command brings more items than the limit, whether or not they are all new. */
  | { reason: 'batch'; setting: string; limit: number; actual: number }
  /** A list is about to outgrow one node, or has shrunk to half of one. */
  | {
      reason: 'outgrown' | 'shrunk';
      setting: string;
      limit: number;
      actual: number;
      unit: 'entries' | 'bytes';
    }
  /** A member that an intset cannot hold. */
  | { reason: 'notInteger'; member: string }
  /** An int or embstr is about to be edited in place. */
  | { reason: 'edit' }
  /** A string has been through arithmetic: `INCR` leaves an int, `INCRBYFLOAT` text. */
  | { reason: 'arithmetic' };

export type SkiplistGoal = 'insert' | 'delete' | 'rescore' | 'rank' | 'byRank' | 'rangeStart' | 'rangeEnd';

interface KeySteps {
  /** A new value is in place under the key. A collection may still be empty. */
  'key.store': { key: string; type: ValueType; encoding: Encoding; length: number; shared: boolean };
  /** A lookup found the key past its deadline, and is about to delete it. */
  'key.expire': { key: string; lateMs: number };
  /** The key and its value are about to be freed. `emptied`: its last element has gone. */
  'key.free': { key: string; bytes: number; emptied: boolean };
  'key.deadline': { key: string; inMs: number };
}

interface StringSteps {
  'int.change': { from: string; to: string; inPlace: boolean; shared: boolean };
  'sds.fits': { needed: number; spare: number };
  'sds.full': { needed: number; spare: number };
  /** `target` is the capacity asked for: `newLength` doubled, or from 1 MiB up, 1 MiB more. */
  'sds.grow': {
    newLength: number;
    target: number;
    doubled: boolean;
    header: number;
    allocated: number;
    capacity: number;
    moved: boolean;
  };
  'sds.write': { offset: number; count: number; length: number; spare: number };
}

interface ConversionSteps {
  'convert.start': { type: ValueType; from: Encoding; to: Encoding } & Conversion;
  /** Both structures are in the frame. `position` counts from 1. Only the first few are steps. */
  'convert.move': { element: string; position: number; total: number; to: Encoding };
  'convert.rest': { count: number };
  'convert.done': { from: Encoding; to: Encoding; bytesBefore: number; bytesAfter: number };
}

/** A ziplist reports these too. */
interface ListpackSteps {
  /** `compared` is how many entries the walk has looked at. Only the first few misses are steps. */
  'listpack.pass': { offset: number; entry: string; wanted: string; compared: number };
  'listpack.found': { offset: number; wanted: string; compared: number };
  'listpack.absent': { wanted: string; compared: number };
  /** A sorted set's pair goes before the entry at `offset`: before `next`, or at the end if that is null. */
  'listpack.place': { offset: number; member: string; score: number; next: string | null; passed: number };
  /** The block has grown and `shifted` bytes have moved right, leaving a hole of `size` at `offset`. */
  'listpack.open': {
    offset: number;
    size: number;
    shifted: number;
    total: number;
    allocated: number;
    moved: boolean;
  };
  'listpack.write': {
    offset: number;
    size: number;
    value: string;
    encoding: EntryEncoding;
    count: number;
  };
  /** An entry was replaced. `shifted` bytes moved to make up the difference in size: none if there was none. */
  'listpack.overwrite': { offset: number; size: number; value: string; oldSize: number; shifted: number };
  /** These entries are about to go. */
  'listpack.remove': { offset: number; size: number; entries: number; value: string };
  'listpack.close': {
    offset: number;
    size: number;
    shifted: number;
    total: number;
    allocated: number;
    count: number;
  };
}

interface IntsetSteps {
  /** One round of the binary search. */
  'intset.probe': {
    low: number;
    high: number;
    middle: number;
    value: string;
    wanted: string;
    next: 'left' | 'right';
  };
  'intset.found': { position: number; wanted: string };
  /** `position` is where it would go. `why` is `below` or `above` if one end settled it without a search. */
  'intset.absent': { position: number; wanted: string; why: 'empty' | 'below' | 'above' | 'searched' };
  /** Needs `needed` bytes where members have `width`, so it cannot be present. */
  'intset.tooWide': { wanted: string; width: number; needed: number };
  /** Every member has been rewritten at the new width, leaving a hole at one end. */
  'intset.widen': { position: number; from: number; to: number; count: number; total: number };
  'intset.open': { position: number; shifted: number; total: number };
  'intset.write': { position: number; value: string; count: number };
  'intset.remove': { position: number; value: string };
  'intset.close': { position: number; shifted: number; total: number; width: number };
}

/** `limit` is in `unit`s. A full node's `unit` is the one that it ran out of. */
interface NodeRoom {
  count: number;
  bytes: number;
  itemBytes: number;
  limit: number;
  unit: 'entries' | 'bytes';
}

interface QuicklistSteps {
  'quicklist.fits': NodeRoom & { where: 'head' | 'tail' | 'here' | 'next' | 'previous' };
  'quicklist.full': NodeRoom & { where: 'head' | 'tail' | 'here' };
  'quicklist.newNode': { where: 'head' | 'tail' | 'between'; nodes: number };
  /** A walk by index passes a whole node by its count. */
  'quicklist.skip': { count: number; passed: number; index: number; from: 'head' | 'tail' };
  'quicklist.locate': { index: number; position: number; count: number };
  'quicklist.split': { left: number; right: number };
  /** Two neighbours are about to become one. */
  'quicklist.mergeable': { left: number; right: number; bytes: number };
  'quicklist.merge': { count: number; bytes: number; nodes: number };
  /** The node is about to be unlinked, with the `count` entries that it still holds. */
  'quicklist.dropNode': { count: number; nodes: number };
  'quicklist.compress': { bytes: number; compressed: number; depth: number };
  'quicklist.decompress': { bytes: number; compressed: number };
}

interface DictSteps {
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
  'rehash.bucket': { rehashIndex: number; chain: number };
  'rehash.move': { key: string; hash: number; from: number; to: number; fromSize: number; toSize: number };
  'rehash.advance': { rehashIndex: number; left: number };
  'rehash.done': { size: number; used: number };
  'scan.visit': { cursor: number; table: number; size: number; bucket: number; found: number };
  /** The cursor's low `bits` were reversed, incremented and reversed again. */
  'scan.next': { cursor: number; next: number; bits: number };
  /** A listpack or intset has no buckets, and comes back whole. */
  'scan.whole': { count: number; encoding: Encoding };
}

/** One comparison of a search. `next` is null at the end of a level. `rank` is the sum of spans so far. */
interface SkiplistComparison {
  goal: SkiplistGoal;
  level: number;
  target: string;
  next: string | null;
  nextScore: number | null;
  span: number;
  rank: number;
  /** What decided: the scores, the members' bytes (equal scores, or a lexical range) or the spans. */
  by: 'score' | 'member' | 'rank';
}

interface SkiplistSteps {
  /** `target` is the score, bound or rank that is looked for, and `member` the member if there is one. */
  'skiplist.start': {
    goal: SkiplistGoal;
    target: string;
    member: string | null;
    level: number;
    length: number;
  };
  'skiplist.advance': SkiplistComparison & { member: string | null };
  /** The search cannot go further on this level. On level 1 that ends it. */
  'skiplist.drop': SkiplistComparison & { member: string | null; at: string | null };
  'skiplist.height': { member: string; height: number; bytes: number; oldLevel: number };
  /** `previous` is null for the header; `next` is null at the end, where the span counts what is left. */
  'skiplist.link': {
    member: string;
    level: number;
    previous: string | null;
    next: string | null;
    spanBefore: number;
    spanAfter: number;
  };
  /** The links that pass over the node, on levels `from` to `to`, changed their spans by `by`. */
  'skiplist.spans': { member: string; from: number; to: number; by: 1 | -1 };
  'skiplist.backward': { member: string; previous: string | null; next: string | null; length: number };
  'skiplist.unlink': {
    member: string;
    level: number;
    previous: string | null;
    next: string | null;
    span: number;
  };
  /** The node is out. The list is `level` high now, and was `oldLevel`. */
  'skiplist.removed': { member: string; length: number; level: number; oldLevel: number };
  /** A new score that keeps the order is written in place; otherwise the node is taken out and inserted anew. */
  'skiplist.rescore': { member: string; from: number; to: number; inPlace: boolean };
  /** The search has reached its node. `rank` counts from 1. */
  'skiplist.reach': { goal: SkiplistGoal; member: string; score: number; rank: number };
  'skiplist.walk': { member: string; score: number; backward: boolean };
}

export interface StepVars
  extends
    KeySteps,
    StreamSteps,
    MemorySteps,
    DiskSteps,
    OverlaySteps,
    ScriptSteps,
    ServerSteps,
    StringSteps,
    ConversionSteps,
    ListpackSteps,
    PrevlenSteps,
    LinkedSteps,
    IntsetSteps,
    QuicklistSteps,
    DictSteps,
    WalkSteps,
    SkiplistSteps {
  /** Stands for the steps past the trace's limit. */
  'trace.rest': { count: number };
}

export type StepKind = keyof StepVars;

/** A kind with its variables, as a union that narrows on `kind`. */
export type StepEvent = { [K in StepKind]: { kind: K; vars: StepVars[K] } }[StepKind];

/**
 * Frames: plain data for the part of a structure that is in view at one moment. Their size is bounded,
 * whatever the structure's: what lies outside the window is a `Gap`. Strings are ready to display, except
 * where they are typed `Bytes`. An `id` is unique within its part and follows its element between frames.
 */
import type { AccessFrame } from '../acl/frame';
import type { Bytes } from '../data/bytes';
import type { DeadlinesFrame } from '../releases/fields/frame';
import type { TrackingFrame } from '../tracking/frame';
import type { Conversion, Encoding, ValueType } from '../values/encoding';
import type { StepEvent } from '../steps';
import type { CrashFrame, FilesFrame, ForkFrame, RewriteFrame, WritesFrame } from './disk-frames';
import type { EvictionFrame, ExpiryFrame, MemoryFrame } from './memory-frames';
import type { OverlayFrame } from './overlay';
import type { ScriptFrame } from './script-frame';
import type { ClientsFrame, LoopFrame } from './server-frames';
import type { StreamFrame } from './stream-frames';
import type {
  Block,
  IntFrame,
  IntsetFrame,
  LinkedListFrame,
  ListpackFrame,
  Mark,
  QuicklistFrame,
  SdsFrame,
  SkiplistFrame,
  TableFrameOf,
} from './structure-frames';

export type * from '../releases/fields/frame';
export type * from './disk-frames';
export type * from './memory-frames';
export type * from './overlay/frames';
export type { AccessFrame, ScriptFrame, TrackingFrame };
export type * from './server-frames';
export type * from './stream-frames';
export type * from './structure-frames';

export type Part =
  | IntFrame
  | SdsFrame
  | ListpackFrame
  | IntsetFrame
  | QuicklistFrame
  | LinkedListFrame
  | TableFrameOf
  | SkiplistFrame
  | StreamFrame
  | OverlayFrame;

/** How near a value is to its next encoding or, for a list or stream, its tail node is to being full. */
export interface Limit {
  measure: 'entries' | 'longest' | 'length' | 'size' | 'nodeEntries' | 'nodeBytes';
  actual: number;
  limit: number;
  /** Null where Redis has no setting: an embstr's 44 bytes. */
  setting: string | null;
  next: Encoding | 'node';
}

export interface KeyRef {
  db: number;
  key: Bytes;
}

export interface KeyName extends KeyRef {
  label: string;
  /** The key as it is typed in a command. */
  argument: string;
}

export interface ConversionFrame {
  from: Encoding;
  to: Encoding;
  /** The old store's first elements, until it is freed. */
  names: string[];
  /** Elements that the new store holds so far. */
  copied: number;
  bytesBefore: number;
  /** 0 until the new store exists. */
  bytesAfter: number;
}

/** An object that has its key inside it. */
export interface Housing {
  key: string;
  /** In the order in which they lie. A `deadline` may be there and unused. */
  fields: { role: 'deadline' | 'header' | 'pointer' | 'key' | 'text'; size: number }[];
  size: number;
  /** The longest text that would share the block. Negative if the key leaves no room. */
  longest: number;
}

export interface ValueFrame {
  type: ValueType;
  encoding: Encoding;
  /** Bytes of a string; otherwise elements. */
  length: number;
  /** As `MEMORY USAGE` reports it. */
  memory: number;
  /** `memory` is estimated from the first few elements. */
  sampled: boolean;
  /** Negative once the deadline has passed and no lookup has noticed yet. */
  ttlMs: number | null;
  entry: Block & { table: number; bucket: number };
  keyString: Block;
  /** In a release where the key has no block of its own, and `entry` often none either. */
  housing?: Housing;
  /** `lru` is what its 24 bits say: the seconds since its last use or, under an LFU policy, a counter. */
  object: Block & { shared: boolean; lru: { as: 'idle' | 'frequency'; value: number } };
  /** The `zset` that joins a skiplist and its dict. */
  pair?: Block;
  /**
   * One part as a rule. A quicklist is followed by one node's listpack, and a skiplist by its dict.
   * During a conversion the old part comes first, and then the new.
   */
  parts: Part[];
  /** Of a hash whose fields have deadlines. */
  deadlines?: DeadlinesFrame;
  converting: boolean;
  /** The encoding that it is `converting` to. */
  becoming?: Encoding;
  /** Absent in the default release. Others have captions of their own. */
  release?: { packed: ListpackFrame['part'] };
  limits: Limit[];
  /** Why it left its compact encoding, if it did. */
  converted?: { from: Encoding } & Conversion;
  /** A few of its members or fields as they are typed in a command, for suggestions. */
  samples: string[];
  /** The step that this frame shows, if any. */
  step?: StepEvent;
  /** On each step of a conversion. */
  conversion?: ConversionFrame;
  mark?: Mark;
}

export interface KeyFrame {
  view: 'key';
  name: KeyName;
  /** Null if there is no such key. */
  value: ValueFrame | null;
}

export interface KeyspaceFrame {
  view: 'keyspace';
  db: number;
  keys: TableFrameOf;
  expires: TableFrameOf;
  /** On a cluster node that has a table for each slot, those two are one slot's each. */
  slots?: Record<'keys' | 'expires', { slot: number | null; tables: number; total: number }>;
}

/** The Disk view's pictures of one moment. */
export interface DiskFrame {
  view: 'disk';
  /** The picture that the step is about. Null outside a step. */
  topic: 'writes' | 'fork' | 'rewrite' | 'crash' | null;
  writes: WritesFrame;
  /** These two are null until this process has had one. */
  fork: ForkFrame | null;
  rewrite: RewriteFrame | null;
  crash: CrashFrame;
  files: FilesFrame;
}

/** The views of what a server does with its memory and its disk. */
export type ResourceFrame = ExpiryFrame | EvictionFrame | MemoryFrame | DiskFrame;
export type ResourceView = ResourceFrame['view'];

export type Frame =
  | KeyFrame
  | KeyspaceFrame
  | ClientsFrame
  | LoopFrame
  | ScriptFrame
  | AccessFrame
  | TrackingFrame
  | ResourceFrame;

export interface KeyRow extends KeyName {
  type: ValueType;
  encoding: Encoding;
  memory: number;
  sampled: boolean;
  ttlMs: number | null;
}

export interface KeyList {
  total: number;
  /** At most 100, in order of name. */
  rows: KeyRow[];
  /** False if more keys match, or if the search gave up before it had seen them all. */
  complete: boolean;
}

/** What a step works on. `companion` is the dict beside a skiplist. */
export type StepTarget = 'keys' | 'expires' | 'value' | 'companion';

/** Steps on `keys` and `expires` have a keyspace frame; those on a value, a key frame. */
export type Step = StepEvent & {
  target: StepTarget | 'clients' | 'loop' | 'script' | 'access' | 'tracking' | ResourceView;
  frame: Frame;
  /** The same moment in another view whose step it is too: a lookup's deletion of an expired key. */
  also?: Frame;
};

/** What console lines are marked with, and "Stop when…" waits for. `key` is null for the keyspace's own dicts. */
export type Landmark =
  | { kind: 'rehashStart'; target: StepTarget; key: string | null; from: number; to: number }
  | { kind: 'rehashEnd'; target: StepTarget; key: string | null; size: number }
  | { kind: 'conversion'; key: string; from: Encoding; to: Encoding }
  | { kind: 'expiry'; key: string; field?: string }
  | { kind: 'eviction'; key: string }
  | { kind: 'defrag'; percent: number }
  | { kind: 'fork'; purpose: 'rdb' | 'aof' }
  | { kind: 'childDone'; purpose: 'rdb' | 'aof'; ok: boolean };

/** The views of one moment. `key` is null if the work named no key. */
export interface Scene {
  key: KeyFrame | null;
  keyspace: KeyspaceFrame;
  clients?: ClientsFrame;
  script?: ScriptFrame;
  access?: AccessFrame;
  tracking?: TrackingFrame;
  loop?: LoopFrame;
  expiry?: ExpiryFrame;
  eviction?: EvictionFrame;
  memory?: MemoryFrame;
  disk?: DiskFrame;
}

/** A line as the event loop saw it. Its steps stand apart, since every command has them. */
export interface LoopTrace {
  before: LoopFrame;
  steps: Step[];
  after: LoopFrame;
}

export interface Trace {
  cause: 'command' | 'cron';
  /** The view in which it is best watched, or null if either will do. */
  lead: Frame['view'] | null;
  before: Scene;
  /** At most 200. Then come a few landmarks or a script's last steps, and one `trace.rest` for the remainder. */
  steps: Step[];
  after: Scene;
  /** Of each kind, the first two and the last. */
  landmarks: Landmark[];
  loop?: LoopTrace;
}

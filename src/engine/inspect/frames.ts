/**
 * Frames: plain data for the part of a structure that is in view at one moment. Their size is bounded,
 * whatever the structure's: what lies outside the window is a `Gap`. Strings are ready to display, except
 * where they are typed `Bytes`. An `id` is unique within its part and follows its element between frames.
 */
import type { Bytes } from '../data/bytes';
import type { Conversion, Encoding, EntryEncoding, StepEvent, ValueType } from '../machine/steps';
import type { CrashFrame, FilesFrame, ForkFrame, RewriteFrame, WritesFrame } from './disk-frames';
import type { EvictionFrame, ExpiryFrame, MemoryFrame } from './memory-frames';
import type { OverlayFrame } from './overlay';
import type { ScriptFrame } from './script-frame';
import type { ClientsFrame, LoopFrame } from './server-frames';
import type { StreamFrame } from './stream-frames';

export type * from './disk-frames';
export type * from './memory-frames';
export type * from './overlay/frames';
export type { ScriptFrame };
export type * from './server-frames';
export type * from './stream-frames';

/** `current` is the element in hand, `visited` one passed on the way, and `new` covers changed. */
export type Mark = 'current' | 'visited' | 'new' | 'removed';

/** Elements left out of the window. */
export interface Gap {
  gap: true;
  id: string;
  count: number;
}

/** An allocation: its offset in the simulated heap, the bytes asked for and the size class given. */
export interface Block {
  address: number;
  size: number;
  allocated: number;
}

/** Where the window lies among `total` elements. A query moves it by `offset`. */
export interface Page {
  offset: number;
  size: number;
  total: number;
}

export type ByteRole =
  | (
      | 'total'
      | 'tail'
      | 'count'
      | 'field'
      | 'value'
      | 'member'
      | 'score'
      | 'item'
      | 'end' // listpack and ziplist
    )
  | (
      | 'width'
      | 'length'
      | 'integer' // intset
    )
  | (
      | 'len'
      | 'alloc'
      | 'flags'
      | 'text'
      | 'terminator'
      | 'spare' // SDS
    )
  | 'hole'; // room that has been opened and not yet written

export interface ByteRun {
  /** A listpack entry has an `encoding`, `data` unless that fits in the encoding, and a `backlen`. A ziplist's starts with a `prevlen` instead. */
  role: 'prevlen' | 'encoding' | 'data' | 'backlen' | 'unused';
  /** At most 12, and none for `unused`. */
  bytes: number[];
  /** How many more follow. */
  omitted: number;
}

export interface ByteField {
  gap?: false;
  id: string;
  role: ByteRole;
  offset: number;
  size: number;
  /** What the bytes mean: a number or a text. Empty for `end`, `terminator`, `spare` and `hole`. */
  text: string;
  runs: ByteRun[];
  /** Of a listpack entry. */
  encoding?: EntryEncoding;
  /** Of a listpack entry or intset member. */
  index?: number;
  mark?: Mark;
}

export interface ListpackFrame {
  part: 'listpack' | 'ziplist';
  block: Block;
  count: number;
  /** At most 16 entries, between the header and the end byte. */
  fields: (ByteField | Gap)[];
  page: Page;
}

export interface IntsetFrame {
  part: 'intset';
  block: Block;
  width: number;
  count: number;
  /** At most 16 members, after the header. */
  fields: (ByteField | Gap)[];
  /** The positions that a binary search has not ruled out yet. */
  range?: { low: number; high: number };
  page: Page;
}

export interface SdsFrame {
  part: 'sds';
  /** For an embstr, the one block that also holds the 16-byte object. */
  block: Block;
  embedded: boolean;
  header: 'sdshdr5' | 'sdshdr8' | 'sdshdr16' | 'sdshdr32';
  length: number;
  capacity: number;
  /** Header fields, the text in pieces of up to 12 bytes, the terminator and the spare room. Gaps count bytes. */
  fields: (ByteField | Gap)[];
  page: Page;
}

/** An integer kept in the object's pointer field. */
export interface IntFrame {
  part: 'int';
  value: string;
  /** Its eight bytes, little endian. */
  bytes: number[];
  shared: boolean;
  mark?: Mark;
}

export interface QuicklistNodeFrame {
  gap?: false;
  id: string;
  index: number;
  block: Block;
  /** The listpack, or its LZF form when `compressed`. */
  data: Block;
  count: number;
  /** The listpack's size when it is not compressed. */
  bytes: number;
  compressed: boolean;
  /** The first and last few of its items. */
  items: ({ gap?: false; id: string; text: string; mark?: Mark } | Gap)[];
  /** Whether the frame's listpack part shows this node's bytes. */
  opened: boolean;
  mark?: Mark;
}

export interface QuicklistFrame {
  part: 'quicklist';
  /** What its nodes hold. */
  packed: ListpackFrame['part'];
  block: Block;
  count: number;
  nodeCount: number;
  /** What this list was created with; later changes to the settings leave it alone. */
  fill: { limit: number; unit: 'entries' | 'bytes' };
  compressDepth: number;
  /** At most 7. */
  nodes: (QuicklistNodeFrame | Gap)[];
  page: Page;
}

export interface LinkedNodeFrame {
  gap?: false;
  id: string;
  index: number;
  block: Block;
  text: string;
  length: number;
  /** What its object takes: nothing for a shared integer. */
  itemBytes: number;
  mark?: Mark;
}

export interface LinkedListFrame {
  part: 'linkedlist';
  block: Block;
  count: number;
  /** At most 6. */
  nodes: (LinkedNodeFrame | Gap)[];
  page: Page;
}

export interface DictEntryFrame {
  gap?: false;
  /** The same in both tables, so that a rehashed entry can be seen to move. */
  id: string;
  key: string;
  /** A field's value, a member's score, a key's type or its milliseconds left. Null in a set. */
  value: string | null;
  /** The low 30 bits. */
  hash: number;
  block: Block;
  /** In the keyspace and expires dicts: the key to open. */
  ref?: Bytes;
  mark?: Mark;
}

export interface BucketFrame {
  gap?: false;
  index: number;
  /** At most 4 entries, head first. */
  chain: (DictEntryFrame | Gap)[];
  mark?: Mark;
}

export interface TableFrame {
  block: Block;
  size: number;
  used: number;
  /** Every bucket of a table of up to 16; otherwise at most 12. */
  buckets: (BucketFrame | Gap)[];
}

export interface DictFrame {
  part: 'dict';
  block: Block;
  used: number;
  /** None before the first insert, and two during a rehash. */
  tables: TableFrame[];
  /** Null unless a rehash is under way. */
  rehashIndex: number | null;
  /** The key whose hash is being masked. */
  probe?: { key: string; hash: number };
  /** An entry that has just gone from a bucket of table 0 to one of table 1. */
  move?: { id: string; key: string; from: number; to: number };
  /** A scan's cursor, of which `bits` count, and the one after it once that is known. */
  scan?: { cursor: number; bits: number; next: number | null };
  /** In buckets of the larger table. */
  page: Page;
}

export interface SkiplistLevelFrame {
  /** The column that the link leads to, which is a gap's if the node is outside the window. Null at the end. */
  to: string | null;
  span: number;
  /** Whether the search recorded this cell in `update[]`. */
  update: boolean;
  /** False while a node that is coming or going is not linked on this level; `to` then means nothing. */
  linked: boolean;
  mark?: Mark;
  linkMark?: Mark;
}

export interface SkiplistNodeFrame {
  gap?: false;
  id: string;
  /** Null for the header, which is always the first column. */
  member: string | null;
  score: string;
  block: Block;
  /** Level 1 first. The header shows only the levels in use. */
  levels: SkiplistLevelFrame[];
  /** The column that the backward pointer leads to. Null for the first node and the header. */
  backward: string | null;
  backwardMark?: Mark;
  mark?: Mark;
}

export interface SkiplistFrame {
  part: 'skiplist';
  block: Block;
  length: number;
  level: number;
  /** The header and at most 13 nodes, in order. */
  columns: (SkiplistNodeFrame | Gap)[];
  /** The node whose height has just been drawn. */
  coin?: { id: string; height: number; bytes: number };
  /** What the search has recorded so far, level 1 first. `member` is null for the header. */
  update?: ({ member: string | null; rank: number } | null)[];
  page: Page;
}

export type Part =
  | IntFrame
  | SdsFrame
  | ListpackFrame
  | IntsetFrame
  | QuicklistFrame
  | LinkedListFrame
  | DictFrame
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

export interface ValueFrame {
  type: ValueType;
  encoding: Encoding;
  /** Bytes of a string; otherwise elements. */
  length: number;
  /** As `MEMORY USAGE` reports it. */
  memory: number;
  /** Negative once the deadline has passed and no lookup has noticed yet. */
  ttlMs: number | null;
  entry: Block & { table: number; bucket: number };
  keyString: Block;
  object: Block & { shared: boolean };
  /** The `zset` that joins a skiplist and its dict. */
  pair?: Block;
  /**
   * One part as a rule. A quicklist is followed by one node's listpack, and a skiplist by its dict.
   * During a conversion the old part comes first, and then the new.
   */
  parts: Part[];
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
  keys: DictFrame;
  expires: DictFrame;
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

export type Frame = KeyFrame | KeyspaceFrame | ClientsFrame | LoopFrame | ScriptFrame | ResourceFrame;

export interface KeyRow extends KeyName {
  type: ValueType;
  encoding: Encoding;
  memory: number;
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
  target: StepTarget | 'clients' | 'loop' | 'script' | ResourceView;
  frame: Frame;
  /** The same moment in another view whose step it is too: a lookup's deletion of an expired key. */
  also?: Frame;
};

/** What console lines are marked with, and "Stop when…" waits for. `key` is null for the keyspace's own dicts. */
export type Landmark =
  | { kind: 'rehashStart'; target: StepTarget; key: string | null; from: number; to: number }
  | { kind: 'rehashEnd'; target: StepTarget; key: string | null; size: number }
  | { kind: 'conversion'; key: string; from: Encoding; to: Encoding }
  | { kind: 'expiry'; key: string }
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
  /** At most 200. Then come a script's last few, and one `trace.rest` for the remainder. */
  steps: Step[];
  after: Scene;
  /** Of each kind, the first two and the last. */
  landmarks: Landmark[];
  loop?: LoopTrace;
}

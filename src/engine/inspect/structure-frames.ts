/** The frames of single structures, and the pieces that all frames are made of. */
import type { Bytes } from '../data/bytes';
import type { EntryEncoding } from '../structures/steps/listpack';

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

/** A `hole` is room that has been opened and not yet written. */
export type ByteRole = PackedRole | IntsetRole | SdsRole | 'hole';
type PackedRole =
  'total' | 'tail' | 'count' | 'field' | 'value' | 'deadline' | 'member' | 'score' | 'item' | 'end';
type IntsetRole = 'width' | 'length' | 'integer';
type SdsRole = 'len' | 'alloc' | 'flags' | 'text' | 'terminator' | 'spare';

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
  /** The bytes that come before it there, if the key is among them. */
  afterKey?: number;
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
  /** What LZF has made of those bytes, without the header that `data` adds. 0 unless `compressed`. */
  lzfBytes: number;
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
  /** In a wide bucket: its slot, counted on through the children at six a bucket, and its hash byte. */
  slot?: number;
  tag?: number;
}

export interface BucketFrame {
  gap?: false;
  index: number;
  /** At most 4 entries, head first. A wide bucket has all of its own and its children's. */
  chain: (DictEntryFrame | Gap)[];
  /** Of a wide bucket: how many children it has, and how far down them a search has come. */
  children?: number;
  reached?: number;
  mark?: Mark;
}

export interface TableFrame {
  block: Block;
  size: number;
  used: number;
  /** Child buckets, in a wide table. */
  children?: number;
  /** Every bucket of a table of up to 16; otherwise at most 12. */
  buckets: (BucketFrame | Gap)[];
}

export interface DictFrame {
  part: 'dict';
  /** It is Valkey's table, with seven slots in each bucket. */
  wide?: boolean;
  /** Redis 8's: its items carry their keys, and one that has no entry has a block of size 0. */
  direct?: true;
  block: Block;
  used: number;
  /** None before the first insert, and two during a rehash. */
  tables: TableFrame[];
  /** Null unless a rehash is under way. */
  rehashIndex: number | null;
  /** The key whose hash is being masked. */
  probe?: { key: string; hash: number; tag?: number };
  /** The blocks that a search has read so far, in order. Each costs a cache line. */
  reads?: ('bucket' | 'entry' | 'key')[];
  /** The search has compared the hash bytes of the bucket that it has reached. */
  comparing?: boolean;
  /** An entry that has just gone from a bucket of table 0 to one of table 1. */
  move?: { id: string; key: string; from: number; to: number };
  /** A scan's cursor, of which `bits` count, and the one after it once that is known. */
  scan?: { cursor: number; bits: number; next: number | null };
  /** In buckets of the larger table. */
  page: Page;
}

/** The picture of a hash table of any kind. */
export type TableFrameOf = DictFrame;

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
  /** The links that the search has followed, whose spans add up to its rank. One that leaves a gap is not drawn. */
  hops?: { span: number; drawn: boolean }[];
  /** What the search has recorded so far, level 1 first. `member` is null for the header. */
  update?: ({ member: string | null; rank: number } | null)[];
  page: Page;
}

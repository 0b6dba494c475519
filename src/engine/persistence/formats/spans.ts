/** What the inspector is told about a file's bytes. */
import type { Bytes } from '../../data/bytes';
import type { ListpackEncoding } from '../../structures/steps/listpack';

/** What some bytes stand for. */
export type Role =
  // An RDB file's frame. An `opcode` or a `type` has its name from `rdb-codes.ts` as its value.
  | 'magic'
  | 'version'
  | 'opcode'
  | 'type'
  | 'auxName'
  | 'auxValue'
  | 'library'
  | 'db'
  | 'keyCount'
  | 'expireCount'
  | 'slotInfo'
  | 'importName'
  | 'importSlot'
  | 'module'
  | 'moduleKind'
  | 'moduleData'
  | 'expireAt'
  | 'idle'
  | 'frequency'
  | 'key'
  | 'checksum'
  // What comes before a string's bytes, or a collection's elements.
  | 'length'
  | 'lzfMarker'
  | 'compressedLength'
  | 'count'
  | 'container'
  | 'value'
  | 'item'
  | 'member'
  | 'score'
  | 'field'
  | 'fieldExpiry'
  // A packed block is one `block` if it is compressed, and otherwise is taken apart.
  | 'block'
  | 'blockBytes'
  | 'blockTail'
  | 'blockCount'
  | 'blockWidth'
  | 'blockEnd'
  | 'masterId'
  | 'streamElement'
  | 'streamLength'
  | 'lastId'
  | 'firstId'
  | 'maxDeletedId'
  | 'entriesAdded'
  | 'group'
  | 'deliveredId'
  | 'entriesRead'
  | 'pendingId'
  | 'deliveredAt'
  | 'deliveries'
  | 'consumer'
  | 'seenAt'
  | 'activeAt'
  | 'idempotentFor'
  | 'idempotentMost'
  | 'producer'
  | 'idempotentId'
  | 'producedId'
  | 'idempotentAdded'
  | 'duplicates'
  // An AOF. An argument's length includes its line end, and so does the argument.
  | 'argumentCount'
  | 'argumentLength'
  | 'command'
  | 'argument'
  | 'timestamp'
  | 'comment';

/** How it is written, where there is a choice. */
export type Form =
  'len6' | 'len14' | 'len32' | 'len64' | 'int8' | 'lzf' | 'ziplist' | 'zipmap' | ListpackEncoding;

/** Spans follow one another without gaps. */
export interface Span {
  start: number;
  end: number;
  role: Role;
  form: Form | null;
  /** Times are Unix milliseconds. Text has a character per byte, and is cut short if `clipped`. */
  value: number | string | null;
  clipped: boolean;
  /** Where its record starts. */
  record: number;
}

/** A key with its value and what precedes it, a command, or one part of an RDB file's frame. */
export interface FileRecord {
  start: number;
  format: 'rdb' | 'aof';
  /** Of a key in an RDB file. */
  db: number | null;
  /** The key or the command. */
  name: Bytes | null;
}

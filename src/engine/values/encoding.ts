export type ValueType = 'string' | 'list' | 'hash' | 'set' | 'zset' | 'stream';
export type Encoding =
  | 'int'
  | 'embstr'
  | 'raw'
  | 'listpack'
  | 'listpackex'
  | 'ziplist'
  | 'intset'
  | 'quicklist'
  | 'linkedlist'
  | 'hashtable'
  | 'skiplist'
  | 'stream';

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
  /** A field of a hash is to have a deadline. */
  | { reason: 'deadline' }
  /** An int or embstr is about to be edited in place. */
  | { reason: 'edit' }
  /** A string has been through arithmetic: `INCR` leaves an int, `INCRBYFLOAT` text. */
  | { reason: 'arithmetic' };

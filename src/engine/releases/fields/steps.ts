/** Redis has a `list` and then a `tree` of segments. Valkey has a `single` pointer, a `vector` and then `windows`. */
export type IndexForm = 'list' | 'tree' | 'single' | 'vector' | 'windows';

/** Times are milliseconds from now. */
export interface FieldSteps {
  /** A listpack has become a `listpackex`: each of its fields has a third entry, 0 so far. */
  'field.widen': { count: number };
  /** A field has been put in its place in a `listpackex`. `position` counts from 1. */
  'field.place': { field: string; inMs: number | null; position: number; count: number };
  /** A field of a table has a new deadline, and is in the hash's index. `reshaped`: the index has changed its form. */
  'field.index': { field: string; inMs: number; form: IndexForm; count: number; reshaped: boolean };
  /** A field of a table has lost its deadline. */
  'field.persist': { field: string; count: number };
  /** The database has noted the hash: on Redis under a time, and on Valkey under none. */
  'field.file': { key: string; inMs: number | null; hashes: number };
  /** A lookup has found a field past its deadline, and leaves it where it is. */
  'field.hide': { field: string; lateMs: number };
  /** The field is about to be deleted. */
  'field.expire': { key: string; field: string; lateMs: number; cause: 'lazy' | 'active' };
}

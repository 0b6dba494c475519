import type { ZiplistEncoding } from '../../releases/6.2/ziplist-steps';

export type ListpackEncoding =
  'uint7' | 'int13' | 'int16' | 'int24' | 'int32' | 'int64' | 'str6' | 'str12' | 'str32';

export type EntryEncoding = ListpackEncoding | ZiplistEncoding;

/** A ziplist reports these too. */
export interface ListpackSteps {
  /** `compared` is how many entries the walk has looked at. Only the first few misses are steps. */
  'listpack.pass': { offset: number; entry: string; wanted: string; compared: number };
  'listpack.found': { offset: number; wanted: string; compared: number };
  'listpack.absent': { wanted: string; compared: number };
  /** A sorted set's pair goes before the entry at `offset`, or at the end. */
  'listpack.place': { offset: number; member: string; score: number; passed: number };
  /** The block has grown, leaving a hole of `size` at `offset`. */
  'listpack.open': { offset: number; size: number; moved: boolean };
  'listpack.write': { offset: number; size: number; value: string };
  /** An entry was replaced. `shifted` bytes moved to make up the difference in size: none if there was none. */
  'listpack.overwrite': { offset: number; size: number; value: string; oldSize: number; shifted: number };
  /** These entries are about to go. */
  'listpack.remove': { offset: number; size: number; entries: number; value: string };
  'listpack.close': { offset: number; size: number };
}

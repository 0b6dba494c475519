/** Whether a server's RDB file or its AOF was written last, for when no config says which Redis reads. */
import type { GivenFile } from './api';
import { lastStamp, savedAt } from './date';
import type { Format } from './kinds';

/** A snapshot's stamp is in whole seconds, and is taken before its file is written. */
const SLACK = 2000;

/** Null if the files do not tell. */
export function newerOf(dump: GivenFile, aof: GivenFile[]): Format | null {
  const saved = savedAt(dump.data);
  if (saved === null) return null;
  const stamps = aof.flatMap(({ data }) => lastStamp(data) ?? []);
  const bases = aof.flatMap(({ data }) => savedAt(data) ?? []);
  if (Math.max(...stamps, ...bases) >= saved) return 'aof';

  // Copying makes a file's date later, never earlier.
  const changed = aof.map(({ modified = Infinity }) => modified);
  const last = Math.max(...changed);
  if (last < saved) return 'rdb';
  const { modified = Infinity } = dump;
  const uncopied = Math.min(...changed) < saved || (modified < saved + SLACK && last > modified + SLACK);
  if (uncopied && last < Infinity) return 'aof';
  return stamps.length > 0 ? 'rdb' : null;
}

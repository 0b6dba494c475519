/** What each of people's files is. */
import { fromArray } from '../../engine/data/bytes';
import type { GivenFile } from './api';

export type Format = 'rdb' | 'aof';

export const isConfig = ({ name }: GivenFile): boolean => /\.conf(ig)?\b(?!.*\.acl$)/i.test(name);
export const isAclFile = ({ name }: GivenFile): boolean => /\.acl$/i.test(name);
export const isManifest = ({ name }: GivenFile): boolean => /\.manifest$/i.test(name);

/** A snapshot ends with this byte and a checksum. */
const END = 0xff;
const END_BYTES = 9;
const [STAR, HASH] = [0x2a, 0x23];

/**
 * An AOF with a preamble begins as an RDB file does, but has commands after the snapshot's end. A value that
 * only looks so does no harm, since a snapshot alone is a valid AOF.
 */
function hasTail(data: Uint8Array): boolean {
  for (let at = END_BYTES; at < data.length; at++) {
    if (data[at - END_BYTES] !== END || (data[at] !== STAR && data[at] !== HASH)) continue;
    if (/^(\*\d+\r\n|#TS:)/.test(fromArray(data.subarray(at, at + 12)))) return true;
  }
  return false;
}

export function isAof({ name, data }: GivenFile): boolean {
  if (/^(\*|#TS:)/.test(fromArray(data.subarray(0, 4)))) return true;
  // One that has just been rewritten has no tail yet.
  return (/\.aof\b/i.test(name) && !/\.rdb$/i.test(name)) || hasTail(data);
}

/** What `DUMP` gives and `RESTORE` takes: a type and a value as in an RDB file, then a version and a checksum. */
import { type Bytes, bytes, toArray } from '../../data/bytes';
import type { Machine } from '../../machine/machine';
import type { AnyValue } from '../../values/types';
import { flawOf } from './check-value';
import { Crc64 } from './crc64';
import { Cursor } from './cursor';
import { FileError } from './fault';
import { type ParsedValue, parseType, parseValue } from './parse-value';
import { versionWith } from './rdb-codes';
import { serialize, typeByte } from './rdb-value';

const FOOTER_BYTES = 10;

export function seal(body: string, { profile }: Machine): Bytes {
  const text = bytes(body + String.fromCharCode(profile.traits.rdbVersion, 0));
  return bytes(text + new Crc64().update(toArray(text)).digest);
}

/** What lies before the footer, or null if the version is too new or the checksum is wrong. */
export function unseal(payload: Bytes, { profile }: Machine): Uint8Array | null {
  const data = toArray(payload);
  const end = data.length - FOOTER_BYTES;
  const { rdbVersion, newestRdb } = profile.traits;
  const version = data[end]! + 256 * data[end + 1]!;
  if (end < 0 || (version !== rdbVersion && version > Math.min(rdbVersion, newestRdb))) return null;
  return new Crc64().update(data.subarray(0, -8)).digest === payload.slice(-8) ? data.subarray(0, end) : null;
}

export function dumpValue(value: AnyValue, compression: boolean, machine: Machine): Bytes {
  return seal(typeByte(value, machine) + serialize(value, compression, machine), machine);
}

/** Null unless it is a sound value of a type that this release knows. */
export function parseDump(body: Uint8Array, { profile }: Machine): ParsedValue | null {
  try {
    const cursor = new Cursor(body);
    cursor.readsDeadlines = profile.parts.fieldExpiry !== undefined;
    cursor.valkey = profile.traits.product === 'Valkey';
    const type = parseType(cursor);
    if (versionWith(type) > profile.traits.rdbVersion) return null;
    const value = parseValue(cursor, type);
    return flawOf(value) ? null : value;
  } catch (thrown) {
    if (thrown instanceof FileError) return null;
    throw thrown;
  }
}

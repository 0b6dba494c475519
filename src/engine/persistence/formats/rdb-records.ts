/** An RDB file (`rdbLoadRio`): a header, then records that each begin with an opcode or a type, then a checksum. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, fromArray, toArray } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import type { Traits } from '../../releases/traits';
import { flawOf } from './check-value';
import { Crc64 } from './crc64';
import type { Cursor } from './cursor';
import { requireWithin } from './fault';
import { skipKeyMetadata, skipModule } from './module-data';
import { type ParsedValue, parseType, parseValue } from './parse-value';
import {
  NEWEST_READ,
  OPCODE,
  OPCODE_NAMES,
  type OpcodeName,
  TYPE,
  VALKEY_VERSION,
  versionWith,
} from './rdb-codes';

const HEADER_BYTES = 9;
const FIRST_WITH_CHECKSUM = 5;
const CHECKSUM_OFF = '\0'.repeat(8);
/** The checksum catches up with the cursor in steps of at least this many bytes. */
const CHECKSUM_STEP = 65536;

export interface KeyRecord {
  kind: 'key';
  key: Bytes;
  value: ParsedValue;
  /** Unix milliseconds. */
  deadline: Int64 | null;
  idleSeconds: number | null;
  frequency: number | null;
  /** The classes of metadata that modules had attached to it. */
  modules: readonly string[];
}

type RdbRecord =
  | KeyRecord
  | { kind: 'aux'; name: Bytes; text: Bytes }
  | { kind: 'library'; source: Bytes }
  | { kind: 'select'; db: number }
  | { kind: 'resize'; keys: number; expires: number }
  | { kind: 'slotInfo' }
  /** A key of a module's type or, without one, the module's own data. */
  | { kind: 'module'; name: string; key: Bytes | null }
  | { kind: 'end'; checksum: Bytes | null };

/** What a file says of itself. */
export interface RdbInfo {
  version: number;
  /** `redis-ver`, `used-mem` and so on. */
  aux: Map<Bytes, Bytes>;
  /** Its `ctime`, in Unix milliseconds. */
  savedAt: number | null;
}

/** Whether a file begins as an RDB file does, and so whether an AOF has a preamble. */
export function isRdb(data: Uint8Array): boolean {
  return /^(REDIS|VALKEY)/.test(fromArray(data.subarray(0, 6)));
}

type Reader = Pick<Traits, 'rdbVersion' | 'newestRdb'>;

export const ANY_READER: Reader = { rdbVersion: VALKEY_VERSION, newestRdb: NEWEST_READ };

export function canRead({ rdbVersion, newestRdb }: Reader, version: number): boolean {
  return version === rdbVersion || (version >= 1 && version <= newestRdb);
}

export function parseHeader(cursor: Cursor, reader = ANY_READER): RdbInfo {
  const { data } = cursor;
  if (!isRdb(data)) throw cursor.error(0, { code: 'notRdb' });
  const header = cursor.text(cursor.take(HEADER_BYTES), HEADER_BYTES);
  if (!/^[A-Z]+\d{3,4}$/.test(header)) throw cursor.error(0, { code: 'notRdb' });
  const magic = header.startsWith('VALKEY') ? 'VALKEY' : 'REDIS';
  const version = Number(header.slice(magic.length));
  cursor.valkey = version === VALKEY_VERSION;
  if (!canRead(reader, version) || cursor.valkey !== (magic === 'VALKEY'))
    throw cursor.error(magic.length, { code: 'version', version: header });
  cursor.note?.(0, magic.length, 'magic', magic);
  cursor.note?.(magic.length, HEADER_BYTES, 'version', version);
  return { version, aux: new Map(), savedAt: null };
}

function opcodeAt({ data, at, valkey }: Cursor, version: number): OpcodeName | undefined {
  if (data[at] !== OPCODE.keyMetadata) return OPCODE_NAMES.get(data[at]!);
  return valkey ? 'slotImport' : version === NEWEST_READ ? 'keyMetadata' : undefined;
}

export function parseRecord(cursor: Cursor, version: number): RdbRecord {
  let deadline: Int64 | null = null;
  let idleSeconds: number | null = null;
  let frequency: number | null = null;
  let modules: readonly string[] = [];
  cursor.key = null;
  cursor.valkey = version === VALKEY_VERSION;
  for (;;) {
    const start = cursor.at;
    const opcode = opcodeAt(cursor, version);
    if (cursor.data[start] === TYPE.module) {
      cursor.noted(cursor.take(1), 'type', 'module');
      const key = (cursor.key = cursor.string('key'));
      return { kind: 'module', name: skipModule(cursor), key };
    }
    if (!opcode) {
      const type = parseType(cursor);
      if (type === 'stream4' && version < versionWith(type))
        throw cursor.error(start, { code: 'unknownType', type: TYPE[type] });
      const key = (cursor.key = cursor.string('key'));
      return { kind: 'key', key, value: parseValue(cursor, type), deadline, idleSeconds, frequency, modules };
    }
    cursor.noted(cursor.take(1), 'opcode', opcode);
    const body = cursor.at;
    switch (opcode) {
      case 'expireMs':
        deadline = cursor.integer('expireAt', 8);
        break;
      case 'expireSeconds':
        deadline = cursor.noted(body, 'expireAt', cursor.view.getInt32(cursor.take(4), true) * 1000);
        break;
      case 'idle':
        idleSeconds = Number(cursor.number('idle'));
        break;
      case 'frequency':
        frequency = cursor.noted(body, 'frequency', cursor.byte());
        break;
      case 'aux':
        return { kind: 'aux', name: cursor.string('auxName'), text: cursor.string('auxValue') };
      case 'function':
        return { kind: 'library', source: cursor.string('library') };
      case 'select':
        return { kind: 'select', db: Number(cursor.number('db')) };
      case 'resize':
        return { kind: 'resize', keys: cursor.count('keyCount'), expires: cursor.count('expireCount') };
      case 'slotInfo':
        cursor.repeat(3, () => cursor.number('slotInfo'));
        return { kind: 'slotInfo' };
      case 'previewFunction':
        throw cursor.error(start, { code: 'unsupported', feature: 'previewFunctions' });
      case 'moduleAux':
        return { kind: 'module', name: skipModule(cursor), key: null };
      case 'keyMetadata':
        modules = skipKeyMetadata(cursor);
        break;
      case 'slotImport':
        cursor.string('importName');
        cursor.list(() => [cursor.number('importSlot'), cursor.number('importSlot')]);
        return { kind: 'slotInfo' };
      case 'end': {
        if (version < FIRST_WITH_CHECKSUM) return { kind: 'end', checksum: null };
        const checksum = cursor.text(cursor.take(8), cursor.at);
        cursor.note?.(body, cursor.at, 'checksum', hex(checksum));
        return { kind: 'end', checksum: checksum === CHECKSUM_OFF ? null : checksum };
      }
    }
  }
}

function hex(checksum: Bytes): string {
  return bytesToHex(toArray(checksum).reverse());
}

/** The records after the header, each with its offset and checked in depth. Fills in `info` as it goes. */
export function* checkedRecords(
  cursor: Cursor,
  info: RdbInfo,
  verify: boolean,
): Generator<[RdbRecord, number], void> {
  const crc = new Crc64();
  let summed = 0;
  const sumUpTo = (end: number): Crc64 => crc.update(cursor.data.subarray(summed, (summed = end)));
  const promised = { keys: 0, expires: 0 };
  for (let records = 1; ; records++) {
    const start = cursor.at;
    if (verify && start - summed >= CHECKSUM_STEP) sumUpTo(start);
    requireWithin('items', records, start);
    cursor.inflated = 0;
    const record = parseRecord(cursor, info.version);
    if (record.kind === 'key') {
      const flaw = flawOf(record.value);
      if (flaw) throw cursor.error(start, flaw);
    } else if (record.kind === 'aux') {
      info.aux.set(record.name, record.text);
      if (record.name === 'ctime' && /^\d{1,12}$/.test(record.text))
        info.savedAt = Number(record.text) * 1000;
    } else if (record.kind === 'resize') {
      // Each hint may fit the file and all of them together not.
      const claimed = Math.max((promised.keys += record.keys), (promised.expires += record.expires));
      const available = cursor.data.length;
      if (claimed > available) throw cursor.error(start, { code: 'length', claimed, available });
      requireWithin('items', claimed, start);
    } else if (record.kind === 'end') {
      const offset = cursor.at - 8;
      const { checksum } = record;
      const computed = verify && checksum ? sumUpTo(offset).digest : checksum;
      if (computed !== checksum)
        throw cursor.error(offset, { code: 'checksum', stored: hex(checksum!), computed: hex(computed!) });
      return;
    }
    yield [record, start];
  }
}

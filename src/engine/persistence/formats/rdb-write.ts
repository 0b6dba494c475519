/** A server as an RDB file (`rdbSaveRio`). */
import { bytes, toArray } from '../../data/bytes';
import { numberOf } from '../../machine/profile';
import type { Server } from '../../server/server';
import type { AnyValue } from '../../values/types';
import { Crc64 } from './crc64';
import { librarySources } from './libraries';
import { OPCODE, VALKEY_VERSION } from './rdb-codes';
import { length, libraryRecord, millis, opcode, serialize, string, typeByte } from './rdb-value';
import { type Chunk, chunk, peekDeadline } from './snapshot';

export interface RdbOptions {
  /** It is to be the base of an AOF. */
  aofBase?: boolean;
  /** Where in the replication stream it was taken. */
  replication?: { db: number; id: string; offset: number };
}

/**
 * It only looks: no rehash moves, no node is opened, and no time passes. The server must not change until the
 * last chunk is out, so a fork takes them all at once.
 */
export function* rdbChunks(server: Server, options: RdbOptions = {}): Generator<Chunk, void> {
  const { rdbchecksum } = server.config.values;
  const crc = new Crc64();
  for (const each of contents(server, options)) {
    if (rdbchecksum) crc.update(toArray(each.data));
    yield each.kind === 'end' ? chunk('end', each.data + crc.digest) : each;
  }
}

function* contents(server: Server, options: RdbOptions): Generator<Chunk, void> {
  const compression = server.config.values.rdbcompression;
  yield chunk('header', header(server, options));
  for (const source of librarySources(server)) yield chunk('library', libraryRecord(source, compression));
  for (const db of server.databases) {
    const { id, keys, expires } = db;
    if (keys.size === 0) continue;
    const sizes = opcode(OPCODE.resize) + length(keys.size) + length(expires.size);
    yield chunk('database', opcode(OPCODE.select) + length(id) + sizes, id);
    const slotRecord = server.cluster && server.machine.profile.parts.slotRecords?.(db);
    for (const { key, value } of keys) {
      const deadline = peekDeadline(db, key);
      const before =
        (slotRecord?.(key) ?? '') +
        (deadline === null ? '' : opcode(OPCODE.expireMs) + millis(deadline)) +
        recencyOf(server, value);
      yield chunk(
        'key',
        before +
          typeByte(value, server.machine) +
          string(key, compression) +
          serialize(value, compression, server.machine),
        id,
        key,
      );
    }
  }
  yield chunk('end', opcode(OPCODE.end));
}

function header({ machine, config }: Server, { aofBase = false, replication }: RdbOptions): string {
  const { traits } = machine.profile;
  const valkey = traits.rdbVersion === VALKEY_VERSION;
  const fields = {
    [valkey ? 'valkey-ver' : 'redis-ver']: numberOf(machine.profile),
    'redis-bits': 64,
    ctime: Math.floor(machine.date / 1000),
    'used-mem': machine.heap.used,
    ...(replication && {
      'repl-stream-db': replication.db,
      'repl-id': replication.id,
      'repl-offset': replication.offset,
    }),
    [traits.aof === 'singleFile' ? 'aof-preamble' : 'aof-base']: Number(aofBase),
  };
  const text = (part: string | number): string => string(bytes(String(part)), config.values.rdbcompression);
  const aux = Object.entries(fields).map(([name, value]) => opcode(OPCODE.aux) + text(name) + text(value));
  return `${valkey ? 'VALKEY' : 'REDIS0'}${String(traits.rdbVersion).padStart(3, '0')}${aux.join('')}`;
}

/** Only what the eviction policy has a use for is saved. */
function recencyOf({ config, recency }: Server, value: AnyValue): string {
  if (recency.countsFrequency)
    return opcode(OPCODE.frequency) + String.fromCharCode(recency.frequency(value));
  return config.values['maxmemory-policy'].endsWith('lru')
    ? opcode(OPCODE.idle) + length(recency.idleSeconds(value))
    : '';
}

/** The payload of `FUNCTION DUMP`: each library's source as in an RDB file, then a version and a checksum. */
import { error } from '../commands/arguments';
import type { Bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import { Cursor } from '../persistence/formats/cursor';
import { seal, unseal } from '../persistence/formats/dump-payload';
import { FileError } from '../persistence/formats/fault';
import { OPCODE } from '../persistence/formats/rdb-codes';
import { libraryRecord } from '../persistence/formats/rdb-value';

export function dumpLibraries(sources: readonly Bytes[], compression: boolean, machine: Machine): Bytes {
  return seal(sources.map((source) => libraryRecord(source, compression)).join(''), machine);
}

export function readLibraries(payload: Bytes, machine: Machine): Bytes[] {
  const body = unseal(payload, machine);
  if (!body) throw error('DUMP payload version or checksum are wrong');
  const cursor = new Cursor(body);
  const sources: Bytes[] = [];
  try {
    while (cursor.left > 0) {
      if (cursor.byte() !== OPCODE.function) throw error('given type is not a function');
      sources.push(cursor.string('library'));
    }
  } catch (thrown) {
    throw thrown instanceof FileError ? error('Failed loading library payload') : thrown;
  }
  return sources;
}

/** Why a file cannot be read, as data, so that the interface can say it in the reader's language. */
import type { Bytes } from '../../data/bytes';
import { LOADING_MARGIN, MAX_MEMORY, MAX_STRING, MAX_WORLD } from '../../server/limits';
import type { Server } from '../../server/server';

export const FILE_LIMITS = {
  /** Bytes of the files that come from outside. A server reads its own whatever their size. */
  file: 256 * 1024 * 1024,
  /** Bytes of one string, once decompressed. */
  string: MAX_STRING,
  /** Bytes that the data takes once loaded. */
  memory: MAX_MEMORY * LOADING_MARGIN,
  /** Keys of one file, or elements of one value or command. A server holds no more: each takes 32 bytes at least. */
  items: MAX_MEMORY / 32,
} as const;

export type Structure =
  | 'length'
  | 'lzf'
  | 'listpack'
  | 'ziplist'
  | 'zipmap'
  | 'intset'
  | 'quicklist'
  | 'stream'
  | 'deadline'
  | 'module';

export type Cause =
  | { code: 'notRdb' }
  /** `version` is the header as written: `REDIS0013`, `VALKEY080`. */
  | { code: 'version'; version: string }
  | { code: 'tooLarge'; what: keyof typeof FILE_LIMITS; size: number; limit: number }
  | { code: 'truncated' }
  /** A length or a count needs more bytes than are left: it lies, or the file was cut short. */
  | { code: 'length'; claimed: number; available: number }
  | { code: 'checksum'; stored: string; computed: string }
  | { code: 'unknownType'; type: number }
  | { code: 'unsupported'; feature: 'hashFieldExpiry' | 'previewFunctions' }
  /** In the form of Redis 4's release candidates, which only the module itself can find the end of. */
  | { code: 'module'; name: string }
  | { code: 'corrupt'; structure: Structure }
  | {
      code: 'duplicate';
      what: 'key' | 'field' | 'member' | 'group' | 'consumer' | 'pendingId' | 'producer';
      name: Bytes;
    }
  /** Not a number, or out of order. */
  | { code: 'score'; member: Bytes }
  | { code: 'database'; db: number; databases: number }
  /** `reason` is the error that `FUNCTION LOAD` gives. */
  | { code: 'library'; reason: string }
  | { code: 'aofSyntax'; expected: '*' | '$' | 'number' | 'CRLF' }
  /** For whoever runs an AOF's commands to raise. */
  | { code: 'unknownCommand'; name: Bytes }
  | {
      code: 'manifest';
      line: number;
      problem: 'empty' | 'format' | 'path' | 'type' | 'twoBases' | 'sequence';
    };

/** `key` is the one whose value was being read. */
export type Fault = Cause & { offset: number; key: Bytes | null };

/** What every reader here throws. It is no `Error`, since a bad file needs no stack trace. */
export class FileError {
  readonly fault: Fault;

  constructor(offset: number, cause: Cause, key: Bytes | null = null) {
    this.fault = { ...cause, offset, key };
  }
}

export function requireWithin(what: keyof typeof FILE_LIMITS, size: number, offset: number): void {
  const limit = FILE_LIMITS[what];
  if (size > limit) throw new FileError(offset, { code: 'tooLarge', what, size, limit });
}

/** `size` is what the data that has been loaded so far takes. */
export function requireLoadable({ machine }: Server, size: number, offset: number): void {
  requireWithin('memory', size, offset);
  const excess = (machine.budget?.heldAfter(machine.station.site, 0) ?? 0) - MAX_WORLD * LOADING_MARGIN;
  if (excess > 0)
    throw new FileError(offset, {
      code: 'tooLarge',
      what: 'memory',
      size,
      limit: Math.max(0, size - excess),
    });
}

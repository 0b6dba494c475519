/** What the engine asks of a release whose hash fields can expire. The code is in `releases/`. */
import type { Bytes } from '../data/bytes';
import type { Int64 } from '../data/integer';
import type { Allocated } from '../machine/heap';
import type { ParsedTimedHash } from '../persistence/formats/parse-timed-hash';
import type { TypeName } from '../persistence/formats/rdb-codes';
import type { Effect } from '../persistence/propagation';
import type { DeadlinesFrame } from '../releases/fields/frame';
import type { Database, DatabaseHost } from '../server/database';
import type { Server } from '../server/server';
import type { StepEvent } from '../steps';
import type { HashValue } from './hash';
import type { AnyValue } from './types';

export interface TimedField {
  readonly field: Bytes;
  readonly text: Bytes;
  /** Unix milliseconds. */
  readonly deadline: Int64 | null;
}

/** A database's hashes that have fields with deadlines. It hears of every value that comes or goes. */
export interface TimedHashes extends Allocated {
  readonly size: number;
  enter(key: Bytes, value: AnyValue): void;
  leave(key: Bytes, value: AnyValue): void;
}

/** Deletes expired fields for up to this long, and returns whether its time ran out. */
export type FieldCycle = (limitMicros: number) => boolean;

export interface FieldExpiry {
  index(host: DatabaseHost): TimedHashes;
  cycle(server: Server): FieldCycle;
  frame(hash: HashValue, now: number, event?: StepEvent): DeadlinesFrame | undefined;
  /** For a release in which reading an expired field deletes it. */
  read?(server: Server, db: Database, key: Bytes, hash: HashValue, field: Bytes): Bytes | null;
  /** For a release whose digest covers expired fields, and marks those with a deadline. */
  digested?(hash: HashValue): TimedField[] | null;
  /** These three are null for a hash that is written as any other is. */
  rdbType(hash: HashValue): TypeName | null;
  serialize(hash: HashValue, compression: boolean): string | null;
  commands(key: Bytes, hash: HashValue): Effect[] | null;
  build(server: Server, parsed: ParsedTimedHash): HashValue;
  /** A master that loads a snapshot leaves out the fields that have expired. */
  readonly dropsOnLoad: boolean;
}

import type { Dialect } from '../acl/dialect';
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import type { AofFiles } from '../persistence/aof-files';
import type { PackedFormat, PackedSequence } from '../structures/packed';
import type { PackedList } from './packed-list';
import type { PackedSet } from './7.2/packed-set';
import type { Aof } from '../persistence/aof';
import type { AofRewriter } from '../persistence/aof-rewrite';
import type { Wordings } from '../protocol/errors';
import type { Run } from '../scripting/run';
import type { Api } from '../scripting/sandbox';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { Quicklist } from '../structures/quicklist';
import type { Database, DatabaseHost } from '../server/database';
import type { KeyTable, Keyspace, Ownership } from '../structures/key-table';
import type { FieldExpiry } from '../values/field-expiry';
import type { HashTable } from '../values/hash';
import type { SavedIdempotency } from '../persistence/formats/parse-stream';
import type { StreamStore } from '../values/stream';
import type { AnyValue } from '../values/types';
import type { SettingNames } from './settings';
import type { Options } from '../commands/arguments';
import type { ScanOptions } from '../commands/scan';
import type { Polygon } from '../overlays/geo-shape';
import type { Place } from '../overlays/geohash';
import type { Call } from '../server/call';
import type { SlowLog } from '../server/slow-log';
import type { Stream } from '../structures/stream';
import type { Awaited } from './8.6/awaited';

export type ClientFields = Record<string, string | number | undefined>;

export type InfoFields = Record<string, string | number>;
export type SectionChange = (fields: InfoFields, server: Server) => InfoFields;
/** By section. A new section starts without fields, and null removes one. */
export type InfoChanges = Readonly<Partial<Record<string, SectionChange | null>>>;

/** Code that a release has in place of 7.0's. Where it has none, the engine's own runs. */
export interface Parts {
  /** In place of the listpack, everywhere but in streams. */
  readonly packed?: PackedFormat;
  readonly Quicklist?: typeof Quicklist;
  /** With these, a small list or set is one bare block. */
  readonly packedList?: (machine: Machine, packed?: PackedSequence) => PackedList;
  readonly packedSet?: (machine: Machine, packed?: PackedSequence) => PackedSet;
  /** In place of the dict, and of the two that a database has. */
  readonly table?: <V>(machine: Machine, owns: Ownership<V>) => KeyTable<V>;
  readonly keyspace?: <V>(host: DatabaseHost, owns: Ownership<V>) => Keyspace<V>;
  /** `DEBUG HTSTATS`, of these tables taken together. */
  readonly tableStats?: (tables: readonly KeyTable<unknown>[], full: boolean) => string;
  readonly hashTable?: (machine: Machine, expected: number) => HashTable;
  /** With this, a hash's fields can have deadlines. */
  readonly fieldExpiry?: FieldExpiry;
  readonly Database?: typeof Database;
  /** `MEMORY USAGE` */
  readonly keyUsage?: (machine: Machine, value: AnyValue, samples: number) => number;
  /** Prints a double, in place of `%.17g`. */
  readonly formatDouble?: (value: number) => Bytes;

  /** The command table, made from 7.0's. */
  readonly commands?: (table: readonly Command[]) => Command[];
  /** Its own words for errors of the catalogue. */
  readonly errors?: Partial<Wordings>;
  /** Its ancestors' changes to `INFO`, and then its own. */
  readonly info?: readonly InfoChanges[];
  /** Its users' rules and refusals, made from 7.0's. */
  readonly acl?: (usual: Dialect) => Dialect;
  readonly settings?: SettingNames;
  /** The subcommands of `DEBUG` that it does not have yet. */
  readonly laterDebug?: ReadonlySet<string>;
  /** A line of `CLIENT LIST`, made from 7.0's. */
  readonly clientFields?: (fields: ClientFields, client: Client, server: Server) => ClientFields;
  /** The `redis` table of scripts, made from 7.0's. */
  readonly scriptApi?: (api: Api, server: Server, current: () => Run | null) => Api;
  /** Of the bytes that a value is saved as, how many `DEBUG OBJECT` leaves out. */
  readonly unmeasuredBytes?: (value: AnyValue) => number;
  readonly SlowLog?: typeof SlowLog;
  /** Whether text that C would read as a double is one here too, as a score, a bound of a range or a weight of `SORT`. */
  readonly readsAsNumber?: (text: Bytes, use: 'score' | 'bound' | 'weight') => boolean;
  /** More options, and options in place of 7.0's. */
  readonly scanOptions?: (call: Call, options: ScanOptions) => Options;
  readonly killFilters?: (call: Call, filters: Record<string, (client: Client) => boolean>) => Options;
  readonly readPolygon?: (call: Call, words: readonly Bytes[]) => Polygon & { centre: Place };
  readonly Awaited?: typeof Awaited;
  /** More fields of `XINFO STREAM`. */
  readonly streamFacts?: (server: Server, stream: Stream) => Record<string, number>;
  /** For a cluster node's RDB file: gives what goes before each of a database's keys in turn. */
  readonly slotRecords?: (db: Database) => (key: Bytes) => string;
  /** A stream's idempotent producers, to and from an RDB file. */
  readonly idempotency?: {
    save(store: StreamStore): SavedIdempotency | null;
    load(store: StreamStore, saved: SavedIdempotency): void;
  };
  readonly aofFiles?: (server: Server) => AofFiles;
  readonly aofRewriter?: (server: Server, aof: Aof) => AofRewriter;
}

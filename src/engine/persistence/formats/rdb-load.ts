/** Loads an RDB file into a server: all of it, or nothing. */
import { type Bytes, bytes } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import { ReplyError } from '../../protocol/error';
import type { Pause } from '../../server/call';
import { type Database, createDatabase } from '../../server/database';
import type { Server } from '../../server/server';
import { SharedInteger } from '../../values/string';
import type { AnyValue } from '../../values/types';
import { buildValue } from './build-value';
import { Cursor } from './cursor';
import { FileError, requireLoadable } from './fault';
import { replaceLibraries } from './libraries';
import type { ParsedValue } from './parse-value';
import { type KeyRecord, type RdbInfo, checkedRecords, parseHeader } from './rdb-records';

/** Of the file, between two reports of progress. */
export const PROGRESS_BYTES = 256 * 1024;

export interface LoadOptions {
  /** What becomes of keys past their deadline. Redis drops them at start-up, but keeps those of an AOF's base. */
  expired: 'drop' | 'keep';
}

/** What a file held of one module's. Redis would refuse it, and so hide all the other keys. */
export interface LeftOut {
  /** Keys of the module's type, and the first of them. With none, it was the module's own data. */
  keys: number;
  first: Bytes | null;
}

export interface Loaded extends RdbInfo {
  keys: number;
  /** Keys that were past their deadline by the server's clock, whether dropped or kept. */
  expired: number;
  /** Those that were dropped, if the file has a place in a replication stream. */
  dropped: { db: number; key: Bytes; field?: Bytes }[];
  /** Empty collections, which are skipped. */
  empty: number;
  libraries: number;
  /** By the name that the module saves under. */
  leftOut: Map<string, LeftOut>;
  /** Just past the checksum, which is where the commands of an AOF with a preamble begin. */
  end: number;
}

/**
 * Fills databases of its own, and only at the end puts their keys and the file's libraries in place of the
 * server's. If it throws a `FileError`, or is stopped by `return`, it frees them. The file is never written to.
 */
export function* loadRdb(
  server: Server,
  data: Uint8Array,
  options: LoadOptions,
): Generator<Pause, Loaded, void> {
  const { heap, cpu, profile } = server.machine;
  const cursor = new Cursor(data);
  cursor.readsDeadlines = profile.parts.fieldExpiry !== undefined;
  const info = parseHeader(cursor, profile.traits);
  const staging = new Staging(server, options, info);
  const sources: Bytes[] = [];
  let firstLibrary = 0;
  const usedBefore = heap.stored;
  let reported = 0;
  try {
    for (const [record, start] of checkedRecords(cursor, info, server.config.values.rdbchecksum)) {
      if (record.kind === 'key') server.machine.untraced(() => staging.add(record, start));
      else if (record.kind === 'module') staging.leaveOut(record.name, record.key);
      else if (record.kind === 'select') staging.select(record.db, start);
      else if (record.kind === 'resize')
        server.machine.untraced(() => staging.reserve(record.keys, record.expires));
      else if (record.kind === 'library' && sources.push(record.source) === 1) firstLibrary = start;
      cpu.charge((cursor.at - start) * COST.byte);
      requireLoadable(server, heap.stored - usedBefore, start);
      if (cursor.at - reported < PROGRESS_BYTES) continue;
      reported = cursor.at;
      yield { micros: 0, progress: reported / data.length };
    }
    try {
      yield* replaceLibraries(server, sources);
    } catch (thrown) {
      throw thrown instanceof ReplyError
        ? new FileError(firstLibrary, { code: 'library', reason: thrown.text })
        : thrown;
    }
    staging.commit();
    return {
      ...info,
      ...staging.counts,
      dropped: staging.dropped,
      leftOut: staging.leftOut,
      libraries: sources.length,
      end: cursor.at,
    };
  } finally {
    staging.release();
  }
}

/** `objectSetLRUOrLFU`, for a new value: whichever of the two the eviction policy has a use for. */
export function setRecency(
  { recency }: Server,
  value: AnyValue,
  idleSeconds: number | null,
  frequency: number | null,
): void {
  if (value instanceof SharedInteger) return;
  value.lru = recency.initial();
  if (recency.countsFrequency) value.lru = frequency === null ? value.lru : (value.lru & ~0xff) | frequency;
  else if (idleSeconds !== null)
    value.lru = (value.lru - idleSeconds - (idleSeconds > value.lru ? 1 : 0)) & 0xffffff;
}

class Staging {
  readonly counts = { keys: 0, expired: 0, empty: 0 };
  readonly dropped: Loaded['dropped'] = [];
  readonly leftOut: Loaded['leftOut'] = new Map();
  private readonly databases = new Map<number, Database>();
  private readonly now: number;
  private selected = 0;

  constructor(
    private readonly server: Server,
    private readonly options: LoadOptions,
    private readonly info: RdbInfo,
  ) {
    this.now = server.machine.date;
  }

  select(db: number, offset: number): void {
    const databases = this.server.databases.length;
    if (db >= databases) throw new FileError(offset, { code: 'database', db, databases });
    this.selected = db;
  }

  reserve(keys: number, expires: number): void {
    this.db.keys.resize(keys);
    this.db.expires.resize(expires);
  }

  leaveOut(module: string, key: Bytes | null): void {
    const { keys = 0, first = null } = this.leftOut.get(module) ?? {};
    this.leftOut.set(module, { keys: keys + Number(key !== null), first: first ?? key });
  }

  add({ key, value: parsed, deadline, idleSeconds, frequency, modules }: KeyRecord, offset: number): void {
    const { server, db, counts } = this;
    for (const module of modules) this.leaveOut(module, null);
    if (deadline !== null && deadline < this.now) {
      counts.expired++;
      const drops = this.options.expired === 'drop';
      if (drops && this.info.aux.has(bytes('repl-id'))) this.dropped.push({ db: db.id, key });
      if (drops) return;
    }
    if (db.keys.peek(key)) throw new FileError(offset, { code: 'duplicate', what: 'key', name: key }, key);
    const value = buildValue(server, this.withoutExpired(key, parsed));
    counts[value ? 'keys' : 'empty']++;
    if (!value) return;
    setRecency(server, value, idleSeconds, frequency);
    db.place(key, value, deadline !== null);
    db.fields?.enter(key, value);
    if (deadline !== null) db.setDeadline(key, deadline);
  }

  commit(): void {
    for (const db of this.server.databases) {
      if (db.keys.bucketCount > 0) db.flush();
      const staged = this.databases.get(db.id);
      if (!staged) continue;
      db.exchange(staged);
      this.server.events.replaced(db);
    }
  }

  release(): void {
    for (const db of this.databases.values()) db.release();
  }

  private withoutExpired(key: Bytes, parsed: ParsedValue): ParsedValue {
    const { server, options, info, now } = this;
    if (parsed.kind !== 'timedFields' || options.expired === 'keep') return parsed;
    if (!server.machine.profile.parts.fieldExpiry!.dropsOnLoad) return parsed;
    const fields = parsed.fields.filter(({ field, deadline }) => {
      const live = (deadline ?? now) >= now;
      if (!live && info.aux.has(bytes('repl-id'))) this.dropped.push({ db: this.selected, key, field });
      return live;
    });
    return { ...parsed, fields };
  }

  private get db(): Database {
    let db = this.databases.get(this.selected);
    if (!db) this.databases.set(this.selected, (db = createDatabase(this.server, this.selected)));
    return db;
  }
}

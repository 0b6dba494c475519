/** One pass over a whole file, which checks it and leaves marks from which `annotate` can start to read. */
import { type AofEnd, wholeEntries } from './aof-read';
import { Cursor } from './cursor';
import { type Fault, FileError } from './fault';
import { PROGRESS_BYTES } from './rdb-load';
import { type RdbInfo, checkedRecords, isRdb, parseHeader } from './rdb-records';

/** Marks lie about this many bytes apart. */
const MARK_BYTES = 4096;

/** The start of a record. An AOF's commands have no `db`. */
interface Mark {
  offset: number;
  db: number | null;
}

/** The start of one of a long collection's elements. */
interface Shortcut {
  offset: number;
  index: number;
}

export interface FileIndex {
  size: number;
  /** Of an RDB file or an AOF's preamble. */
  rdb: RdbInfo | null;
  /** Of an AOF that was read to its end. */
  aof: AofEnd | null;
  /** Where an AOF's commands begin. */
  commandsFrom: number | null;
  counts: { keys: number; expires: number; libraries: number; commands: number };
  /** The highest database that an RDB file selects, plus one. */
  databases: number;
  /** How far the parser came. */
  end: number;
  fault: Fault | null;
  marks: Mark[];
  /** By the offset of the collection's first element. */
  shortcuts: Map<number, Shortcut[]>;
}

class MarkingCursor extends Cursor {
  readonly shortcuts = new Map<number, Shortcut[]>();

  override repeat<T>(count: number, read: (index: number) => T): T[] {
    const first = this.at;
    let last = first;
    return super.repeat(count, (index) => {
      if (this.at - last >= MARK_BYTES) {
        if (last === first) this.shortcuts.set(first, []);
        this.shortcuts.get(first)!.push({ offset: (last = this.at), index });
      }
      return read(index);
    });
  }
}

/** Yields its progress, from 0 to 1. It needs no server, and reports a fault instead of throwing it. */
export function* indexFile(data: Uint8Array, format: 'rdb' | 'aof'): Generator<number, FileIndex, void> {
  const cursor = new MarkingCursor(data);
  const index: FileIndex = {
    size: data.length,
    rdb: null,
    aof: null,
    commandsFrom: null,
    counts: { keys: 0, expires: 0, libraries: 0, commands: 0 },
    databases: 1,
    end: 0,
    fault: null,
    marks: [],
    shortcuts: cursor.shortcuts,
  };
  let reported = 0;
  try {
    for (const mark of recordStarts(cursor, index, format)) {
      const last = index.marks.at(-1);
      if (!last || mark.offset - last.offset >= MARK_BYTES) index.marks.push(mark);
      if (mark.offset - reported >= PROGRESS_BYTES) yield (reported = mark.offset) / data.length;
    }
  } catch (thrown) {
    if (!(thrown instanceof FileError)) throw thrown;
    index.fault = thrown.fault;
  }
  index.end = cursor.at;
  return index;
}

function* recordStarts(cursor: Cursor, index: FileIndex, format: 'rdb' | 'aof'): Generator<Mark, void> {
  if (format === 'rdb' || isRdb(cursor.data)) yield* rdbStarts(cursor, index);
  if (format === 'rdb') return;
  index.commandsFrom = cursor.at;
  yield { offset: cursor.at, db: null };
  const entries = wholeEntries(cursor);
  let step = entries.next();
  for (; !step.done; step = entries.next()) {
    if (step.value.kind === 'command') index.counts.commands++;
    yield { offset: step.value.start, db: null };
  }
  index.aof = step.value;
}

function* rdbStarts(cursor: Cursor, index: FileIndex): Generator<Mark, void> {
  const { counts } = index;
  const seen = new Set<string>();
  let db = 0;
  yield { offset: 0, db };
  index.rdb = parseHeader(cursor);
  for (const [record, offset] of checkedRecords(cursor, index.rdb, true)) {
    yield { offset, db };
    if (record.kind === 'select') index.databases = Math.max(index.databases, (db = record.db) + 1);
    if (record.kind === 'library') counts.libraries++;
    if (record.kind !== 'key') continue;
    if (seen.add(`${db} ${record.key}`).size === counts.keys)
      throw cursor.error(offset, { code: 'duplicate', what: 'key', name: record.key });
    counts.keys++;
    if (record.deadline !== null) counts.expires++;
  }
}

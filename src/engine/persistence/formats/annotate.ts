/** What the bytes in one window of a file mean. The loader's own parser reads them, from the nearest mark. */
import { type Bytes, bytes } from '../../data/bytes';
import { parseEntry } from './aof-read';
import { Cursor, type Note } from './cursor';
import { FileError } from './fault';
import type { FileIndex } from './file-index';
import { parseHeader, parseRecord } from './rdb-records';
import type { FileRecord, Span } from './spans';

export const MAX_WINDOW = 16_384;
const PREVIEW_BYTES = 256;
/** A compressed string that is longer than this is not opened to show how it begins. */
const MAX_INFLATED = 1024 * 1024;

export interface Annotation {
  /** Those that overlap the window, so the first and the last may reach beyond it. */
  spans: Span[];
  records: FileRecord[];
}

/** Thrown to leave the parser in the middle of a long value. */
const PAST_WINDOW = Symbol('past the window');

class NotingCursor extends Cursor {
  readonly spans: Span[] = [];
  record: FileRecord = { start: 0, format: 'rdb', db: null, name: null };

  constructor(
    data: Uint8Array,
    private readonly index: FileIndex,
    private readonly from: number,
    private readonly to: number,
  ) {
    super(data);
  }

  override readonly note: Note = (start, end, role, whole, form) => {
    const clipped = typeof whole === 'string' && whole.length > PREVIEW_BYTES;
    const value = typeof whole === 'bigint' ? String(whole) : clipped ? whole.slice(0, PREVIEW_BYTES) : whole;
    if (role === 'key' || role === 'command') this.record.name = value === null ? null : bytes(String(value));
    if (end > Math.max(start, this.from) && start < this.to)
      this.spans.push({ start, end, role, form: form ?? null, value, clipped, record: this.record.start });
  };

  /** Reads the first element, which may be a command's name, and then only those near the window. */
  override repeat<T>(count: number, read: (index: number) => T): T[] {
    const shortcut = this.index.shortcuts.get(this.at)?.findLast(({ offset }) => offset <= this.from);
    for (let index = 0; index < count; index++) {
      if (index === 1 && shortcut) ({ offset: this.at, index } = shortcut);
      if (index > 0 && this.at >= this.to) throw PAST_WINDOW;
      read(index);
    }
    return [];
  }

  override text(start: number, end: number): Bytes {
    return super.text(start, Math.min(end, start + PREVIEW_BYTES + 1));
  }

  protected override unpack(packed: Uint8Array, size: number): Uint8Array | null {
    return size > MAX_INFLATED ? new Uint8Array() : super.unpack(packed, size);
  }
}

/** The window is cut to `MAX_WINDOW` bytes. In a damaged file, the spans stop where the parser did. */
export function annotate(data: Uint8Array, index: FileIndex, from: number, until: number): Annotation {
  const to = Math.min(until, from + MAX_WINDOW, index.end);
  const mark = index.marks.findLast(({ offset }) => offset <= from);
  if (!mark || from >= to) return { spans: [], records: [] };
  const cursor = new NotingCursor(data, index, from, to);
  const records: FileRecord[] = [];
  let { db } = mark;
  try {
    for (cursor.at = mark.offset; cursor.at < to;) {
      const start = cursor.at;
      const format = start >= (index.commandsFrom ?? Infinity) ? 'aof' : 'rdb';
      records.push((cursor.record = { start, format, db, name: null }));
      if (format === 'aof') parseEntry(cursor);
      else if (start === 0) parseHeader(cursor);
      else {
        const record = parseRecord(cursor, index.rdb!.version);
        if (record.kind === 'select') ({ db } = record);
      }
    }
  } catch (thrown) {
    if (thrown !== PAST_WINDOW && !(thrown instanceof FileError)) throw thrown;
  }
  const { spans } = cursor;
  const shown = new Set(spans.map((span) => span.record));
  return {
    spans,
    records: records
      .filter(({ start }) => shown.has(start))
      .map((record) => (record.format === 'rdb' && record.name !== null ? record : { ...record, db: null })),
  };
}

/** The commands of an append-only file (`loadSingleAppendOnlyFile`), in the protocol that clients speak. */
import { type Bytes, foldCase } from '../../data/bytes';
import { Cursor } from './cursor';
import { FileError, requireWithin } from './fault';
import type { Role } from './spans';

const CR = 0x0d;
const LF = 0x0a;
const HASH = 0x23;
const MAX_DIGITS = 15;

export type AofEntry = { start: number; end: number } & (
  | { kind: 'command'; args: Bytes[] }
  /** `date` is that of a `#TS:` line, in Unix milliseconds. */
  | { kind: 'annotation'; date: number | null }
);

export interface AofEnd {
  /** What the file ends in the middle of, as it may after a crash. */
  unfinished: 'command' | 'transaction' | null;
  /** Where to cut the file so that it is whole. */
  goodUpTo: number;
}

/**
 * The entries from an offset on: 0, or the end of the RDB preamble. A transaction is held back until its `EXEC`
 * has been read, so all that comes out can be run. Damage anywhere but at the very end throws a `FileError`.
 */
export function readAof(data: Uint8Array, from = 0): Generator<AofEntry, AofEnd, void> {
  return wholeEntries(new Cursor(data, from));
}

export function* wholeEntries(cursor: Cursor): Generator<AofEntry, AofEnd, void> {
  let goodUpTo = cursor.at;
  let held: AofEntry[] | null = null;
  while (cursor.left > 0) {
    const entry = parseWhole(cursor);
    if (!entry) return { unfinished: held ? 'transaction' : 'command', goodUpTo };
    const name = entry.kind === 'command' ? foldCase(entry.args[0]!) : null;
    if (name === 'multi') held ??= [];
    held?.push(entry);
    if (held && name !== 'exec' && name !== 'discard') continue;
    yield* held ?? [entry];
    held = null;
    goodUpTo = entry.end;
  }
  return { unfinished: held && 'transaction', goodUpTo };
}

function parseWhole(cursor: Cursor): AofEntry | null {
  try {
    return parseEntry(cursor);
  } catch (thrown) {
    if (thrown instanceof FileError && thrown.fault.code === 'truncated') return null;
    throw thrown;
  }
}

export function parseEntry(cursor: Cursor): AofEntry {
  const start = cursor.at;
  if (cursor.data[start] === HASH) {
    cursor.take((cursor.data.indexOf(LF, start) + 1 || Infinity) - start);
    const text = cursor.text(start, cursor.at);
    const seconds = /^#TS:(\d{1,12})\r?\n/.exec(text)?.[1];
    const date = seconds === undefined ? null : Number(seconds) * 1000;
    cursor.noted(start, date === null ? 'comment' : 'timestamp', date ?? text);
    return { kind: 'annotation', date, start, end: cursor.at };
  }
  const count = numberLine(cursor, '*', 'argumentCount');
  if (count === 0) throw cursor.error(start + 1, { code: 'aofSyntax', expected: 'number' });
  requireWithin('items', count, start);
  const args = cursor.repeat(count, (index) => {
    const from = cursor.take(numberLine(cursor, '$', 'argumentLength'));
    const text = cursor.text(from, cursor.at);
    lineEnd(cursor);
    return cursor.noted(from, index === 0 ? 'command' : 'argument', text);
  });
  return { kind: 'command', args, start, end: cursor.at };
}

function numberLine(cursor: Cursor, sign: '*' | '$', role: Role): number {
  const { data, at: start } = cursor;
  if (cursor.byte() !== sign.charCodeAt(0)) throw cursor.error(start, { code: 'aofSyntax', expected: sign });
  let value = 0;
  while (data[cursor.at]! >= 0x30 && data[cursor.at]! <= 0x39) value = value * 10 + cursor.byte() - 0x30;
  const digits = cursor.at - start - 1;
  if (digits > MAX_DIGITS || (digits === 0 && cursor.left > 0))
    throw cursor.error(start + 1, { code: 'aofSyntax', expected: 'number' });
  lineEnd(cursor);
  return cursor.noted(start, role, value);
}

function lineEnd(cursor: Cursor): void {
  const { at } = cursor;
  if (cursor.byte() !== CR || cursor.byte() !== LF)
    throw cursor.error(at, { code: 'aofSyntax', expected: 'CRLF' });
}

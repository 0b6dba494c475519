/** `SCAN`, `HSCAN`, `SSCAN` and `ZSCAN`. The cursor itself is in `structures/dict-scan.ts`. */
import type { Bytes } from '../data/bytes';
import { formatDouble } from '../data/double';
import { matchGlob } from '../data/glob';
import type { Call, Handlers } from '../server/call';
import type { Entry, KeyTable } from '../structures/key-table';
import { HashTable } from '../values/hash';
import { PackedPairs } from '../values/packed-pairs';
import { SetTable } from '../values/set';
import type { ValueOf } from '../values/types';
import { SkiplistSorted } from '../values/zset-skiplist';
import { error, long, readOptions, refuseIf, wordOf } from './arguments';

/** A name and, in a hash or sorted set, its value. It is empty for a field that has expired. */
type Row = readonly Bytes[];

interface Batch {
  cursor: number;
  rows: Row[];
}

export function matcher(pattern: Bytes): (text: Bytes) => boolean {
  return pattern === '*' ? () => true : (text) => matchGlob(pattern, text);
}

/** As `strtoul` reads it. Only its low bits can select a bucket. */
function readCursor(text: Bytes): number {
  const digits = /^(?:[+-]?\d+)?(?=\0|$)/.exec(text)?.[0];
  const value = digits === undefined ? null : BigInt(digits);
  if (value === null || value >= 2n ** 64n || value <= -(2n ** 64n)) throw error('invalid cursor');
  return Number(BigInt.asUintN(48, value));
}

export interface ScanOptions {
  count: number;
  matches: (text: Bytes) => boolean;
  type: string | null;
  /** How much of each row is wanted. */
  width: number;
}

function readScanOptions(call: Call, from: number): ScanOptions {
  const { args, server } = call;
  const options: ScanOptions = { count: 10, matches: () => true, type: null, width: 2 };
  readOptions(args, from, {
    count: (text) => refuseIf((options.count = long(text)) < 1),
    match: (pattern) => (options.matches = matcher(pattern)),
    type: from === 2 && ((name) => (options.type = wordOf(name))),
    ...server.machine.profile.parts.scanOptions?.(call, options),
  });
  return options;
}

/** `COUNT` is a hint: whole buckets are taken until there are that many, or until ten times as many were tried. */
function scanDict<V>(
  dict: KeyTable<V>,
  cursor: number,
  count: number,
  row: (entry: Entry<V>) => Row,
  width = 1,
): Batch {
  const rows: Row[] = [];
  let tries = count * width * 10;
  do cursor = dict.scan(cursor, (entry) => rows.push(row(entry)));
  while (cursor !== 0 && tries-- > 0 && rows.length < count);
  return { cursor, rows };
}

function scanValue(
  { server }: Call,
  value: ValueOf['hash' | 'set' | 'zset'],
  cursor: number,
  count: number,
): Batch {
  const { store } = value;
  if (store instanceof HashTable)
    return scanDict(
      store.dict,
      cursor,
      count,
      ({ key, value }) => (store.shows(value) ? [key, value.text] : []),
      2,
    );
  if (store instanceof SetTable) return scanDict(store.dict, cursor, count, (entry) => [entry.key]);
  if (store instanceof SkiplistSorted) {
    return scanDict(store.dict, cursor, count, (entry) => [entry.key, formatDouble(entry.value.score)], 2);
  }
  server.machine.trace?.step(value, 'scan.whole', { count: value.length, encoding: value.encoding });
  if (value.type === 'set') return { cursor: 0, rows: value.store.members().map((member) => [member]) };
  return { cursor: 0, rows: store instanceof PackedPairs ? store.rows() : [] };
}

function answer({ reply }: Call, { cursor, rows }: Batch, keep: (name: Bytes) => boolean, width = 1): void {
  reply.array(2);
  reply.bulk(String(cursor));
  reply.bulks(rows.flatMap((row) => (row.length > 0 && keep(row[0]!) ? row.slice(0, width) : [])));
}

function scanKey(call: Call, type: 'hash' | 'set' | 'zset'): void {
  const cursor = readCursor(call.args[2]!);
  const value = call.db.read(call.args[1]!, type);
  if (!value) return answer(call, { cursor: 0, rows: [] }, () => true);
  const { count, matches, width } = readScanOptions(call, 3);
  answer(call, scanValue(call, value, cursor, count), matches, width);
}

export const scanCommands: Handlers = {
  // Filters come after the scan, so a batch may be empty though the cursor is not 0.
  scan: (call) => {
    const { args, db } = call;
    const cursor = readCursor(args[1]!);
    const { count, matches, type } = readScanOptions(call, 2);
    const ofType = (key: Bytes): boolean => type === null || (db.lookup(key, false)?.type ?? 'none') === type;
    const batch = scanDict(db.keys, cursor, count, (entry) => [entry.key]);
    answer(call, batch, (key) => matches(key) && ofType(key) && !db.expireIfNeeded(key));
  },
  hscan: (call) => scanKey(call, 'hash'),
  sscan: (call) => scanKey(call, 'set'),
  zscan: (call) => scanKey(call, 'zset'),
};

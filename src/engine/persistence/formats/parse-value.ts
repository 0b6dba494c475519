/** A value's bytes in an RDB file, as plain data. `check-value.ts` then asks whether the parts agree. */
import type { Bytes } from '../../data/bytes';
import { parseDouble } from '../../data/double';
import type { Scored } from '../../structures/range';
import type { Field } from '../../values/hash';
import type { Cursor } from './cursor';
import { moduleName } from './module-data';
import { type Packed, readIntset, readListpack, readZiplist, readZipmap, unpackTexts } from './packed-blocks';
import { type ParsedStream, parseStream } from './parse-stream';
import { type ParsedTimedHash, parseTimedHash } from './parse-timed-hash';
import { PACKED_NODE, PLAIN_NODE, TYPE, TYPE_NAMES, type TypeName } from './rdb-codes';

/** Each older form is brought to the nearest one that Redis 7.0 has. */
export type ParsedValue =
  | { kind: 'string'; text: Bytes }
  | { kind: 'items'; texts: Bytes[] }
  /** `listpack` is the block that they came in, if they did. */
  | { kind: 'members'; texts: Bytes[]; listpack?: Uint8Array }
  | { kind: 'fields'; fields: Field[] }
  | { kind: 'scored'; elements: Scored[] }
  | { kind: 'intset' | 'packedHash' | 'packedSorted'; packed: Packed }
  /** Text is a plain node's one item. */
  | { kind: 'nodes'; nodes: (Packed | Bytes)[] }
  | ParsedTimedHash
  | ParsedStream;

const ITEMS = ['item'] as const;
const FIELDS = ['field', 'value'] as const;
const SCORED = ['member', 'score'] as const;

/** Reads a type byte. A type that Redis 7.0 without modules has no place for is refused by name. */
export function parseType(cursor: Cursor): ReadableType {
  const start = cursor.at;
  const type = cursor.byte();
  const name = TYPE_NAMES.get(type);
  if (name === undefined || (cursor.valkey && type > TYPE.previewHashExpiry))
    throw cursor.error(start, { code: 'unknownType', type });
  cursor.noted(start, 'type', name);
  const ofModule = name === 'module' || name === 'previewModule';
  if (!ofModule && (cursor.readsDeadlines || !name.endsWith('Expiry'))) return name;
  cursor.key = cursor.string('key');
  if (ofModule) throw cursor.error(start, { code: 'module', name: moduleName(cursor) });
  throw cursor.error(start, { code: 'unsupported', feature: 'hashFieldExpiry' });
}

type ReadableType = Exclude<TypeName, 'module' | 'previewModule'>;

export function parseValue(cursor: Cursor, type: ReadableType): ParsedValue {
  switch (type) {
    case 'string':
      return { kind: 'string', text: cursor.string('value') };
    case 'list':
      return { kind: 'items', texts: cursor.list(() => cursor.string('item')) };
    case 'listZiplist':
      return { kind: 'items', texts: unpackTexts(readZiplist(cursor, ITEMS).data) };
    case 'quicklistZiplists':
      return { kind: 'nodes', nodes: cursor.list(() => readZiplist(cursor, ITEMS)) };
    case 'quicklist':
      return { kind: 'nodes', nodes: cursor.list(() => listNode(cursor)) };
    case 'set':
      return { kind: 'members', texts: cursor.list(() => cursor.string('member')) };
    case 'setListpack': {
      const { data, count } = readListpack(cursor, ['member']);
      return { kind: 'members', texts: count > 0 ? unpackTexts(data) : [], listpack: data };
    }
    case 'setIntset':
      return { kind: 'intset', packed: readIntset(cursor) };
    case 'hash':
      return {
        kind: 'fields',
        fields: cursor.list((): Field => [cursor.string('field'), cursor.string('value')]),
      };
    case 'hashZipmap':
      return { kind: 'fields', fields: inPairs(readZipmap(cursor)) };
    case 'hashZiplist':
      return { kind: 'packedHash', packed: readZiplist(cursor, FIELDS) };
    case 'hashListpack':
      return { kind: 'packedHash', packed: readListpack(cursor, FIELDS) };
    case 'previewHashExpiry':
    case 'previewHashListpackExpiry':
    case 'hashExpiry':
    case 'hashListpackExpiry':
      return parseTimedHash(cursor, type);
    case 'zset':
    case 'zsetText': {
      const score = type === 'zset' ? binaryScore : textScore;
      return {
        kind: 'scored',
        elements: cursor.list(() => ({ member: cursor.string('member'), score: score(cursor) })),
      };
    }
    case 'zsetZiplist':
      return { kind: 'packedSorted', packed: readZiplist(cursor, SCORED) };
    case 'zsetListpack':
      return { kind: 'packedSorted', packed: readListpack(cursor, SCORED) };
    case 'stream1':
      return parseStream(cursor, 1);
    case 'stream2':
      return parseStream(cursor, 2);
    case 'stream3':
      return parseStream(cursor, 3);
    case 'stream4':
      return parseStream(cursor, 4);
  }
}

export function inPairs(texts: readonly Bytes[]): Field[] {
  const pairs: Field[] = [];
  for (let at = 0; at < texts.length; at += 2) pairs.push([texts[at]!, texts[at + 1]!]);
  return pairs;
}

/** Of a sorted set's listpack. A score that is no number is `NaN`. */
export function unpackScored(data: Uint8Array): Scored[] {
  return inScoredPairs(unpackTexts(data));
}

export function inScoredPairs(texts: readonly Bytes[]): Scored[] {
  return inPairs(texts).map(([member, text]) => ({ member, score: parseDouble(text) ?? NaN }));
}

function listNode(cursor: Cursor): Packed | Bytes {
  const start = cursor.at;
  const container = cursor.number('container');
  if (container === PACKED_NODE) return readListpack(cursor, ITEMS);
  if (container === PLAIN_NODE) return cursor.string('item');
  throw cursor.corrupt(start, 'quicklist');
}

function binaryScore(cursor: Cursor): number {
  const start = cursor.take(8);
  return cursor.noted(start, 'score', cursor.view.getFloat64(start, true));
}

/** A length and that many characters, but the three longest lengths stand for these. */
const SPECIAL_SCORES = [NaN, Infinity, -Infinity];

function textScore(cursor: Cursor): number {
  const start = cursor.at;
  const length = cursor.byte();
  const score = SPECIAL_SCORES[length - 253] ?? parseDouble(cursor.text(cursor.take(length), cursor.at));
  return cursor.noted(start, 'score', score ?? NaN);
}

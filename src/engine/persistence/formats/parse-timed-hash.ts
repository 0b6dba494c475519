/** A hash whose fields have deadlines, as Redis 7.4 and Valkey 9 write it. */
import { type Int64, parseInt64, toInt64 } from '../../data/integer';
import type { TimedField } from '../../values/field-expiry';
import type { Cursor } from './cursor';
import { readListpack, unpackTexts } from './packed-blocks';
import type { TypeName } from './rdb-codes';

export interface ParsedTimedHash {
  kind: 'timedFields';
  fields: TimedField[];
  /** They came in a listpack, in order of time. */
  inOrder: boolean;
}

/** Redis keeps a field's deadline in 48 bits. */
const LATEST = 2 ** 48 - 1;

export function parseTimedHash(cursor: Cursor, type: Extract<TypeName, `${string}Expiry`>): ParsedTimedHash {
  const inOrder = type.includes('Listpack');
  if (cursor.valkey) return { kind: 'timedFields', inOrder, fields: cursor.list(() => valkeyField(cursor)) };
  // The previews have no earliest time in front, and so no offsets from it.
  const earliest = type.startsWith('preview') ? 1 : cursor.integer('expireAt', 8);
  const fields = inOrder ? triples(cursor) : cursor.list(() => redisField(cursor, earliest));
  return { kind: 'timedFields', inOrder, fields };
}

function valkeyField(cursor: Cursor): TimedField {
  const [field, text] = [cursor.string('field'), cursor.string('value')];
  const deadline = cursor.integer('fieldExpiry', 8);
  if (deadline < -1) throw cursor.corrupt(cursor.at - 8, 'deadline');
  return { field, text, deadline: deadline === -1 ? null : deadline };
}

function redisField(cursor: Cursor, earliest: Int64): TimedField {
  const start = cursor.at;
  const offset = cursor.number('fieldExpiry');
  const deadline = offset === 0 ? null : BigInt(earliest) + BigInt(offset) - 1n;
  if (deadline !== null && (deadline < 1 || deadline > LATEST)) throw cursor.corrupt(start, 'deadline');
  return {
    field: cursor.string('field'),
    text: cursor.string('value'),
    deadline: deadline === null ? null : toInt64(deadline),
  };
}

function triples(cursor: Cursor): TimedField[] {
  const start = cursor.at;
  const { data, count } = readListpack(cursor, ['field', 'value', 'fieldExpiry']);
  const texts = count > 0 ? unpackTexts(data) : [];
  let previous: Int64 = 0;
  return cursor.repeat(count / 3, (index) => {
    const time = parseInt64(texts[3 * index + 2]!);
    if (time === null || time > LATEST || (time || Infinity) < previous)
      throw cursor.corrupt(start, 'deadline');
    previous = time || Infinity;
    return { field: texts[3 * index]!, text: texts[3 * index + 1]!, deadline: time || null };
  });
}

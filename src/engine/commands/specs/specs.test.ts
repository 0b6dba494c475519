import { expect, test } from 'vitest';
import { bytes } from '../../data/bytes';
import { COMMAND_SPECS, keysOf } from '.';

test.each([
  ['zrange', 'key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]'],
  ['hset', 'key field value [field value ...]'],
  ['zunion', 'numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE SUM|MIN|MAX] [WITHSCORES]'],
  ['sort_ro', 'key [BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC|DESC] [ALPHA]'],
  ['dbsize', ''],
])('the hint for %s', (name, hint) => {
  expect(COMMAND_SPECS.get(name)!.syntax).toBe(hint);
});

test.each([
  ['mset a 1 b 2', ['a', 'b']],
  ['zunionstore out 2 a b WEIGHTS 1 2', ['out', 'a', 'b']],
  ['object ENCODING k', ['k']],
  ['object constructor k', []],
  ['zunion 99999999999999999999 a', []],
  ['ssubscribe channel', []],
])('the keys of %s', (line, keys) => {
  const args = line.split(' ').map(bytes);
  expect(keysOf(COMMAND_SPECS.get(args[0]!)!, args)).toEqual(keys);
});

test('a command without its arguments has no keys', () => {
  for (const spec of COMMAND_SPECS.values()) expect(keysOf(spec, [bytes(spec.name)])).toEqual([]);
});

import { expect, test } from 'vitest';
import { encodeUtf8 } from '../../engine/data/bytes';
import { complete } from './complete';
import { hint } from './hint';

const KEYS = ['pet:1', 'pet:2', 'my key', '用户'].map(encodeUtf8);
const tab = (text) => complete(text, (prefix) => KEYS.filter((key) => key.startsWith(prefix)));

test.each([
  ['HGET', 0, ['HGET', 'HGETALL']],
  ['zcar', 0, ['zcard']],
  ['5 incrbyf', 2, ['incrbyfloat']],
  ['OBJECT E', 7, ['ENCODING']],
  ['OBJECT ENCODING p', 16, ['pet:1', 'pet:2']],
  ['GET "my k', 4, ['"my key"']],
  ['GET 用', 4, ['用户']],
  ['GET pet:1 ', 10, []],
  ['MSET a 1 m', 9, ['"my key"']],
  ['MSET a m', 7, []],
  ['SET k v EX 10 N', 14, ['NX']],
  ['zrange z 0 -1 w', 14, ['withscores']],
  ['CONFIG SET set-max', 11, ['set-max-intset-entries']],
  ['CONFIG SET hz h', 14, []],
  ['DEBUG HT', 6, ['HTSTATS', 'HTSTATS-KEY']],
  ['DEBUG OBJECT m', 13, ['"my key"']],
  [':w', 0, [':wait']],
  [':literal o', 9, ['on', 'off']],
  [':db 1 HGETA', 6, ['HGETALL']],
  ['HELP @ha', 5, ['@hash']],
])('Tab after %j', (text, from, candidates) => expect(tab(text)).toEqual({ from, candidates }));

test('at most 50 candidates', () => expect(tab('').candidates).toHaveLength(50));

test.each([
  ['get', 'key'],
  ['HSET h ', 'field value [field value ...]'],
  ['HSET h a 1 b', '[field value ...]'],
  ['3 INCRBY n', 'increment'],
  ['GET a', ''],
  ['DEBUG POPULATE 10', '[prefix [size]]'],
  ['object encoding ', 'key'],
  [':wait ', 'duration'],
  [':literal on', ''],
  ['GET "a', ''],
  ['nonsense', ''],
  ['', ''],
])('the hint after %j', (text, rest) => expect(hint(text)).toBe(rest));

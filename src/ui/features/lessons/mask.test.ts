import { expect, test } from 'vitest';
import { finderOf } from './mask';

test.each([
  ['2', 'would lose 2.', true],
  ['2', '断电会丢2条', true],
  ['2', '128 B, 2.5 s, 1,2', false],
  ['lock', 'Exact TTL takes Lock', true],
  ['lock', 'a block', false],
  ['丢失', '写入将会丢失', true],
  ['{a}.*', 'key {a}.*', true],
  ['a.c', 'abc', false],
])('masking “%s” covers “%s”: %s', (words, label, covered) => {
  expect(finderOf([words]).test(label)).toBe(covered);
});

import { expect, it } from 'vitest';
import { badgesAt } from './badges';

it.each([
  ['AB', false, 'AB', ''],
  ['ABCDEFG', false, 'A', 'BCDEFG'],
  ['ABC', true, 'ABC', ''],
  ['ABCD', true, 'A', 'BCD'],
])('with %s at a line (by hand: %s), names %s and counts the rest', (names, byHand, named, counted) => {
  const workers = names.split('').map((name) => ({ name, line: 2, backgroundLines: [] }));
  const { shown, more } = badgesAt({ workers, byHand }, 2);
  expect([shown.map(({ name }) => name).join(''), more.join('')]).toEqual([named, counted]);
});

import { expect, test } from 'vitest';
import { bytes } from './bytes';
import { matchGlob } from './glob';

// Pattern, text, and whether they match with case and without.
const CASES: [string, string, boolean, boolean][] = [
  ['h?llo', 'hello', true, true],
  ['h*llo', 'hllo', true, true],
  ['*ab', 'aab', true, true],
  ['a**', 'a', true, true],
  ['a*?', 'a', false, false],
  ['a', 'ab', false, false],
  ['H*', 'hello', false, true],
  ['\xc4', '\xe4', false, false],
  ['', '', true, true],
  ['*', '', false, false],
  ['\\*', '*', true, true],
  ['\\*', 'a', false, false],
  ['a\\', 'a\\', true, true],
  ['[^e]', 'E', true, false],
  ['[z-a]', 'm', true, true],
  ['[A-C]', 'b', false, true],
  ['[Z-a]', '_', true, false],
  ['[\\]]', ']', true, true],
  ['[\\A]', 'a', false, false],
  ['[a-]', '^', true, true],
  ['[a-]', '-', false, false],
  ['[]', ']', false, false],
  ['[', '[', false, false],
  ['[^', 'x', true, true],
  ['[ab', 'b', true, true],
];

test.each(CASES)('%j against %j', (pattern, text, exact, folded) => {
  expect(matchGlob(bytes(pattern), bytes(text))).toBe(exact);
  expect(matchGlob(bytes(pattern), bytes(text), true)).toBe(folded);
});

test('many stars cause neither blow-up nor deep recursion', () => {
  expect(matchGlob(bytes('a*'.repeat(50_000) + 'b'), bytes('a'.repeat(100_000)))).toBe(false);
});

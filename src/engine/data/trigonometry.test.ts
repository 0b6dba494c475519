import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asin, cos, sin } from './trigonometry';

test.each([
  ['sin', sin, Math.sin, -7, 7],
  ['cos', cos, Math.cos, -7, 7],
  ['asin', asin, Math.asin, 0, 1],
])('%s is within the last digit of the host’s', (_, ours, theirs, min, max) => {
  const spread = fc.nat(1e9).map((n) => min + ((max - min) * n) / 1e9);
  fc.assert(
    fc.property(fc.oneof(spread, fc.double({ min, max, noNaN: true })), (x) => {
      expect(Math.abs(ours(x) - theirs(x))).toBeLessThanOrEqual(Math.abs(theirs(x)) * Number.EPSILON);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('results are the nearest double, even beside a zero', () => {
  expect([sin(Math.PI), cos(Math.PI / 2)]).toEqual([1.2246467991473532e-16, 6.123233995736766e-17]);
  expect([asin(1), asin(1.5), cos(Infinity)]).toEqual([Math.PI / 2, NaN, NaN]);
});

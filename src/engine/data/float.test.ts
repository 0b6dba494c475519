import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFloatExactly } from './float';

/** Exact: a double's text has at most 1074 decimal places. */
function toNumber({ significand, exponent }) {
  if (exponent === Infinity) return Infinity;
  return Number(`${(significand << BigInt(exponent + 1074)) * 5n ** 1074n}e-1074`);
}

test('at 53 bits, decimal text rounds as JavaScript rounds it', () => {
  const power = fc.oneof(fc.integer({ min: -345, max: 310 }), fc.integer({ min: -345, max: -320 }));
  fc.assert(
    fc.property(fc.bigInt(1n, 10n ** 20n), power, (digits, exponent) => {
      const text = `${digits}e${exponent}`;
      const { value, outOfRange } = parseFloatExactly(text, { bits: 53, maxExponent: 1024 })!;
      expect(toNumber(value)).toBe(Number(text));
      expect(outOfRange).toBe([0, Infinity].includes(Number(text)));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

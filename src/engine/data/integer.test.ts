import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytes } from './bytes';
import { addInt64, INT64_MAX, INT64_MIN, parseInt64, toInt64 } from './integer';

test.each([
  ['0', 0],
  ['-12', -12],
  ['9007199254740991', 9007199254740991],
  ['9007199254740992', 9007199254740992n],
  ['-9007199254740993', -9007199254740993n],
  ['9223372036854775807', INT64_MAX],
  ['-9223372036854775808', INT64_MIN],
])('reads %s', (text, value) => {
  expect(parseInt64(bytes(text))).toBe(value);
});

test.each([
  '',
  '-',
  '-0',
  '+1',
  '01',
  ' 1',
  '1 ',
  '1\0',
  '1.0',
  '1e3',
  '0x1',
  '9223372036854775808',
  '-9223372036854775809',
  '1'.repeat(20),
])('refuses %j', (text) => {
  expect(parseInt64(bytes(text))).toBeNull();
});

test('a sum is a number whenever it can be, and null on overflow', () => {
  expect(addInt64(Number.MAX_SAFE_INTEGER, 2)).toBe(9007199254740993n);
  expect(addInt64(9007199254740992n, -1)).toBe(Number.MAX_SAFE_INTEGER);
  expect(addInt64(INT64_MAX, INT64_MIN)).toBe(-1);
  expect(addInt64(INT64_MAX, 1)).toBeNull();
  expect(addInt64(INT64_MIN, -1)).toBeNull();
});

test('every 64-bit integer reads back from its text', () => {
  fc.assert(
    fc.property(fc.bigInt(INT64_MIN, INT64_MAX), fc.bigInt(0n, 63n), (wide, shift) => {
      expect(parseInt64(bytes(`${wide >> shift}`))).toBe(toInt64(wide >> shift));
    }),
    { seed: 1 },
  );
});

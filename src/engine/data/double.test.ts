import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytes } from './bytes';
import { formatDouble, parseDouble, parseRangeDouble } from './double';

test.each([
  ['0.1', '0.10000000000000001'],
  ['3.14', '3.1400000000000001'],
  ['-1234.5', '-1234.5'],
  ['123456789.125', '123456789.125'],
  ['-0', '-0'],
  ['+Infinity', 'inf'],
  ['-INF', '-inf'],
  ['1e16', '10000000000000000'],
  ['1e17', '1e+17'],
  ['1e21', '1e+21'],
  ['0.0001', '0.0001'],
  ['0.00001', '1.0000000000000001e-05'],
  ['5e-324', '4.9406564584124654e-324'],
  ['1.7976931348623157e308', '1.7976931348623157e+308'],
  ['0x1.8p1', '3'],
  ['0x1.1p-1075', '4.9406564584124654e-324'],
  // Ties go to the even digit in printing, and to the even bit in reading.
  ['1000000000000000.25', '1000000000000000.2'],
  ['1000000000000000.75', '1000000000000000.8'],
  ['0x1p-25', '2.9802322387695312e-08'],
  ['0x1.00000000000008p0', '1'],
  ['0x1.00000000000018p0', '1.0000000000000004'],
  [`0x1.00000000000008${'0'.repeat(40)}1p0`, '1.0000000000000002'],
])('the score %s prints as %s', (text, printed) => {
  expect(formatDouble(parseDouble(bytes(text))!)).toBe(printed);
});

test.each(['nan', '1 ', ' ', '.', '1e', '0x', '0x1p', '0b1', '1_0', 'infinit', '\xa01', '--1'])(
  '%j is no number',
  (text) => {
    expect(parseDouble(bytes(text))).toBeNull();
    expect(parseRangeDouble(bytes(text))).toBeNull();
  },
);

test.each([
  ['', 0],
  [' \t1.5', 1.5],
  ['2\0x', 2],
  ['1e309', Infinity],
  ['-0x1p1024', -Infinity],
  ['-1e-400', -0],
  ['0x1p-1075', 0],
  ['0x1p99999999999999999999', Infinity],
])('%j is no score, but bounds a range', (text, value) => {
  expect(parseDouble(bytes(text))).toBeNull();
  expect(parseRangeDouble(bytes(text))).toBe(value);
});

test('every double reads back from its text', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true }), (value) => {
      expect(parseDouble(formatDouble(value))).toBe(value);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

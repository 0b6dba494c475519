import { expect, test } from 'vitest';
import { bytes } from './bytes';
import { addLongDouble, formatLongDouble, isFiniteLongDouble, parseLongDouble } from './long-double';

const add = (a, b, bits) => addLongDouble(parseLongDouble(a, bits)!, parseLongDouble(b, bits)!, bits);

test.each([
  ['1000', '0.1', '1000.1'],
  ['10.5', '0.1', '10.6'],
  ['0.1', '0.2', '0.3'],
  ['5.0e3', '2.0e2', '5200'],
  ['-1.5', '0x.8', '-1'],
  ['0', '-1e-20', '0'],
  ['0', '1e-4965', '0'],
  ['0', '1e40', '1' + '0'.repeat(40)],
  ['0', '0x1p-18', '0.00000381469726562'],
  ['0', '0x3p-18', '0.00001144409179688'],
])('on arm64, %s + %s = %s', (a, b, sum) => {
  expect(formatLongDouble(add(a, b, 113))).toBe(sum);
});

test.each([
  ['1000', '0.1', '1000.09999999999999998'],
  ['10.5', '0.1', '10.6'],
  ['18446744073709551616', '1', '18446744073709551616'],
  ['18446744073709551616', '3', '18446744073709551620'],
])('on x86-64, %s + %s = %s', (a, b, sum) => {
  expect(formatLongDouble(add(a, b, 64))).toBe(sum);
});

test.each([
  '',
  ' 1',
  '1 ',
  '1\0',
  'nan',
  '1e4933',
  '1e-4966',
  '1e999999999999',
  '1e-999999999999',
  '0x1p16384',
])('refuses %j', (text) => {
  expect(parseLongDouble(bytes(text), 113)).toBeNull();
});

test('the smallest subnormal number depends on the width', () => {
  expect(parseLongDouble(bytes('0x1p-16445'), 64)).not.toBeNull();
  expect(parseLongDouble(bytes('0x1p-16446'), 64)).toBeNull();
  expect(parseLongDouble(bytes('0x1p-16494'), 113)).not.toBeNull();
  expect(parseLongDouble(bytes('0x1p-16495'), 113)).toBeNull();
});

test('the text must be shorter than 5 KB', () => {
  expect(parseLongDouble(bytes('0'.repeat(5119)), 64)).not.toBeNull();
  expect(parseLongDouble(bytes('0'.repeat(5120)), 64)).toBeNull();
});

test.each([
  ['1e4932', '1e4932', 'inf'],
  ['1', '-inf', '-inf'],
  ['inf', 'inf', 'inf'],
  ['inf', '-inf', 'nan'],
])('%s + %s is not finite', (a, b, sum) => {
  expect(isFiniteLongDouble(add(a, b, 64))).toBe(false);
  expect(formatLongDouble(add(a, b, 64))).toBe(sum);
});

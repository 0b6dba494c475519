import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compress, decompress } from './lzf';

const data = (text) => new TextEncoder().encode(text);
const hex = (text) => Uint8Array.from(Buffer.from(text, 'hex'));

test.each([
  ['a'.repeat(21), '016161e00a00'],
  ['a'.repeat(600), '016161e0ff00e0ff00e03b00016161'],
  ['hello world, hello world, hello redis', '0d68656c6c6f20776f726c642c2068e0090c047265646973'],
  [
    '0123456789abcdefghijklmnopqrstuvwxyzABCD'.repeat(2),
    '1f303132333435363738396162636465666768696a6b6c6d6e6f70717273747576087778797a4142434430e01c27014344',
  ],
  [
    Array.from({ length: 12 }, (_, i) => `user:${i},`).join(''),
    '07757365723a302c7540060031800600328006003380060034800600358006003680060037800600388006003980060031c04601312c',
  ],
])('gives the bytes of real DUMP payload %#, whatever came before', (text, packed) => {
  expect(compress(data(text), text.length - 4)).toEqual(hex(packed));
  expect(compress(data(text), text.length - 4)).toEqual(hex(packed));
  expect(decompress(hex(packed), text.length)).toEqual(data(text));
});

test('gives up where Redis does, though the result would fit', () => {
  expect(compress(data('a'.repeat(21)), 9)).toBeNull();
  expect(compress(data('a'.repeat(21)), 10)).toHaveLength(6);
  expect(compress(data('abc'), 4)).toBeNull();
  expect(compress(data('abc'), 5)).toEqual(hex('02616263'));
  expect(compress(data(''), 5)).toBeNull();
});

test.each([
  ['a cut literal', '026162', 3],
  ['a cut copy', '0061e00a', 20],
  ['a copy from before the start', '00612001', 4],
  ['too much output', '016161e00a00', 20],
  ['too little output', '016161e00a00', 22],
  ['an impossible length', '0061', 2 ** 40],
])('refuses %s', (_, packed, length) => {
  expect(decompress(hex(packed), length)).toBeNull();
});

test('decompressing undoes compressing', () => {
  const inputs = fc
    .constantFrom(1, 3, 255)
    .chain((max) => fc.uint8Array({ max, minLength: 1, maxLength: 10_000, size: 'max' }));
  fc.assert(
    fc.property(inputs, (input) => {
      expect(Buffer.compare(decompress(compress(input, 20_000)!, input.length)!, input)).toBe(0);
    }),
    { seed: 1, numRuns: 50 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cut, cutEnd, textWidth } from './measure';

const columns = (count) => textWidth('x'.repeat(count), 'code');

test('a Chinese character is a full em wide', () => {
  expect(textWidth('张三', 'code')).toBe(24);
  expect(textWidth('ab', 'code')).toBeCloseTo(14.4);
});

test('a name keeps its end, and a number its start', () => {
  expect(cut('user:1001', columns(9), 'code')).toBe('user:1001');
  expect(cut('user:1001', columns(5), 'code')).toBe('…1001');
  expect(cut('session:of:user:1001', columns(11), 'code')).toBe('sess…r:1001');
  expect(cut('already shortened…', columns(8), 'code')).toBe('already…');
  expect(cutEnd('61234.5', columns(6), 'code')).toBe('61234…');
});

test('cut text fits its width and splits no character', () => {
  const property = fc.property(
    fc.string({ unit: 'grapheme' }),
    fc.integer({ min: 8, max: 200 }),
    (text, width) => {
      for (const shown of [cut(text, width, 'code'), cutEnd(text, width, 'code')]) {
        expect(textWidth(shown, 'code')).toBeLessThanOrEqual(width + 0.02);
        expect(shown.isWellFormed()).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

import { expect, it } from 'vitest';
import { formatClock, formatSize, roughDuration } from './format';

it('shows the clock in tenths, and hours once there are any', () => {
  expect([0, 59_999_999, 61_200_000, 3_600_000_000].map(formatClock)).toEqual([
    '00:00.0',
    '00:59.9',
    '01:01.2',
    '1:00:00.0',
  ]);
});

it('shows small sizes to the byte', () => {
  expect([56, 9999, 10_240, 5 * 2 ** 20].map(formatSize)).toEqual(['56 B', '9,999 B', '10.0 KiB', '5.0 MiB']);
});

it('never rounds a living key’s time down to nothing', () => {
  expect(roughDuration(1)).toEqual({ amount: 1, unit: 's' });
  expect(roughDuration(119_000)).toEqual({ amount: 119, unit: 's' });
  expect(roughDuration(86_400_000)).toEqual({ amount: 24, unit: 'h' });
});

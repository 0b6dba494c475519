/** Holds a time in a test to those of real servers. */
import { expect } from 'vitest';

const TICK_MS = 100;

/** Milliseconds, within a tenth or a tick of what was recorded. */
export function expectNear(actual: number, least: number, most = least): void {
  expect(actual).toBeGreaterThanOrEqual(least - Math.max(TICK_MS, least / 10));
  expect(actual).toBeLessThanOrEqual(most + Math.max(TICK_MS, most / 10));
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** Of several runs, in seconds: the median is near the real one, and every run near the real range. */
export function expectSpread(
  times: readonly number[],
  [least, middle, most]: readonly [number, number, number],
): void {
  expectNear(median(times) * 1000, middle * 1000);
  for (const time of times) expectNear(time * 1000, least * 1000, most * 1000);
}

/** In microseconds, largest first. */
const UNITS = new Map([
  ['d', 86_400_000_000],
  ['h', 3_600_000_000],
  ['m', 60_000_000],
  ['s', 1_000_000],
  ['ms', 1000],
  ['us', 1],
]);

/** `5s`, `1.5 h` or `250ms`, in whole microseconds. */
export function parseDuration(text: string): number | null {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?|\.\d+) ?([a-z]+)$/.exec(text.toLowerCase()) ?? [];
  const size = UNITS.get(unit);
  return size === undefined ? null : Math.round(Number(amount) * size);
}

/** Exact, in the largest unit that needs no fraction. */
export function formatDuration(micros: number): string {
  const [unit, size] = [...UNITS].find(([, size]) => micros % size === 0)!;
  return micros === 0 ? '0s' : `${micros / size}${unit}`;
}

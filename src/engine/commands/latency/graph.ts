/** `LATENCY GRAPH`: a column for each spike, with its age written downwards under it. */
import type { Spikes } from '../../server/latency';

const COLUMNS = 80;
const ROWS = 4;
/** How full the top cell of a column is. */
const TOPS = '_o#';
const AGES = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;

function age(seconds: number): string {
  const [unit, length] = AGES.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / length)}${unit}`;
}

function block(columns: string[]): string {
  const height = Math.max(...columns.map(({ length }) => length));
  return Array.from(
    { length: height },
    (_, row) => `${columns.map((cells) => cells[row] ?? ' ').join('')}\n`,
  ).join('');
}

export function graphOf(event: string, { samples, worst }: Spikes, now: number): string {
  const low = Math.min(...samples.map(({ ms }) => ms));
  const high = Math.max(...samples.map(({ ms }) => ms));
  const levels = ROWS * TOPS.length;
  const columns = samples.map(({ time, ms }) => {
    const level = Math.min(levels - 1, Math.floor(((ms - low) * levels) / (high - low || 1)));
    const bar = TOPS[level % TOPS.length]! + '|'.repeat(Math.floor(level / TOPS.length));
    return `${bar.padStart(ROWS)} ${age(now - time)}`;
  });
  const blocks = [columns.slice(0, COLUMNS), columns.slice(COLUMNS)].filter(({ length }) => length > 0);
  const title = `${event} - high ${high} ms, low ${low} ms (all time high ${worst} ms)`;
  return `${title}\n${'-'.repeat(COLUMNS)}\n${blocks.map(block).join('\n')}`;
}

import type { WorkerFrame } from '../../../../world/labs/api';
import type { Rect, Tone } from '../../../kit/drawing/shapes';
import type { Sheet } from './sheet';

const TONES = { redis: 'structure', database: 'visited', work: 'new', wait: 'vote' } as const;

/** A worker has the colour of what it is in the middle of. */
export function toneOf({ state, kind, begun }: WorkerFrame): Tone {
  if (state === 'crashed') return 'removed';
  if (state === 'paused') return 'muted';
  return begun && kind ? TONES[kind] : 'plain';
}

export function nameOf({ name, state }: WorkerFrame): string {
  return state === 'crashed' ? `✕ ${name}` : state === 'paused' ? `‖ ${name}` : name;
}

/** A row for each, of equal height. */
export function rowsOf(
  count: number,
  { y, height }: Pick<Rect, 'y' | 'height'>,
): { middles: number[]; pitch: number } {
  const pitch = height / Math.max(1, count);
  return { pitch, middles: Array.from({ length: count }, (_, row) => y + (row + 0.5) * pitch) };
}

export function drawWorker(
  sheet: Sheet,
  worker: WorkerFrame,
  rect: Rect,
  tone = toneOf(worker),
  words = nameOf(worker),
): void {
  sheet.chip(`worker ${worker.name}`, rect, tone, words, 'strong');
}

/** How Play paces itself: it dwells on each key beat, follows its messages slowly, and hurries through the wait. */
import type { Beat } from '../../world/api';
import { type EventBeat, keyBeats, settles } from './plot';

/** Real milliseconds in which a short caption is read. */
export const DWELL_MS = 2400;

/** Until so many microseconds after a key beat, this many virtual seconds pass in a real one. */
const RAMP = [
  { until: 20_000, pace: 0.03 },
  { until: 100_000, pace: 0.3 },
  { until: 400_000, pace: 1 },
];
/** Longer than the presets' timers, after which a story that has not gone on is no longer hurried. */
const HURRY = { until: 15_000_000, pace: 3 };
/** A wait whose end is known takes at most about so many real seconds. */
const LONGEST_WAIT = 3;

export interface Move {
  /** The key beat that the player has come to last, and the next if it is known. */
  last: EventBeat | undefined;
  next: EventBeat | undefined;
  pace: number;
}

/** `end` is set if the player is going through a stretch that has already been run. */
export function moveFrom(
  { behind, ahead }: Record<'behind' | 'ahead', Beat[]>,
  at: number,
  end?: number,
): Move {
  const keys = keyBeats([...behind, ...ahead]);
  const passed = new Set(behind);
  const index = keys.findLastIndex((key) => passed.has(key));
  const [last, next] = [keys[index], keys[index + 1]];
  const since = at - (last?.at ?? -Infinity);
  const slow = RAMP.find(({ until }) => since < until);
  if (slow) return { last, next, pace: slow.pace };
  if (end !== undefined) {
    const gap = Math.min(end, next?.at ?? end) - (last?.at ?? 0);
    return { last, next, pace: Math.max(HURRY.pace, Math.ceil(gap / 1e6 / LONGEST_WAIT)) };
  }
  return { last, next, pace: last && !settles(last.event) && since < HURRY.until ? HURRY.pace : 1 };
}

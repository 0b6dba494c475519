/** Which steps are filmed, and for how long each is shown. */
import type { Beat } from '../../../../world/api';
import { isFault, keyBeats } from '../../../state/plot';

/** In one film or zip. */
export const MOST_STEPS = 100;
/** With no fault to begin at, so many events or lines are offered. */
const RECENT = 12;
const HOLD_MS = { least: 1800, most: 8000, glance: 1000, letter: 40, ideograph: 140 };

export interface Range {
  from: number;
  to: number;
  keysOnly: boolean;
}

export function wholeRange(count: number): Range {
  return { from: 0, to: Math.min(count, MOST_STEPS) - 1, keysOnly: false };
}

/** The story of the fault that the player is in, or is coming to. Without one, what led up to the player's time. */
export function beatRange(beats: Beat[], time: number): { range: Range; keys: Set<Beat> } {
  const story = keyBeats(beats);
  const keys = new Set<Beat>(story.length > 0 ? story : beats);
  const faults = story.filter(({ event }) => isFault(event));
  const fault = faults.findLast(({ at }) => at <= time) ?? faults[0];
  if (!fault) {
    const here = beats.findLastIndex(({ at }) => at <= time);
    const from = Math.max(0, here + 1 - RECENT);
    return { range: { from, to: Math.min(beats.length, from + RECENT) - 1, keysOnly: false }, keys };
  }
  // Faults with nothing between them make one story.
  const isQuiet = (index: number): boolean => story[index] !== undefined && faults.includes(story[index]);
  let [first, last] = [story.indexOf(fault), story.indexOf(fault)];
  while (isQuiet(first - 1)) first--;
  while (isQuiet(last + 1)) last++;
  while (last + 1 < story.length && !isQuiet(last + 1)) last++;
  return {
    range: { from: beats.indexOf(story[first]!), to: beats.indexOf(story[last]!), keysOnly: true },
    keys,
  };
}

/** One more take follows the others, and a range that reached their end takes it in. */
export function endingWith<T>(takes: T[], range: Range, last: T): { takes: T[]; range: Range } {
  const reached = range.to === takes.length - 1;
  return { takes: [...takes, last], range: reached ? { ...range, to: takes.length } : range };
}

/** The two ends are always taken. */
export function chosen<T extends { key: boolean }>(takes: T[], { from, to, keysOnly }: Range): T[] {
  return takes
    .slice(from, to + 1)
    .filter(({ key }, index) => !keysOnly || key || index === 0 || index === to - from);
}

/** Long enough to read the caption. */
export function holdMs(caption: string): number {
  const { least, most, glance, letter, ideograph } = HOLD_MS;
  const ideographs = caption.match(/\p{Script=Han}/gu)?.length ?? 0;
  const reading = ideographs * ideograph + (caption.length - ideographs) * letter;
  return Math.min(most, Math.max(least, glance + reading));
}

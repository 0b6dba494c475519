/** Which questions a round of practice asks. `random` is as `Math.random`. */
import { type Asked, INTERVIEW, isMiss } from '../kept/attempts';
import type { Progress } from '../kept/record';

export const ROUND = 10;

function shuffled<T>(items: T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, lot: random() }))
    .toSorted((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
}

/** The longest waiting first. An imported file may name lessons that this release does not have. */
export function missed({ attempts }: Progress, shipped: string[]): Asked[] {
  return attempts.filter((it) => isMiss(it) && shipped.includes(it.lesson)).toSorted((a, b) => a.at - b.at);
}

export function drawMissed(progress: Progress, shipped: string[], random: () => number): Asked[] {
  return shuffled(missed(progress, shipped).slice(0, ROUND), random);
}

/** Lessons that were begun come before the others, and questions that were answered well come last. */
export function drawInterview(
  { lessons, attempts }: Progress,
  shipped: string[],
  random: () => number,
): Asked[] {
  const begun = new Set(lessons.map(({ id }) => id));
  const known = new Set(
    attempts.flatMap((it) => (it.question === INTERVIEW && !isMiss(it) ? it.lesson : [])),
  );
  const turn = (id: string): number => (known.has(id) ? 2 : begun.has(id) ? 0 : 1);
  const chosen = shuffled(shipped, random).toSorted((a, b) => turn(a) - turn(b));
  return shuffled(chosen.slice(0, ROUND), random).map((lesson) => ({ lesson, question: INTERVIEW }));
}

/** A walk over many elements is told by its first few stops, and then by its last, which stands for the rest. */
import type { WalkProgress } from './steps/walk';

export const TRACED_STOPS = 4;

export function progressAt(taken: number): WalkProgress {
  return { taken, covers: Math.max(1, taken - TRACED_STOPS) };
}

export function tellWalk<T>(stops: readonly T[], tell: (stop: T, progress: WalkProgress) => void): void {
  stops.slice(0, TRACED_STOPS).forEach((stop, index) => tell(stop, progressAt(index + 1)));
  if (stops.length > TRACED_STOPS) tell(stops.at(-1)!, progressAt(stops.length));
}

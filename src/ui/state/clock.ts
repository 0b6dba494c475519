import type { Hold } from './storage/place';
import { useRun } from './store';

/** Virtual seconds to one real second. At the slowest, a message takes two seconds over a 20 ms link. */
export const PACES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10];

/** A clock that already holds keeps its reason. */
export function holdClock(reason: Hold): void {
  if (useRun.getState().hold === null) useRun.setState({ hold: reason });
}

export function runClock(): void {
  useRun.setState({ hold: null, hit: null });
}

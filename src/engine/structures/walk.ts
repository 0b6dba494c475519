/** A walk over many elements is told by its first few stops, and then by its last, which stands for the rest. */

export const TRACED_STOPS = 4;

export function tellWalk<T>(stops: readonly T[], tell: (stop: T, taken: number) => void): void {
  stops.slice(0, TRACED_STOPS).forEach((stop, index) => tell(stop, index + 1));
  if (stops.length > TRACED_STOPS) tell(stops.at(-1)!, stops.length);
}

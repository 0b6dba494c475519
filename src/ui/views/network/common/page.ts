/** The stretch of time that the sequence diagram shows. It holds still until the player leaves it, and then turns. */

export interface Page {
  from: number;
  span: number;
}

/** In microseconds. */
export const SPANS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 120].map((seconds) => seconds * 1e6);

/** A running clock takes at least this long to cross a page. */
const REAL_MICROS_PER_PAGE = 5e6;

const LATELY = 16e6;

export function spanWhileRunning(span: number, pace: number): number {
  return SPANS.find((other) => other >= Math.max(span, pace * REAL_MICROS_PER_PAGE)) ?? span;
}

export function pageFor(at: number, span: number, old: Page | null): Page {
  if (old?.span === span && at >= old.from && at <= old.from + 0.92 * span) return old;
  const backwards = old !== null && (at < old.from || old.span !== span);
  const tick = span / 10;
  return { from: Math.max(0, Math.floor(at / tick) - (backwards ? 6 : 3)) * tick, span };
}

/** A page that looks back from `at` over the events of the last seconds. Null if there were none. */
export function pageOfLately(at: number, times: number[], least: number): Page | null {
  const first = times.find((time) => at - time <= LATELY);
  if (first === undefined) return null;
  const span = SPANS.find((other) => other >= least && 0.8 * other >= at - first) ?? least;
  const tick = span / 10;
  return { from: Math.max(0, Math.ceil(at / tick) - 9) * tick, span };
}

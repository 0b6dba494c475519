/** An axis of time that gives room to what happens, and skips the waits in between. */
import { clamp } from '../../../kit/drawing/shapes';

/** A longer wait than this is skipped. */
const IDLE = 250_000;
const SKIP_WIDTH = 64;
/** Between two moments: at least a little, and otherwise by the time between them. */
const STEP = { least: 7, most: 44, perMicro: 0.0016 };

/** Something that needs room. One with a `lane` has a label of `width` there. */
export interface Claim {
  at: number;
  lane?: string;
  width?: number;
}

export interface Knot {
  at: number;
  x: number;
  /** Whether the time since the knot before is skipped. */
  skipped: boolean;
}

/** A knot for each claim, which must be in order of time. No label reaches the one before it in its lane. */
export function knotsOf(claims: Claim[]): Knot[] {
  const ends = new Map<string | undefined, number>();
  let last: Knot | undefined;
  return claims.map(({ at, lane, width = 0 }) => {
    const gap = last ? at - last.at : 0;
    const step =
      gap > IDLE ? SKIP_WIDTH : clamp(gap * STEP.perMicro, lane === undefined ? 0 : STEP.least, STEP.most);
    const x = Math.max((last?.x ?? 0) + step, lane === undefined ? 0 : (ends.get(lane) ?? 0) + width / 2);
    if (lane !== undefined) ends.set(lane, x + width / 2);
    return (last = { at, x, skipped: gap > IDLE });
  });
}

function between(knots: Knot[], from: 'at' | 'x', to: 'at' | 'x', value: number): number {
  const index = knots.findLastIndex((knot) => knot[from] <= value);
  const [a, b] = [knots[Math.max(0, index)]!, knots[index + 1]];
  if (index < 0 || !b) return a[to];
  return a[to] + ((b[to] - a[to]) * (value - a[from])) / (b[from] - a[from]);
}

export const xAt = (knots: Knot[], time: number): number => between(knots, 'at', 'x', time);

export const timeAt = (knots: Knot[], x: number): number => between(knots, 'x', 'at', x);

export function isSkipped(knots: Knot[], time: number): boolean {
  const next = knots.find(({ at }) => at >= time);
  return !next || (next.skipped && next.at > time);
}

/** Chooses the scale, and with it the layout, that shows a structure largest on the stage. */
import { clamp, type Drawing, type Item, type Rect, type Room, type Size, type Squeeze } from './shapes';

export type Layout = (room: Room) => Drawing;

export interface Camera {
  x: number;
  y: number;
  scale: number;
}

export interface Fit {
  drawing: Drawing;
  camera: Camera;
  /** Which of the stage's attempts this is. */
  attempt: number;
  squeeze: Squeeze;
}

/** In pixels. */
export interface Stage extends Size {
  /** No text is drawn smaller than this. */
  leastText?: number;
}

const MARGIN = { x: 14, y: 6 };
/** Keeps the main text at 11 px. What does not fit then is reached by panning. */
const SMALLEST = 0.92;
/** In a drawing's units. */
export const SMALLEST_FONT = 11;

/** Bytes wrap into rows only up to this multiple of the base scale: one row reads better than two larger ones. */
const LARGEST_WRAPPED = 1.2;
/** Once a command is over, the picture zooms back in only if it gains this much. */
const WORTH_ZOOMING = 1.25;
/** And it goes back to the centre only if it lies this share of the stage away. */
const WORTH_CENTRING = 0.05;

interface Attempt {
  scale: number;
  squeeze: Squeeze;
  mayWrap: boolean;
}

/** Best first. A larger stage starts to squeeze at a larger scale, so that its text is larger too. */
function attempts(stage: Stage): Attempt[] {
  const growth = Math.max(1, Math.min(stage.width / 860, stage.height / 300));
  // Crowded pictures grow more slowly than the stage, and spend the rest on longer labels.
  const base = growth ** 0.6;
  const larger = [2.8, 2.5, 2.25, 2].filter((factor) => base * factor <= 1.8 * growth);
  const floor = Math.max(SMALLEST, (stage.leastText ?? 0) / SMALLEST_FONT);
  const at = (squeeze: Squeeze, factors: number[]): Attempt[] =>
    [...new Set(factors.map((factor) => Math.max(floor, base * factor)))].map((scale) => ({
      scale,
      squeeze,
      mayWrap: scale <= Math.max(floor, base * LARGEST_WRAPPED),
    }));
  return [
    ...at(0, [...larger, 1.8, 1.6, 1.45, 1.3, 1.2, 1.1, 1]),
    ...at(1, [1, 0.96]),
    ...at(2, [1.1, 1, 0.92]),
    ...at(3, [1, 0.92, 0.8, 0.65, 0]),
  ];
}

const URGENCY = ['removed', 'current', 'new', 'visited'] as const;

/** The item that the step is about. */
export function focusOf(drawing: Drawing): Item | undefined {
  return URGENCY.map((mark) => drawing.items.findLast((item) => item.mark === mark)).find(Boolean);
}

/** The least movement of the camera that brings `target` into view. */
export function reveal(camera: Camera, target: Rect, stage: Size): Camera {
  const { scale } = camera;
  const along = (offset: number, start: number, length: number, room: number): number => {
    const margin = clamp((room - length * scale) / 2, 0, 60);
    return clamp(offset, margin - start * scale, room - margin - (start + length) * scale);
  };
  return {
    scale,
    x: along(camera.x, target.x, target.width, stage.width),
    y: along(camera.y, target.y, target.height, stage.height),
  };
}

/** Fits `layout` into `inner` at the best attempt from `first` on that is no larger than `largest`. */
function choose(
  layout: Layout,
  choices: Attempt[],
  inner: Size,
  first: number,
  largest: number,
): Omit<Fit, 'camera'> {
  const drawings: Drawing[] = [];
  const draw = (attempt: number): Drawing => {
    const { scale, squeeze } = choices[attempt]!;
    return (drawings[attempt] ??= layout({
      width: inner.width / scale,
      height: inner.height / scale,
      squeeze,
    }));
  };
  const fits = (attempt: number): boolean => {
    const { scale, mayWrap } = choices[attempt]!;
    const { width, height, wrapped } = draw(attempt);
    return width * scale <= inner.width + 1 && height * scale <= inner.height + 1 && (mayWrap || !wrapped);
  };
  // If a squeeze fails at its smallest scale, its larger ones need not be laid out.
  const smallest = (squeeze: Squeeze): number =>
    choices.findLastIndex((choice) => choice.squeeze === squeeze);
  const found = choices.findIndex(
    ({ scale, squeeze }, at) => at >= first && scale <= largest && fits(smallest(squeeze)) && fits(at),
  );
  const attempt = found < 0 ? choices.length - 1 : found;
  return { drawing: draw(attempt), attempt, squeeze: choices[attempt]!.squeeze };
}

/**
 * `previous` is the fit of the step before. Given one, the picture moves only as it grows: to stay in the
 * middle, or on the stage. It never zooms in or follows a shrinking picture in the middle of a command.
 */
export function fit(layout: Layout, stage: Stage, previous?: Fit): Fit {
  const inner = { width: stage.width - 2 * MARGIN.x, height: stage.height - 2 * MARGIN.y };
  const choices = attempts(stage);
  const chosen = choose(layout, choices, inner, previous?.attempt ?? 0, previous?.camera.scale ?? Infinity);
  const { drawing } = chosen;
  const { scale } = choices[chosen.attempt]!;
  const spare = { x: inner.width - drawing.width * scale, y: inner.height - drawing.height * scale };
  const centre = { x: MARGIN.x + Math.max(0, spare.x) / 2, y: MARGIN.y + Math.max(0, spare.y) * 0.4 };
  const held = previous?.camera.scale === scale ? previous.camera : centre;
  const start = { x: Math.min(held.x, centre.x), y: held.y };
  const focus = focusOf(drawing);
  const wanted = focus ? reveal({ ...start, scale }, focus, stage) : start;
  const settle = (axis: 'x' | 'y'): number =>
    spare[axis] >= 0
      ? clamp(start[axis], MARGIN[axis], MARGIN[axis] + spare[axis])
      : clamp(wanted[axis], MARGIN[axis] + spare[axis], MARGIN[axis]);
  return { ...chosen, camera: { x: settle('x'), y: settle('y'), scale } };
}

/** The best fit, unless following on from `previous` is nearly as good: then the picture holds still. */
export function refit(layout: Layout, stage: Stage, previous: Fit): Fit {
  const [best, held] = [fit(layout, stage), fit(layout, stage, previous)];
  const worthIt = best.squeeze < held.squeeze || best.camera.scale >= held.camera.scale * WORTH_ZOOMING;
  if (worthIt) return best;
  const { camera } = fit(layout, stage, { ...held, camera: { ...held.camera, x: Infinity } });
  return camera.x - held.camera.x > stage.width * WORTH_CENTRING &&
    held.drawing.width * camera.scale < stage.width
    ? { ...held, camera }
    : held;
}

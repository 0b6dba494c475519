/** A partition, drawn as a wall wherever the cells of two sides meet. */
import type { Point, Rect, Size } from '../../../kit/drawing/shapes';
import type { Cell } from './arrange';
import type { Sides } from './cast';
import { type Note, placeNote } from './notes';

const TOOTH = { length: 11, depth: 3.5 };
const NEAR = 0.01;

export type Wall = [from: Point, to: Point];

/** Where `a` ends and `b` begins, along one axis. */
function border(a: Rect, b: Rect, upright: boolean): Wall[] {
  const [across, breadth, along, length] = upright
    ? (['x', 'width', 'y', 'height'] as const)
    : (['y', 'height', 'x', 'width'] as const);
  const [from, to] = [Math.max(a[along], b[along]), Math.min(a[along] + a[length], b[along] + b[length])];
  if (Math.abs(a[across] + a[breadth] - b[across]) > NEAR || to - from < NEAR) return [];
  const point = (at: number): Point => (upright ? [b[across], at] : [at, b[across]]);
  return [[point(from), point(to)]];
}

export function wallsOf(cells: Cell[], { of, count }: Sides): Wall[] {
  if (count < 2) return [];
  const sided = cells.filter(({ site }) => of.has(site));
  return sided.flatMap((a) =>
    sided
      .filter((b) => of.get(a.site) !== of.get(b.site))
      .flatMap((b) => [...border(a, b, true), ...border(a, b, false)]),
  );
}

/** The room that a wall's teeth take. */
export function boundsOfWall([[ax, ay], [bx, by]]: Wall): Rect {
  const { depth } = TOOTH;
  return { x: ax - depth, y: ay - depth, width: bx - ax + 2 * depth, height: by - ay + 2 * depth };
}

/** Says once what the walls are, beside the first that has room. */
export function nameWalls(says: string, walls: Wall[], taken: Rect[], room: Size): Note | null {
  for (const [from, to] of walls) {
    const note = placeNote(says, [from, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], to], taken, room);
    if (note) return { ...note, words: { ...note.words, tone: 'bad' } };
  }
  return null;
}

export function zigzag([[ax, ay], [bx, by]]: Wall): string {
  const length = Math.hypot(bx - ax, by - ay);
  const teeth = Math.max(2, Math.round(length / TOOTH.length));
  const corners = Array.from({ length: teeth }, (_, index) => {
    const [t, out] = [(index + 0.5) / teeth, (index % 2 ? TOOTH.depth : -TOOTH.depth) / length];
    return `L${ax + (bx - ax) * t + (ay - by) * out} ${ay + (by - ay) * t + (bx - ax) * out}`;
  });
  return `M${ax} ${ay}${corners.join('')}L${bx} ${by}`;
}

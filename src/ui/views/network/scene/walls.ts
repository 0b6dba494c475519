/** A partition, drawn as a wall wherever the cells of two sides meet. */
import type { Point, Rect } from '../../../kit/drawing/shapes';
import type { Cell } from './arrange';
import type { Sides } from './cast';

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

export function zigzag([[ax, ay], [bx, by]]: Wall): string {
  const length = Math.hypot(bx - ax, by - ay);
  const teeth = Math.max(2, Math.round(length / TOOTH.length));
  const corners = Array.from({ length: teeth }, (_, index) => {
    const [t, out] = [(index + 0.5) / teeth, (index % 2 ? TOOTH.depth : -TOOTH.depth) / length];
    return `L${ax + (bx - ax) * t + (ay - by) * out} ${ay + (by - ay) * t + (bx - ax) * out}`;
  });
  return `M${ax} ${ay}${corners.join('')}L${bx} ${by}`;
}

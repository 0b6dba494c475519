/** The way from one node to another: straight if nothing is in between, and otherwise the gentlest clear arc. */
import type { Point, Rect } from '../drawing/shapes';

/** A quadratic curve from the edge of one box to the edge of the other. */
export type Route = [from: Point, control: Point, to: Point];

const BENDS = [0, 40, 70, 100, 140, 190];
const SAMPLES = 48;
const CLEARANCE = 4;

function centreOf({ x, y, width, height }: Rect): Point {
  return [x + width / 2, y + height / 2];
}

function mix([ax, ay]: Point, [bx, by]: Point, t: number): Point {
  return [ax + (bx - ax) * t, ay + (by - ay) * t];
}

export function along([from, control, to]: Route, t: number): Point {
  return mix(mix(from, control, t), mix(control, to, t), t);
}

/** In degrees. */
export function headingAt([from, control, to]: Route, t: number): number {
  const [[ax, ay], [bx, by]] = [mix(from, control, t), mix(control, to, t)];
  return (Math.atan2(by - ay, bx - ax) * 180) / Math.PI;
}

export function pathOf([from, control, to]: Route): string {
  return `M${from.join(' ')}Q${control.join(' ')} ${to.join(' ')}`;
}

function holds({ x, y, width, height }: Rect, [px, py]: Point, margin: number): boolean {
  return px > x - margin && px < x + width + margin && py > y - margin && py < y + height + margin;
}

/** Where the curve leaves the box that it starts in. */
function exit(route: Route, box: Rect): number {
  let [inside, outside] = [0, 1];
  for (let halvings = 0; halvings < 10; halvings++) {
    const t = (inside + outside) / 2;
    if (holds(box, along(route, t), 2)) inside = t;
    else outside = t;
  }
  return outside;
}

function trimmed(route: Route, from: Rect, to: Rect): Route {
  const [a, control, b] = route;
  const [start, end] = [exit(route, from), 1 - exit([b, control, a], to)];
  return [along(route, start), mix(mix(a, control, start), mix(control, b, start), end), along(route, end)];
}

/** Arcs bend towards `middle`, where there is room. The way back is the same curve. */
export function routeBetween(from: Rect, to: Rect, boxes: Rect[], middle: Point): Route {
  if (from.x > to.x || (from.x === to.x && from.y > to.y)) {
    const [a, control, b] = routeBetween(to, from, boxes, middle);
    return [b, control, a];
  }
  const [a, b] = [centreOf(from), centreOf(to)];
  const [x, y] = mix(a, b, 0.5);
  const length = Math.hypot(b[0] - a[0], b[1] - a[1]) || 1;
  const [acrossX, acrossY] = [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
  const side = (middle[0] - x) * acrossX + (middle[1] - y) * acrossY < 0 ? -1 : 1;
  const others = boxes.filter((box) => box !== from && box !== to);
  const collisions = (route: Route): number =>
    Array.from({ length: SAMPLES }, (_, step) => along(route, step / SAMPLES)).filter((point) =>
      others.some((box) => holds(box, point, CLEARANCE)),
    ).length;
  let best: Route = [a, [x, y], b];
  let fewest = Infinity;
  for (const bend of BENDS) {
    const route: Route = [a, [x + acrossX * side * bend, y + acrossY * side * bend], b];
    const count = collisions(route);
    if (count < fewest) [best, fewest] = [route, count];
    if (count === 0) break;
  }
  return trimmed(best, from, to);
}

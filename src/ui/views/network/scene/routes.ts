/** The way from one node to another: straight if nothing is in between, and otherwise the gentlest clear arc. */
import type { Point, Rect, Size } from '../../../kit/drawing/shapes';

/** A quadratic curve from the edge of one box to the edge of the other. */
export type Route = [from: Point, control: Point, to: Point];

const BENDS = [0, ...[20, 40, 60, 80, 110, 150].flatMap((bend) => [bend, -bend])];
/** How much bending it is worth, to take one of the samples out of a box. */
const BEND_PER_COLLISION = 40;
const SAMPLES = 48;
const CLEARANCE = 4;
const ARCH = 15;
export const SPINE = 12;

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

/** A curve stays within the bounds of its three points. */
function mayMeet(route: Route, { x, y, width, height }: Rect): boolean {
  const overlaps = (axis: 0 | 1, from: number, length: number): boolean =>
    route.some((point) => point[axis] > from - CLEARANCE) &&
    route.some((point) => point[axis] < from + length + CLEARANCE);
  return overlaps(0, x, width) && overlaps(1, y, height);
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

/** From top to top, over whatever stands between the two in their row. */
function over(from: Rect, to: Rect): Route {
  const [a, b] = [from.x + from.width * 0.75, to.x + to.width * 0.25];
  return [
    [a, from.y - 1],
    [(a + b) / 2, from.y - 2 * ARCH],
    [b, to.y - 1],
  ];
}

/** Down the left edge, which leaves the room under a node to its words. */
function down(from: Rect, to: Rect): Route {
  const x = from.x + (from.width > from.height ? SPINE : from.width / 2);
  const [top, bottom] = [from.y + from.height + 2, to.y - 2];
  return [
    [x, top],
    [x, (top + bottom) / 2],
    [x, bottom],
  ];
}

/** The way back is the same curve. */
export function routeBetween(from: Rect, to: Rect, boxes: Rect[], room: Size): Route {
  if (from.x > to.x || (from.x === to.x && from.y > to.y)) {
    const [a, control, b] = routeBetween(to, from, boxes, room);
    return [b, control, a];
  }
  const between = (axis: 'x' | 'y', across: 'x' | 'y'): boolean =>
    boxes.some((box) => box[across] === from[across] && box[axis] > from[axis] && box[axis] < to[axis]);
  if (from.y === to.y && between('x', 'y')) return over(from, to);
  if (from.x === to.x && !between('y', 'x')) return down(from, to);
  const [a, b] = [centreOf(from), centreOf(to)];
  const [x, y] = mix(a, b, 0.5);
  const length = Math.hypot(b[0] - a[0], b[1] - a[1]) || 1;
  const bent = (bend: number): Route => [
    a,
    [x + (bend * (a[1] - b[1])) / length, y + (bend * (b[0] - a[0])) / length],
    b,
  ];
  const others = boxes.filter((box) => box !== from && box !== to);
  const stage = { x: 0, y: 0, ...room };
  let best = { bend: 0, cost: Infinity };
  for (const bend of BENDS) {
    const route = bent(bend);
    const near = others.filter((box) => mayMeet(route, box));
    let cost = Math.abs(bend) / BEND_PER_COLLISION;
    for (let step = 0; step < SAMPLES && cost < best.cost; step++) {
      const point = along(route, step / SAMPLES);
      if (!holds(stage, point, 0)) cost += SAMPLES;
      else if (near.some((box) => holds(box, point, CLEARANCE))) cost++;
    }
    if (cost < best.cost) best = { bend, cost };
    if (cost === 0) break;
  }
  return trimmed(bent(best.bend), from, to);
}

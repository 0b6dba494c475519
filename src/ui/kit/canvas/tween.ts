/** The pictures between two drawings. Links are redrawn from their points, so they stay attached. */
import { interpolateArray, interpolateNumber } from 'd3-interpolate';
import type { Item, Link, Rect } from '../drawing/shapes';

export type Fading<T> = T & { opacity?: number; leaving?: boolean };

export interface Picture {
  items: Fading<Item>[];
  links: Fading<Link>[];
}

function betweenRects<T extends Rect>(from: Rect, to: T, t: number): T {
  const at = (key: keyof Rect): number => interpolateNumber(from[key], to[key])(t);
  return { ...to, x: at('x'), y: at('y'), width: at('width'), height: at('height') };
}

function betweenItems(from: Item, to: Item, t: number): Item {
  const sameSize = from.width === to.width && from.height === to.height;
  if (sameSize && from.x === to.x && from.y === to.y) return to;
  const moved = betweenRects(from, to, t);
  if (sameSize || from.cells.length !== to.cells.length) return moved;
  return {
    ...moved,
    cells: to.cells.map((cell, index) => betweenRects(from.cells[index]!, cell, t)),
    labels: to.labels.map((label, index) => {
      const { x, y } = from.labels[index] ?? label;
      return { ...label, x: interpolateNumber(x, label.x)(t), y: interpolateNumber(y, label.y)(t) };
    }),
  };
}

function betweenLinks(from: Link, to: Link, t: number): Link {
  if (from.points.length !== to.points.length || String(from.points) === String(to.points)) return to;
  return { ...to, points: interpolateArray(from.points, to.points)(t) };
}

function betweenAll<T extends { id: string }>(
  from: Fading<T>[],
  to: T[],
  t: number,
  move: (from: T, to: T, t: number) => T,
): Fading<T>[] {
  const before = new Map(from.map((shape) => [shape.id, shape]));
  const staying = new Set(to.map((shape) => shape.id));
  // What leaves is gone by half time, and what arrives waits for its neighbours to make room.
  const leaving = from
    .filter((shape) => t < 0.5 && !staying.has(shape.id) && !shape.leaving)
    .map((shape) => ({ ...shape, leaving: true, opacity: 1 - 2 * t }));
  const present = to.map((shape) => {
    const old = before.get(shape.id);
    return old ? move(old, shape, t) : { ...shape, opacity: t * t };
  });
  return [...leaving, ...present];
}

export function between(from: Picture, to: Picture, t: number): Picture {
  if (t >= 1) return to;
  return {
    items: betweenAll(from.items, to.items, t, betweenItems),
    links: betweenAll(from.links, to.links, t, betweenLinks),
  };
}

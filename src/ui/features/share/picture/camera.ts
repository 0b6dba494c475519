import type { Rect } from '../../../kit/drawing/shapes';

/** A small diagram would otherwise dwarf the title. */
const LARGEST_SCALE = 2.4;
/** How much smaller a picture may be drawn, for the sake of holding still. */
const LEAST_SHARE = 0.75;

type Room = Pick<Rect, 'width' | 'height'>;

export function scaleFor(box: Rect, room: Room): number {
  return Math.min(LARGEST_SCALE, room.width / box.width, room.height / box.height);
}

function union(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** What to have in view at each step. Neighbours share a view, so that what does not move stays in its place. */
export function steadyViews(boxes: Rect[], room: Room): Rect[] {
  const shots: { view: Rect; largest: number; count: number }[] = [];
  for (const box of boxes) {
    const last = shots.at(-1);
    const own = scaleFor(box, room);
    const shared = last && { view: union(last.view, box), largest: Math.max(last.largest, own) };
    if (shared && scaleFor(shared.view, room) >= LEAST_SHARE * shared.largest)
      Object.assign(last, shared, { count: last.count + 1 });
    else shots.push({ view: box, largest: own, count: 1 });
  }
  return shots.flatMap(({ view, count }) => Array.from({ length: count }, () => view));
}

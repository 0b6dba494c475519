/** Where the map's parts and arrows lie. They never move, so that the eye learns the way. */
import { clamp, type Point, type Rect, type Room, type Size } from '../../kit/drawing/shapes';
import type { Part, Road } from './beat';

export interface Plan extends Size {
  /** `client` and `replica` are the room for all of their kind. */
  rects: Record<Part, Rect>;
  /** The top of the strip in which the command travels under the loop, the keyspace and the object. */
  lane: number;
  roads: Partial<Record<Road, Point[]>>;
  upright: boolean;
}

const rect = (x: number, y: number, width: number, height: number): Rect => ({ x, y, width, height });
export const right = ({ x, width }: Rect): number => x + width;
export const bottom = ({ y, height }: Rect): number => y + height;

const LOOP = 76;

function wide(width: number): Plan {
  const process = rect(108, 0, width - 228, 172);
  const [left, end] = [process.x + 8, right(process) - 8];
  const loop = rect(left, 22, LOOP, LOOP);
  const shared = end - left - LOOP - 32;
  const keyspace = rect(right(loop) + 16, 22, Math.round(shared * 0.47), 76);
  const object = rect(right(keyspace) + 16, 54, end - right(keyspace) - 16, 44);
  const timer = rect(left, 122, 134, 44);
  const buffer = rect(right(timer) + 6, 122, 184, 44);
  const backlog = rect(right(buffer) + 6, 122, end - right(buffer) - 6, 44);
  const cache = rect(process.x, 186, 216, 44);
  const disk = rect(right(cache) + 48, 186, right(process) - right(cache) - 48, 44);
  const child = rect(width - 102, 186, 102, 44);
  const down = buffer.x + 44;
  const across = backlog.x + backlog.width / 2;
  return {
    width,
    height: 230,
    upright: false,
    lane: 101,
    rects: {
      process,
      loop,
      keyspace,
      object,
      timer,
      buffer,
      backlog,
      cache,
      disk,
      child,
      client: rect(0, 0, 92, 230),
      memory: rect(object.x, 22, object.width, 28),
      replica: rect(child.x, 0, child.width, 166),
    },
    roads: {
      lookup: [
        [right(loop), 60],
        [keyspace.x, 60],
      ],
      pointer: [
        [right(keyspace), 83],
        [object.x, 83],
      ],
      log: [
        [down, bottom(keyspace)],
        [down, buffer.y],
      ],
      stream: [
        [down, 109],
        [across, 109],
        [across, backlog.y],
      ],
      write: [
        [down, bottom(buffer)],
        [down, cache.y],
      ],
      fsync: [
        [right(cache), 214],
        [disk.x, 214],
      ],
      fork: [
        [end - 8, bottom(process)],
        [end - 8, 177],
        [child.x + 51, 177],
        [child.x + 51, child.y],
      ],
      save: [
        [child.x, 214],
        [right(disk), 214],
      ],
    },
  };
}

/** For a phone, and for half of the stage. */
function upright(width: number): Plan {
  const third = (width - 12) / 3;
  const process = rect(0, 50, width, 196);
  const end = width - 6;
  const loop = rect(6, 70, LOOP, LOOP);
  const keyspace = rect(right(loop) + 12, 70, Math.round((end - LOOP - 30) * 0.47), 76);
  const object = rect(right(keyspace) + 12, 70, end - right(keyspace) - 12, 76);
  const buffer = rect(6, 196, 184, 44);
  const backlog = rect(196, 196, end - 196, 44);
  const cache = rect(0, 256, (width - 44) / 2, 44);
  const disk = rect(right(cache) + 44, 256, cache.width, 44);
  return {
    width,
    height: 300,
    upright: true,
    lane: 147,
    rects: {
      process,
      loop,
      keyspace,
      object,
      buffer,
      backlog,
      cache,
      disk,
      client: rect(0, 0, third, 40),
      child: rect(third + 6, 0, third, 40),
      replica: rect(2 * third + 12, 0, third, 40),
      timer: rect(6, 167, 130, 24),
      memory: rect(156, 165, end - 156, 28),
    },
    roads: {
      lookup: [
        [right(loop), 108],
        [keyspace.x, 108],
      ],
      pointer: [
        [right(keyspace), 108],
        [object.x, 108],
      ],
      log: [
        [146, bottom(keyspace)],
        [146, buffer.y],
      ],
      write: [
        [60, bottom(buffer)],
        [60, cache.y],
      ],
      fsync: [
        [right(cache), 284],
        [disk.x, 284],
      ],
      fork: [
        [width / 2, process.y],
        [width / 2, 40],
      ],
    },
  };
}

const LEAST_WIDE = 690;

/** The wide plan reads better, so only a tall room, or one that it has failed to fit, gets the other. */
export function planFor({ width, height, squeeze }: Room): Plan {
  return width < 1.7 * height || (squeeze > 0 && width < LEAST_WIDE)
    ? upright(Math.floor(clamp(width, 350, 520)))
    : wide(Math.floor(clamp(width, LEAST_WIDE, 840)));
}

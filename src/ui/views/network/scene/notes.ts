/** Labels of links and messages. Each takes the free place that is nearest to its way. */
import type { Point, Rect, Size } from '../../../kit/drawing/shapes';
import { fitted, overlap, widthOf, type Words } from '../common/words';
import { along, type Route } from './routes';

const STYLE = { size: 14, bold: true };
const HEIGHT = 21;
const WIDEST = 200;
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
/** How far from the way a label may stand, in steps of half its height. */
const REACH = { usual: 3, insistent: 14 };

export interface Note extends Rect {
  words: Words;
}

/** Null if there is no room near its way. A place that is found joins those `taken`. */
export function placeNote(
  says: string,
  route: Route,
  taken: Rect[],
  room: Size,
  insistent = false,
): Note | null {
  const text = fitted([says], WIDEST, STYLE);
  const width = widthOf(text, STYLE) + 10;
  const upright = Math.abs(route[2][1] - route[0][1]) > Math.abs(route[2][0] - route[0][0]);
  for (let step = 0; step <= REACH[insistent ? 'insistent' : 'usual']; step++) {
    const [dx, dy] = [width / 2 + 8 + step * 10, HEIGHT / 2 + 7 + step * 10];
    const beside: Point[] = [
      [dx, 0],
      [-dx, 0],
    ];
    const above: Point[] = [
      [0, -dy],
      [0, dy],
    ];
    const onIt: Point[] = step === 1 ? [[0, 0]] : [];
    for (const [right, down] of [...onIt, ...(upright ? [...beside, ...above] : [...above, ...beside])])
      for (const t of ALONG) {
        const [x, y] = along(route, t);
        const rect = { x: x + right - width / 2, y: y + down - HEIGHT / 2, width, height: HEIGHT };
        const inside =
          rect.x >= 0 && rect.y >= 0 && rect.x + width <= room.width && rect.y + HEIGHT <= room.height;
        if (!inside || taken.some((other) => overlap({ ...rect, x: rect.x - 3, width: width + 6 }, other)))
          continue;
        taken.push(rect);
        return {
          ...rect,
          words: { ...STYLE, tone: 'own', text, x: x + right, y: y + down, anchor: 'middle' },
        };
      }
  }
  return null;
}

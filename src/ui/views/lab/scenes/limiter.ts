/** Each request that was let in stands as high as its number within a second. Beside them is what the limiter keeps in Redis. */
import type { KeySight, LimiterSubject } from '../../../../world/labs/api';
import { clamp, type Point, type Rect } from '../../../kit/drawing/shapes';
import { drawStore } from './bench';
import { contentsOf, drawValues } from './keys';
import { block, cross, dot, type Framed, grid, type Headline, line, rounded, type Sheet } from './sheet';

const SPAN_MS = 2800;
const REFUSED = { rows: 3, pitch: 8 };

function drawBucket(sheet: Sheet, tokens: number, area: Rect): void {
  const { x, y, width, height } = area;
  const slope = width * 0.1;
  sheet.draw(
    'bucket',
    'structure',
    'line',
    line([x, y], [x + slope, y + height], [x + width - slope, y + height], [x + width, y]),
  );
  const places = grid({ ...area, x: x + slope, width: width - 2 * slope }, { width: 18, height: 18 }, 2);
  const coin = (place: Rect, share: number): string =>
    dot([place.x + 9, 2 * y + height - place.y - 12], Math.round(9 * share));
  const whole = Math.floor(tokens);
  sheet.draw('tokens', 'visited', 'bar', ...places.slice(0, whole).map((place) => coin(place, 1)));
  if (places[whole]) sheet.draw('part', 'visited', 'wash', coin(places[whole], tokens - whole));
}

/** Its shape goes by what the key holds: tokens, a count, or a log of requests. */
function drawState(sheet: Sheet, keys: KeySight[], limit: number, store: Rect): void {
  const { text } = sheet;
  const key = keys.at(-1);
  const field = (name: string): string | undefined =>
    key?.entries.find((entry) => entry.name === name)?.value;
  const tokens = Number(field('tokens'));
  const count = Number(
    key?.type === 'zset' || key?.type === 'list' ? key.length : (field('count') ?? key?.text ?? NaN),
  );
  const middle = store.x + store.width / 2;
  const area = { x: store.x + 10, y: store.y + 64, width: store.width - 20, height: store.height - 74 };
  const note = (words: string): void =>
    sheet.write('state', [middle, store.y + 50], store.width - 6, { text: words, font: 'note' });
  drawStore(sheet, 'redis', store, 'Redis', key ? 'plain' : 'empty');
  if (!key) return note(text.nothingKept);
  if (Number.isFinite(tokens)) {
    sheet.figure('kept', [middle, store.y + 24], store.width - 8, tokens.toFixed(1), 'visited');
    note(text.tokens);
    return drawBucket(sheet, Math.max(0, tokens), area);
  }
  if (!Number.isFinite(count))
    return drawValues(
      sheet,
      'key',
      keys.map((each) => [each.name, contentsOf(each)]),
      store,
    );
  const second = field('second');
  sheet.figure('kept', [middle, store.y + 24], store.width - 8, String(count), 'structure');
  note(second ? text.inSecond(second) : key.type === 'zset' ? text.logged : key.name);
  const side = limit > 10 || sheet.narrow ? 13 : 19;
  const places = grid(area, { width: side, height: side }).slice(0, limit);
  const used = clamp(count, 0, limit);
  sheet.draw('room', 'empty', undefined, ...places.slice(used).map((place) => rounded(place, 3)));
  sheet.draw('used', 'structure', 'bar', ...places.slice(0, used).map((place) => rounded(place, 3)));
}

export function drawLimiter(
  sheet: Sheet,
  { now, picture: { subject, keys } }: Framed<LimiterSubject>,
): Headline {
  const { width, height, top, narrow, text } = sheet;
  const { limit, windowMs } = subject;
  const side = narrow ? 92 : clamp(width * 0.22, 130, 190);
  drawState(sheet, keys, limit, { x: width - side - 1, y: top + 16, width: side, height: height - top - 18 });

  const edge = width - side - 22;
  const [ceiling, floor] = [top + 16, height - 18 - REFUSED.rows * REFUSED.pitch - 4];
  const requests = subject.requests.filter(({ at }) => at > now - SPAN_MS);
  const admitted = requests.flatMap(({ at, place }) => (place === null ? [] : { at, place }));
  const most = Math.max(2 * limit, ...admitted.map(({ place }) => place));
  const xOf = (at: number): number => Math.max(4, edge - ((now - at) / SPAN_MS) * (edge - 4));
  const yOf = (place: number): number => floor - (place / most) * (floor - ceiling - 7);

  // The window is the fullest second in sight if that is too full, and otherwise the last.
  const fullest = admitted.reduce((a, b) => (b.place >= a.place ? b : a), { at: now, place: 0 });
  const over = fullest.place > limit;
  const end = over ? fullest.at : now;
  const count = over ? fullest.place : admitted.filter(({ at }) => at > now - windowMs).length;
  const [from, to] = [xOf(end - windowMs), xOf(end) + 7];
  sheet.draw(
    'window',
    over ? 'removed' : 'structure',
    undefined,
    rounded({ x: from, y: ceiling, width: to - from, height: floor - ceiling }, 5),
  );
  sheet.write('window', [clamp((from + to) / 2, 70, edge - 60), ceiling - 9], 140, {
    text: text.window(count),
    font: 'title',
    tone: over ? 'removed' : 'structure',
  });

  for (let second = Math.max(0, Math.ceil((now - SPAN_MS) / 1000)); second * 1000 <= now; second++) {
    const x = xOf(second * 1000);
    sheet.draw(`edge ${second % 4}`, 'plain', 'trace', line([x, ceiling], [x, height - 14]));
    sheet.write(`second ${second % 4}`, [Math.max(14, x), height - 6], 44, {
      text: `${second} s`,
      font: 'note',
    });
  }
  sheet.draw('floor', 'plain', 'line', block({ x: 0, y: floor, width: edge + 8, height: 0 }));
  sheet.draw('limit', 'removed', 'dashes', line([0, yOf(limit)], [edge + 8, yOf(limit)]));
  const radius = clamp((floor - ceiling) / most / 2 + 1, 3, 6);
  const dots = (wanted: boolean): string[] =>
    admitted
      .filter(({ place }) => place > limit === wanted)
      .map(({ at, place }) => dot([xOf(at), yOf(place)], radius));
  sheet.draw('admitted', 'new', 'bar', ...dots(false));
  sheet.draw('over', 'removed', 'bar', ...dots(true));

  const filled = new Set<number>();
  const refused = requests.flatMap(({ at, place }) => {
    if (place !== null) return [];
    // Those that come together pile up, and then spill into the past.
    let spot = Math.floor(xOf(at) / REFUSED.pitch) * REFUSED.rows + REFUSED.rows - 1;
    while (filled.has(spot)) spot--;
    filled.add(spot);
    const point: Point = [
      Math.floor(spot / REFUSED.rows) * REFUSED.pitch + 4,
      floor + 7 + (REFUSED.rows - 1 - (spot % REFUSED.rows)) * REFUSED.pitch,
    ];
    return spot < 0 ? [] : cross(point, 2.3);
  });
  sheet.draw('refused', 'plain', 'line', ...refused);
  sheet.write(
    'limit',
    [0, yOf(limit) - 9],
    70,
    { text: text.limit(limit), font: 'title', tone: 'removed' },
    'start',
  );
  if (refused.length > 0 && ![...filled].some((spot) => spot < 8 * REFUSED.rows))
    sheet.write('refused', [0, floor + 14], 60, { text: text.refused, font: 'note' }, 'start');
  return over
    ? { words: text.overLimit(count, limit), tone: 'removed' }
    : { words: text.withinLimit(count, limit) };
}

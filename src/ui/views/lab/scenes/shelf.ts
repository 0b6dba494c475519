/** The stock in Redis as boxes on a shelf, and the orders in the database, with a place for each item that there ever was. */
import type { ShelfSubject, WorkerFrame } from '../../../../world/labs/api';
import { clamp, type Rect, type Tone } from '../../../kit/drawing/shapes';
import { drawCrew, drawStore, layBench } from './bench';
import { block, type Framed, grid, type Headline, line, rounded, type Sheet } from './sheet';
import { news } from './verdict';

const TONES = { paid: 'new', unpaid: 'plain', overdue: 'visited' } as const;

/** The largest boxes of which `count` fit, down to a size that still holds a number. */
function placesFor(count: number, area: Rect): Rect[] {
  const sizes = [72, 44, 36, 30, 26, 22, 19].map((side) =>
    grid(area, { width: side, height: Math.max(15, side * 0.75) }),
  );
  return sizes.find((places) => places.length >= count) ?? sizes.at(-1)!;
}

export function drawShelf(sheet: Sheet, frame: Framed<ShelfSubject>): Headline {
  const { text } = sheet;
  const { subject, keys } = frame.picture;
  const { stock, orders } = subject;
  const written = keys.find(({ name }) => name === 'stock')?.text ?? null;
  const left = Math.trunc(Number(written)) || 0;
  const bench = layBench(sheet, frame, 0.24, 16);
  const inside = ({ x, y, width, height }: Rect, top: number): Rect => ({
    x: x + 6,
    y: y + top,
    width: width - 12,
    height: height - top - 8,
  });

  drawStore(sheet, 'redis', bench.left, text.stock, left < 0 ? 'removed' : 'plain');
  sheet.figure(
    'stock',
    [bench.left.x + bench.left.width / 2, bench.left.y + 24],
    bench.left.width - 8,
    written ?? '–',
    left < 0 ? 'removed' : 'structure',
  );
  const shelf = placesFor(stock, inside(bench.left, 48)).slice(0, stock);
  const parcel = (rect: Rect): string => rounded(rect, 2);
  const tape = ({ x, y, width, height }: Rect): string =>
    block({ x: x + width * 0.42, y, width: width * 0.16, height: height * 0.45 });
  const full = shelf.slice(0, clamp(left, 0, stock));
  sheet.draw('sold', 'empty', undefined, ...shelf.slice(full.length).map(parcel));
  sheet.draw('items', 'structure', 'bar', ...full.map(parcel));
  sheet.draw('tape', 'structure', 'patch', ...full.map(tape));
  const planks = [...new Set(shelf.map(({ y, height }) => y + height + 1.5))];
  sheet.draw(
    'planks',
    'plain',
    'line',
    ...planks.map((y) => line([bench.left.x + 4, y], [bench.left.x + bench.left.width - 4, y])),
  );

  const over = orders.length > stock;
  drawStore(sheet, 'database', bench.right, text.orders, over ? 'removed' : 'plain', true);
  sheet.figure(
    'orders',
    [bench.right.x + bench.right.width / 2, bench.right.y + 34],
    bench.right.width - 8,
    String(orders.length),
    over ? 'removed' : 'plain',
  );
  const places = placesFor(Math.max(stock + Math.min(stock, 5), orders.length), inside(bench.right, 54));
  sheet.draw('unsold', 'empty', undefined, ...places.slice(orders.length, stock).map(parcel));
  const isSecond = (at: number): boolean => orders.findIndex(({ buyer }) => buyer === orders[at]!.buyer) < at;
  orders.slice(0, places.length).forEach(({ buyer, state }, at) => {
    const tone: Tone = at >= stock ? 'removed' : isSecond(at) ? 'vote' : TONES[state];
    sheet.chip(`order ${at}`, places[at]!, tone, buyer.replace(/^user/, ''), 'strong').title = buyer;
  });
  const legend: [Tone, string][] = [
    ['removed', text.oversold],
    ['vote', text.secondOrder],
    ['visited', text.neverPaid],
    ['new', text.paid],
  ];
  sheet.legend([0, sheet.height - 6], sheet.width, legend);

  // It has read the stock, and has yet to change it.
  const holding = ({ trail }: WorkerFrame): { words: string; wrong: boolean } | null => {
    const read = trail.findLastIndex(({ label, result }) => label === 'GET stock' && result);
    const acted = trail
      .slice(read)
      .some(
        ({ label, result }) => result !== null && result !== 'QUEUED' && /^(DECR|EXEC|INSERT)/.test(label),
      );
    return read < 0 || acted
      ? null
      : { words: text.saw(trail[read]!.result!), wrong: Number(trail[read]!.result) > 0 && left <= 0 };
  };
  drawCrew(sheet, frame, bench, { key: 'stock', holding });

  const misled = frame.workers.find((worker) => worker.busy && holding(worker)?.wrong);
  if (over) return { words: text.tooMany(orders.length, stock), tone: 'removed' };
  if (misled) return { words: text.misled(misled.name), tone: 'visited' };
  return news(sheet, frame) ?? { words: text.selling(left, stock, orders.length) };
}

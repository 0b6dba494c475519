/** A time line for each thread and each client. */
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { LoopChart } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import {
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Label,
  type Link,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import { microseconds } from '../../kit/text/microseconds';
import { clientStretches, paint, type Stretch, stretchOf } from './strokes';
import { loopText } from './text';

export const GUTTER = { left: 84, trips: 46, slowest: 62 };
const AXIS = 16;
const SHOWN_THREADS = 4;

/** From microseconds since the chart began. */
export function timeScale({ start, end }: LoopChart, width: number): ScaleLinear<number, number> {
  return scaleLinear([0, end - start], [GUTTER.left, width - GUTTER.trips - GUTTER.slowest]).clamp(true);
}

/** A few commands are widened until they can be seen. Many would then seem to take more time than they do. */
function thinnestOf({ totals }: LoopChart): number {
  return clamp(60 / totals.execute.count, 0.25, 1.4);
}

/** The first few, and the one in hand. */
function shownOf<T>(all: T[], most: number, inHand: T | undefined): T[] {
  const first = all.slice(0, most);
  return inHand === undefined || first.includes(inHand) ? first : first.with(-1, inHand);
}

export function layoutLanes(
  chart: LoopChart,
  at: number | null,
  { width, height: room, squeeze, language }: Options,
): Drawing {
  const text = loopText[language];
  const { spans, start } = chart;
  const span = at === null ? undefined : spans[at];
  const now = at === null ? Infinity : (span?.end ?? start);
  const right = width - GUTTER.trips - GUTTER.slowest;
  const scale = timeScale(chart, width);
  const thinnest = thinnestOf(chart);
  const x = (time: number): number => scale(time - start);

  const allThreads = [...new Set(spans.map(({ thread }) => thread))].sort((a, b) => a - b);
  const threads = shownOf(allThreads, SHOWN_THREADS, span?.thread);
  const most = (squeeze >= 2 ? 7 : 8) - threads.length;
  const lanes = shownOf(
    chart.lanes,
    most,
    chart.lanes.find(({ client }) => client === span?.client),
  );
  const pitch = clamp(
    Math.floor((room - AXIS - 24) / (threads.length + lanes.length)),
    squeeze >= 2 ? 18 : 20,
    32,
  );
  const height = Math.round(pitch * 0.75);

  const note = (left: number, anchor: Label['anchor'], words: Span): Label => ({
    x: left,
    y: height / 2,
    anchor,
    spans: [words],
  });
  const row = (
    id: string,
    y: number,
    name: Span,
    stretches: Stretch[],
    data: Item['data'],
    figures: Label[] = [],
  ): Item => {
    const { cells, labels } = paint(stretches, x, height, now, thinnest);
    return {
      id,
      x: 0,
      y,
      width,
      height,
      cells,
      labels: [note(0, 'start', name), ...labels, ...figures],
      data,
    };
  };
  const clientsTop = AXIS + threads.length * pitch + 6;
  const items = [
    ...threads.map((thread, index) => {
      const own = spans.filter((each) => each.thread === thread);
      const runs = own.filter(({ phase }) => phase === 'execute').length;
      const name: Span = { text: text.thread(thread), font: thread === 0 ? 'title' : 'note' };
      return row(`thread ${thread}`, AXIS + index * pitch, name, own.map(stretchOf), { thread, runs });
    }),
    ...lanes.map((lane, index) => {
      const { client, slowest } = lane;
      const trips = lane.trips.filter(({ answered }) => answered).length;
      const name: Span = {
        text: text.client(client),
        font: 'note',
        tone: client === span?.client ? 'current' : 'plain',
      };
      const data = { lane: client, trips, slowest: Math.round(slowest) };
      return row(`client ${client}`, clientsTop + index * pitch, name, clientStretches(lane, chart), data, [
        note(right + GUTTER.trips, 'end', { text: count(trips), font: 'code' }),
        note(width, 'end', { text: trips > 0 ? microseconds(slowest) : '–', font: 'strong' }),
      ]);
    }),
  ];
  const bottom = clientsTop + lanes.length * pitch - (pitch - height);

  const ticks = scale
    .ticks(Math.floor((right - GUTTER.left) / 100))
    .filter((tick) => scale(tick) < right - 14);
  const heading = (left: number, anchor: Label['anchor'], words: string, y = 5): Label => ({
    x: left,
    y,
    anchor,
    spans: [{ text: words, font: 'note' }],
  });
  const unshown = [chart.lanes.length - lanes.length, allThreads.length - threads.length] as const;
  const hasMore = unshown[0] + unshown[1] > 0;
  items.unshift({
    id: 'axis',
    x: 0,
    y: 0,
    width,
    height: bottom + (hasMore ? 17 : 2),
    backdrop: true,
    cells: ticks.map((tick): Cell => ({
      x: scale(tick),
      y: AXIS - 3,
      width: 0.8,
      height: bottom - AXIS + 5,
      tone: 'muted',
      look: 'rule',
    })),
    labels: [
      ...ticks.map((tick) => centred(scale(tick), 5, tick === 0 ? '0' : microseconds(tick), 'small')),
      heading(right + GUTTER.trips, 'end', text.trips, clientsTop - 12),
      heading(width, 'end', text.slowest, clientsTop - 12),
      ...(hasMore ? [heading(0, 'start', text.more(...unshown), bottom + 10)] : []),
    ],
  });
  const links: Link[] = span
    ? [
        {
          id: 'now',
          tone: 'current',
          bare: true,
          points: [
            [x(now), AXIS - 4],
            [x(now), bottom + 2],
          ],
        },
      ]
    : [];
  return enclose(items, links);
}

/** The main thread's time line alone, as far as the step in hand. */
export function layoutMainThread(chart: LoopChart, at: number, { width, language }: Options): Drawing {
  const { spans, start, end } = chart;
  const height = 18;
  const x = scaleLinear([start, end], [GUTTER.left, width - GUTTER.slowest]).clamp(true);
  const now = spans[at]?.end ?? start;
  const own = spans.filter(({ thread }) => thread === 0);
  const { cells, labels } = paint(own.map(stretchOf), x, height, now, thinnestOf(chart));
  const track: Cell = { x: x(start), y: 0, width: x(end) - x(start), height, tone: 'muted', look: 'patch' };
  const words: Label[] = [
    { x: 0, y: height / 2, anchor: 'start', spans: [{ text: loopText[language].thread(0), font: 'note' }] },
    { x: width, y: height / 2, anchor: 'end', spans: [{ text: microseconds(end - start), font: 'small' }] },
  ];
  return enclose(
    [
      {
        id: 'thread 0',
        x: 0,
        y: 2,
        width,
        height,
        cells: [track, ...cells],
        labels: [...words, ...labels],
        backdrop: true,
        data: { thread: 0 },
      },
    ],
    [
      {
        id: 'now',
        tone: 'current',
        bare: true,
        points: [
          [x(now), 0],
          [x(now), height + 4],
        ],
      },
    ],
  );
}

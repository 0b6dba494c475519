/** A time line for each thread and each client. What lies ahead of the step in hand is only hinted at. */
import { scaleLinear } from 'd3-scale';
import type { LoopChart, LoopLane, LoopSpan } from '../../../world/api';
import { microseconds } from '../../text/microseconds';
import { count } from '../drawing/format';
import { textWidth } from '../drawing/measure';
import {
  type Cell,
  centred,
  type Drawing,
  enclose,
  type Item,
  type Label,
  type Link,
  type Options,
  type Span,
} from '../drawing/shapes';
import { loopText } from './text';

const GUTTER = { left: 84, trips: 46, slowest: 62 };
const AXIS = 16;
const THINNEST = 1.2;
const SHOWN_THREADS = 4;

type Stroke = 'wire' | 'wait' | 'io' | 'run';

interface Stretch {
  start: number;
  end: number;
  stroke: Stroke;
  label?: string;
}

const STROKES: Record<Stroke, Pick<Cell, 'tone' | 'look'> & { share: number }> = {
  wire: { tone: 'plain', look: 'bar', share: 0.12 },
  wait: { tone: 'visited', look: 'bar', share: 0.45 },
  io: { tone: 'plain', look: 'bar', share: 1 },
  run: { tone: 'structure', look: 'bar', share: 1 },
};

function stretchOf({ start, end, phase, command, poll }: LoopSpan): Stretch {
  return {
    start,
    end,
    stroke: phase === 'execute' ? 'run' : 'io',
    label: phase === 'execute' ? command : poll?.poller,
  };
}

function clientStretches({ client, trips }: LoopLane, { spans, delay }: LoopChart): Stretch[] {
  return [
    ...trips.flatMap(({ arrived, left, answered }): Stretch[] => [
      { start: arrived - delay, end: arrived, stroke: 'wire' },
      { start: arrived, end: left, stroke: 'wait' },
      ...(answered ? [{ start: left, end: left + delay, stroke: 'wire' } as const] : []),
    ]),
    ...spans.filter((span) => span.client === client).map(stretchOf),
  ];
}

/** Stretches of a kind that would touch on the screen become one cell. */
function paint(
  stretches: Stretch[],
  x: (time: number) => number,
  height: number,
  now: number,
): Pick<Item, 'cells' | 'labels'> {
  const cells: Cell[] = [];
  const labels: Label[] = [];
  const add = ({ stroke, label }: Stretch, from: number, to: number, ahead: boolean): void => {
    const { share, ...look } = STROKES[stroke];
    const size = { y: (height * (1 - share)) / 2, height: height * share };
    const width = Math.max(THINNEST, to - from);
    const named = label !== undefined && textWidth(label, 'strong') + 6 < width;
    const cell: Cell = { x: from, width, ...size, ...look };
    if (named)
      Object.assign(cell, { look: undefined, tone: stroke === 'run' && !ahead ? 'structure' : 'muted' });
    else if (ahead) cell.look = 'rule';
    const last = cells.at(-1);
    const joins = last && !named && last.look === cell.look && last.tone === cell.tone && last.y === cell.y;
    if (joins && from >= last.x && from <= last.x + last.width)
      last.width = Math.max(last.width, from + width - last.x);
    else cells.push(cell);
    if (named)
      labels.push(centred(from + width / 2, height / 2, label, 'strong', ahead ? 'muted' : undefined));
  };
  for (const stroke of Object.keys(STROKES)) {
    for (const stretch of stretches.filter((each) => each.stroke === stroke)) {
      const { start, end } = stretch;
      if (start < now) add(stretch, x(start), x(Math.min(end, now)), false);
      if (end > now) add(stretch, x(Math.max(start, now)), x(end), true);
    }
  }
  return { cells, labels };
}

/** The first few, and the one in hand. */
function shownOf<T>(all: T[], most: number, inHand: T | undefined): T[] {
  const first = all.slice(0, most);
  return inHand === undefined || first.includes(inHand) ? first : first.with(-1, inHand);
}

export function layoutLanes(
  chart: LoopChart,
  at: number | null,
  { width, squeeze, language }: Options,
): Drawing {
  const text = loopText[language];
  const { spans, start, end } = chart;
  const span = at === null ? undefined : spans[at];
  const now = at === null ? Infinity : (span?.end ?? start);
  const right = width - GUTTER.trips - GUTTER.slowest;
  const scale = scaleLinear([0, end - start], [GUTTER.left, right]).clamp(true);
  const x = (time: number): number => scale(time - start);

  const allThreads = [...new Set(spans.map(({ thread }) => thread))].sort((a, b) => a - b);
  const threads = shownOf(allThreads, SHOWN_THREADS, span?.thread);
  const most = (squeeze >= 2 ? 7 : 8) - threads.length;
  const lanes = shownOf(
    chart.lanes,
    most,
    chart.lanes.find(({ client }) => client === span?.client),
  );
  const crowded = threads.length + lanes.length > 5;
  const [height, pitch] = crowded || squeeze >= 2 ? [15, 19] : [20, 27];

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
    const { cells, labels } = paint(stretches, x, height, now);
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

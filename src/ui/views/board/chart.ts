/** Charts over virtual time, stacked above one shared axis. */
import { scaleLinear } from 'd3-scale';
import {
  caption,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Point,
  type Size,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import { formatClock } from '../../kit/text/format';
import { backdrop, bar, isNarrow, label, rule, within, words } from './marks';

interface Series {
  id: string;
  name: string;
  tone: Tone;
  /** A bar covers this many milliseconds up to its point. Without it, the series is a line. */
  barMs?: number;
  /** Milliseconds, and a value. */
  points: Point[];
  /** What to say after the name. The last value, unless given. */
  figure?: string;
}

interface Flag {
  at: number;
  value: number;
  name: string;
  figure: string;
}

export interface Chart {
  id: string;
  series: Series[];
  format: (value: number) => string;
  /** The scale ends at a round number of these. */
  unit?: number;
  /** The least top of the scale. */
  top?: number;
  /** Things that happened. Where they crowd, the highest are named. */
  flags?: Flag[];
  /** Shown if there is no point to draw. */
  empty?: string;
}

const GUTTER = 66;
const HEADING = 22;
const AXIS = 18;
const LEAST_SPAN_MS = 10_000;

function layoutChart(chart: Chart, x: (ms: number) => number, y0: number, { width, height }: Size): Drawing {
  const values = chart.series.flatMap(({ points }) => points.map(([, value]) => value));
  const most = Math.max(chart.top ?? 1, ...values);
  const floor = height - 6;
  const { unit = 1 } = chart;
  const ticks = scaleLinear([0, most / unit], [])
    .nice(4)
    .domain()
    .map((end) => end * unit);
  const y = scaleLinear(ticks, [floor, HEADING]);
  const heading = chart.series.flatMap(({ name, tone, points, figure }) => {
    const last = points.at(-1);
    return [
      words(`${name} `, 'title', tone),
      words(`${figure ?? (last ? chart.format(last[1]) : '')}    `, 'code'),
    ];
  });
  const left = isNarrow({ width }) ? 0 : GUTTER;
  const rect = { x: 0, y: y0, width, height };
  const items: Item[] = [
    backdrop(
      chart.id,
      rect,
      ticks.map((tick) => rule(GUTTER, y(tick), width - GUTTER, 0.8)),
      [
        label(left, 9, 'start', ...within(width - left, ...heading)),
        ...ticks.map((tick) =>
          label(GUTTER - 6, y(tick), 'end', words(tick === 0 ? '0' : chart.format(tick), 'small')),
        ),
        ...(values.length === 0 && chart.empty
          ? [
              label(
                (GUTTER + width) / 2,
                (HEADING + floor) / 2 - 7,
                'middle',
                ...within(width - GUTTER, words(chart.empty)),
              ),
            ]
          : []),
      ],
      { chart: chart.id },
    ),
  ];
  const links: Link[] = [];
  for (const { id, tone, barMs, points } of chart.series) {
    const data = { series: id, most: Math.max(0, ...points.map(([, value]) => value)) };
    if (barMs) {
      const cells = points.map(([at, value]) => {
        const thick = Math.max(1.5, (x(at) - x(at - barMs)) * 0.8);
        return bar(x(at) - thick, y(value), thick, floor - y(value), tone);
      });
      items.push({ id: `series ${id}`, ...rect, cells, labels: [], data });
    } else if (points.length > 1) {
      const path = points.map(([at, value]): Point => [x(at), y0 + y(value)]);
      links.push({ id: `series ${id}`, tone, bare: true, points: path, data });
    }
  }
  const flags: Item[] = [];
  for (const { at, value, name, figure } of chart.flags?.toSorted((a, b) => b.value - a.value) ?? []) {
    const spans = [words(`${name} `, 'strong'), words(figure, 'small', 'plain')];
    const wide = spansWidth(spans);
    const left = x(at) + 4 + wide > width ? x(at) - 8 - wide : x(at) + 4;
    if (flags.some((other) => left < other.x + other.width + 10 && other.x < left + wide + 10)) continue;
    const top = y0 + clamp(y(value) - 16, HEADING + 2, floor);
    flags.push({ ...caption(`flag ${at}`, left, top, spans), data: { flag: name } });
  }
  return enclose([...items, ...flags], links);
}

export function layoutCharts(charts: Chart[], { width, height }: Size): Drawing {
  const times = charts.flatMap(({ series }) =>
    series.flatMap(({ points, barMs = 0 }) => points.flatMap(([at]) => [at - barMs, at])),
  );
  const start = times.length > 0 ? Math.max(0, Math.min(...times)) : 0;
  const x = scaleLinear([start, Math.max(start + LEAST_SPAN_MS, ...times)], [GUTTER, width]).clamp(true);
  const each = (height - AXIS) / charts.length;
  const drawings = charts.map((chart, index) => layoutChart(chart, x, index * each, { width, height: each }));
  const axis = backdrop(
    'clock',
    { x: 0, y: height - AXIS, width, height: AXIS },
    [],
    x
      .ticks(Math.floor(width / 100))
      .filter((tick) => x(tick) < width - 20)
      .map((tick) =>
        label(x(tick), 6, 'middle', words(formatClock(tick * 1000).replace(/\.0$/, ''), 'small')),
      ),
  );
  return enclose(
    [axis, ...drawings.flatMap(({ items }) => items)],
    drawings.flatMap(({ links }) => links),
  );
}

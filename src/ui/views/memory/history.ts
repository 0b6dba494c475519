/** Memory over time, and what freeing it does to replies. */
import type { MemoryFrame, Series } from '../../../world/api';
import { byteSize } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import { box, combine, type Drawing, enclose, type Item, type Options } from '../../kit/drawing/shapes';
import { label, panel, within, words, wrapped } from '../board/marks';
import { type Chart, layoutCharts } from '../board/chart';
import { latencyChart, readings } from '../traffic/series';
import { memoryText } from './text';

const QUEUE_HEIGHT = 74;
const JOB = { width: 120, height: 36, gap: 6 };

export function layoutHistory({ history }: MemoryFrame, options: Options): Drawing {
  const text = memoryText[options.language];
  const chart: Chart = {
    id: 'memory',
    format: byteSize,
    unit: 2 ** 20,
    series: [
      { id: 'rss', name: text.rss, tone: 'removed', points: readings(history, ({ rss }) => rss) },
      { id: 'used', name: 'used_memory', tone: 'structure', points: readings(history, ({ used }) => used) },
    ],
  };
  return layoutCharts([chart], options);
}

function layoutQueue({ lazyFree }: MemoryFrame, { width, language }: Options): Drawing {
  const text = memoryText[language];
  const { jobs, pending, freed } = lazyFree;
  const pitch = JOB.width + JOB.gap;
  const items = jobs
    .slice(0, Math.floor((width - 14) / pitch))
    .map(({ id, db, key, bytes }, index): Item => ({
      ...box(`job ${id}`, { x: 10 + index * pitch, y: 29, ...JOB }, index === 0 ? 'current' : 'plain', [
        [words(cut(key ?? text.database(db), JOB.width - 10, 'code'), 'code')],
        [words(`≈ ${byteSize(bytes)}`, 'small')],
      ]),
      data: { job: key ?? db },
    }));
  const heading = [words(`${text.thread}   `, 'title'), words(text.threadFacts(pending, freed))];
  const labels = [
    label(10, 15, 'start', ...within(width - 20, ...heading)),
    ...(jobs.length === 0 ? wrapped(text.idle, width - 20, 'note') : []).map((line, row) =>
      label(10, 42 + 15 * row, 'start', words(line)),
    ),
  ];
  return enclose(
    [panel('queue', { x: 0, y: 0, width, height: QUEUE_HEIGHT }, labels, { pending, freed }), ...items],
    [],
  );
}

export function layoutFreeing(frame: MemoryFrame, series: Series | null, options: Options): Drawing {
  const y = QUEUE_HEIGHT + 6;
  const latency = layoutCharts([latencyChart(series, options.language)], {
    ...options,
    height: options.height - y,
  });
  return combine([
    { part: 'queue', drawing: layoutQueue(frame, options), y: 0 },
    { part: 'latency', drawing: latency, y },
  ]);
}

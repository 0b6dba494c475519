/** What a HyperLogLog's registers add up to, beside the true count. */
import type { HyperLogLogFrame } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import { cutEnd } from '../../kit/drawing/measure';
import { caption, centred, type Item, type Tone } from '../../kit/drawing/shapes';
import { aligned, PADDING, panel } from './pieces';
import type { hyperLogLogText } from './text';

type Text = (typeof hyperLogLogText)['en'];

const WIDTH = 200;
const INNER = WIDTH - 2 * PADDING;
const ROW = 20;
const CHART_TOP = 112;
const LEAST_BARS = 10;

export function errorOf(estimate: number, truth: number): string {
  const percent = truth === 0 ? 0 : ((estimate - truth) / truth) * 100;
  return `${percent > 0 ? '+' : ''}${percent.toFixed(2)}%`;
}

/** Empty registers are left out: at first they would dwarf the rest. */
function barItems(
  { histogram, counting }: HyperLogLogFrame,
  left: number,
  floor: number,
  text: Text,
): Item[] {
  const bars = Math.max(LEAST_BARS, histogram.length - 1);
  const each = INNER / bars;
  const tallest = Math.max(1, ...histogram.slice(1));
  const labelled = Math.ceil(18 / each);
  const height = floor - CHART_TOP;
  const tone = counting ? 'visited' : 'structure';
  return Array.from({ length: bars }, (_, i): Item => {
    const registers = histogram[i + 1] ?? 0;
    const tall = registers === 0 ? 1 : Math.max(2.5, (registers / tallest) * height);
    const bar = { x: each * 0.1, y: height - tall, width: each * 0.8, height: tall };
    return {
      id: `bar:${i + 1}`,
      x: left + i * each,
      y: CHART_TOP,
      width: each,
      height,
      cells: [registers === 0 ? { ...bar, tone: 'plain', look: 'rule' } : { ...bar, tone, look: 'bar' }],
      labels: i % labelled === 0 ? [centred(each / 2, height + 9, `${i + 1}`, 'small')] : [],
      title: text.holding(registers, i + 1),
      data: { kind: 'bar', value: i + 1, registers },
    };
  });
}

export function estimateItems(frame: HyperLogLogFrame, x: number, height: number, text: Text): Item[] {
  const { estimate, truth, counting, histogram } = frame;
  const left = x + PADDING;
  const row = (id: string, line: number, name: string, value: string, note: string, tone?: Tone): Item => ({
    id,
    x: left,
    y: 8 + line * (ROW + 3),
    width: INNER,
    height: ROW,
    cells: tone ? [{ x: -3, y: 0, width: INNER + 6, height: ROW, tone }] : [],
    labels: [
      aligned('start', 2, ROW / 2, { text: name, font: line === 0 ? 'title' : 'note' }),
      aligned('end', INNER - 4, ROW / 2, { text: cutEnd(value, 116, 'strong'), font: 'strong' }),
    ],
    tip: { heading: name, rows: [{ code: value, meaning: note }] },
    data: { kind: id, value },
  });
  const guess = estimate === null ? text.corrupt : count(estimate);
  const error = estimate === null || truth === null ? text.unknown : errorOf(estimate, truth);
  const empty = caption('empty', 0, 86, [{ text: text.empty(histogram[0] ?? 0), font: 'note' }]);
  return [
    panel('result', { x, y: 0, width: WIDTH, height }),
    {
      ...row(
        'estimate',
        0,
        text.estimate,
        guess,
        frame.cached ? text.cached : text.stale,
        counting ? 'current' : 'structure',
      ),
      mark: counting ? 'current' : undefined,
    },
    row('truth', 1, text.truth, truth === null ? text.unknown : count(truth), text.truthNote),
    row('error', 2, text.error, error, text.errorNote),
    caption('histogram', left + 2, 86, [{ text: text.histogram, font: 'title' }]),
    { ...empty, x: left + INNER - empty.width },
    ...barItems(frame, left, height - 22, text),
  ];
}

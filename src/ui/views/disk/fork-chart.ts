/** The memory that copying has cost since the fork, above the writes that caused it, on one time axis. */
import { scaleLinear } from 'd3-scale';
import type { ForkFrame } from '../../../world/api';
import { byteSize, shortCount } from '../../kit/drawing/format';
import {
  type Cell,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Point,
  type Rect,
} from '../../kit/drawing/shapes';
import { microseconds } from '../../kit/text/microseconds';
import { forkText } from './fork-text';
import { note, title, words } from './pieces';

const AXIS = 16;
const RATES = 26;
/** Room at the right for each track's figures. */
const FIGURES = 112;
const BARS = 40;

/** Writes a second, in equal slices of the time. Samples come at uneven gaps. */
function ratesOf(samples: ForkFrame['samples'], elapsed: number): number[] {
  if (samples.length < 2 || elapsed === 0) return [];
  const total = scaleLinear(
    samples.map(({ micros }) => micros),
    samples.map(({ writes }) => writes),
  );
  const slice = elapsed / BARS;
  const before = (bar: number): number => (bar === BARS ? samples.at(-1)!.writes : total(bar * slice));
  return Array.from({ length: BARS }, (_, bar) => ((before(bar + 1) - before(bar)) * 1e6) / slice);
}

export function layoutGrowth({ samples, ...frame }: ForkFrame, rect: Rect, { language }: Options): Drawing {
  const text = forkText[language];
  const width = rect.width - FIGURES;
  const height = rect.height - AXIS - RATES - 6;
  const ratesY = rect.y + height + 6;
  const elapsed = samples.at(-1)?.micros ?? 0;
  const extra = frame.copied * frame.pageBytes;
  const rates = ratesOf(samples, elapsed);
  const peak = Math.max(0, ...rates);
  // One write in a thin slice is a high peak, so the figure is the mean.
  const mean = rates.reduce((sum, each) => sum + each, 0) / BARS;
  const figure = mean < 10 ? String(Number(mean.toPrecision(2))) : shortCount(Math.round(mean));
  const x = scaleLinear([0, Math.max(1, elapsed)], [0, width]);
  const memory = scaleLinear([0, Math.max(4 * frame.pageBytes, extra)], [rect.y + height - 3, rect.y + 5]);
  const rate = scaleLinear([0, Math.max(1, peak)], [0, RATES - 3]);

  const track = (id: string, y: number, tall: number, bars: Cell[] = []): Item => ({
    id,
    x: rect.x,
    y,
    width,
    height: tall,
    backdrop: true,
    cells: [{ x: 0, y: 0, width, height: tall, tone: 'muted', look: 'patch' }, ...bars],
    labels: [],
  });
  const pitch = width / BARS;
  const bars = rates
    .map((each) => rate(each))
    .map((tall, bar): Cell => ({
      x: bar * pitch + 1,
      y: RATES - tall,
      width: pitch - 2,
      height: tall,
      tone: 'structure',
      look: 'bar',
    }));
  const points = samples.map(({ micros, extraBytes }): Point => [rect.x + x(micros), memory(extraBytes)]);
  const right = rect.x + width + 8;
  const share = Math.round((100 * frame.copied) / Math.max(1, frame.pages));
  const items = [
    track('extra track', rect.y, height),
    track('rate track', ratesY, RATES, bars),
    words('extra name', 0, rect.y + height / 2 - 14, [title(text.extra[0])]),
    words('extra unit', 0, rect.y + height / 2 + 1, [note(text.extra[1])]),
    { ...words('extra', right, rect.y + 2, [title(`+${byteSize(extra)}`, 'new')]), data: { extra } },
    words('share', right, rect.y + 17, [note(text.share(share))]),
    words('rate name', 0, ratesY + 6, [title(text.rate)]),
    words('mean', right, ratesY + 6, [note(text.mean(figure), 'structure')]),
    words('forked', rect.x, ratesY + RATES + 2, [note('fork')]),
    words('elapsed', rect.x + width, ratesY + RATES + 2, [note(text.later(microseconds(elapsed)))], 'end'),
  ];
  return enclose(items, points.length > 1 ? [{ id: 'growth', points, tone: 'new', bare: true }] : []);
}

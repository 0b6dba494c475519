/** One pass of the loop, magnified. Beside the network's delay, its few microseconds would be a sliver. */
import type { LoopChart, LoopSpan } from '../../../world/api';
import { textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
} from '../../kit/drawing/shapes';
import { microseconds } from '../../kit/text/microseconds';
import { GUTTER, timeScale } from './lanes';
import { loopText } from './text';

const FUNNEL = 18;
const HEIGHT = 34;
const MOST_SPANS = 40;

/** From the poll before the span in hand, or else before the last, up to the next poll. */
function passOf(spans: LoopSpan[], at: number | null): LoopSpan[] {
  const index = at === null ? spans.length - 1 : Math.max(0, at);
  const first = Math.max(
    0,
    spans.slice(0, index + 1).findLastIndex(({ phase }) => phase === 'poll'),
  );
  const next = spans.findIndex(({ phase }, other) => other > first && phase === 'poll');
  return spans.slice(first, next < 0 ? undefined : next);
}

/** Only a simple chart has room for one. */
export function hasCloseUp({ lanes, spans }: LoopChart, { squeeze }: Options): boolean {
  return squeeze < 2 && lanes.length <= 2 && spans.every(({ thread }) => thread === 0);
}

export function layoutCloseUp(chart: LoopChart, at: number | null, { width, language }: Options): Drawing {
  const text = loopText[language];
  const pass = passOf(chart.spans, at);
  if (pass.length > MOST_SPANS) return enclose([], [], { height: FUNNEL + HEIGHT });
  const [start, end] = [pass[0]!.start, pass.at(-1)!.end];
  const x = (time: number): number =>
    GUTTER.left + ((time - start) / (end - start || 1)) * (width - GUTTER.left);
  const items = pass.map((span, index): Item => {
    const rect = {
      x: x(span.start),
      y: FUNNEL,
      width: Math.max(1.5, x(span.end) - x(span.start) - 1),
      height: HEIGHT,
    };
    const name = span.phase === 'execute' ? span.command : text.phases[span.phase];
    const time = microseconds(span.end - span.start);
    const fits = (words: string): boolean => textWidth(words, 'title') + 2 < rect.width;
    const lines = [
      ...(fits(name) ? [[{ text: name, font: 'title' as const }]] : []),
      ...(fits(name) && fits(`${time} `) ? [[{ text: time, font: 'small' as const }]] : []),
    ];
    const tone =
      at !== null && span === chart.spans[at] ? 'current' : span.phase === 'execute' ? 'structure' : 'muted';
    return { ...box(`${index}`, rect, tone, lines), title: `${name} · ${time}`, data: { span: span.phase } };
  });
  const scale = timeScale(chart, width);
  const links = [start, end].map((time, side): Link => ({
    id: `side ${side}`,
    points: [
      [scale(time - chart.start), 0],
      [x(time), FUNNEL],
    ],
    dashed: true,
    bare: true,
  }));
  const heading = [
    caption('name', 0, FUNNEL + 3, [{ text: text.pass, font: 'title' }]),
    caption('time', 0, FUNNEL + 18, [{ text: microseconds(end - start), font: 'small' }]),
  ];
  return enclose([...heading, ...items], links);
}

/** Small things that these pictures are drawn with. */
import { duration } from '../../kit/drawing/format';
import { cutEnd, type Font, textWidth } from '../../kit/drawing/measure';
import {
  type Cell,
  clamp,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Label,
  type Link,
  type Options,
  type Point,
  type Rect,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import { isUpright } from '../../kit/drawing/upright';
import type { Language } from '../../kit/text/language';

const LEAST = {
  wide: { width: 600, height: 224 },
  upright: { width: 340, height: 290 },
  details: { width: 660, height: 310 },
};
/** Below this width, parts go under each other. */
const NARROW = 560;

/** These pictures fill whatever room they get, so it is their least size that sets the scale. */
export function roomFor<O extends Options>(options: O): O {
  const least = LEAST[options.details ? 'details' : isUpright(options) ? 'upright' : 'wide'];
  return {
    ...options,
    width: clamp(options.width, least.width, options.details ? Infinity : 740),
    height: clamp(options.height, least.height, least.height + 60),
  };
}

export const isNarrow = ({ width }: { width: number }): boolean => width < NARROW;

/** A picture under its headline. `draw` is given the room that is left, and starts at 0. */
export function headed<O extends Options>(says: string, options: O, draw: (rest: O) => Drawing): Drawing {
  const { items, links } = draw({ ...options, height: options.height - HEADLINE_HEIGHT });
  return enclose(
    [headline(says, options.width), ...items.map((item) => ({ ...item, y: item.y + HEADLINE_HEIGHT }))],
    links.map((link) => ({ ...link, points: link.points.map(([x, y]): Point => [x, y + HEADLINE_HEIGHT]) })),
    options,
  );
}

/** At most `count`, spread evenly from the first to the last. */
export function evenly<T>(all: T[], count: number): T[] {
  if (all.length <= count) return all;
  const stride = (all.length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, index) => all[Math.round(index * stride)]!);
}

/** As much of a line as fits. */
export function within(width: number, ...spans: Span[]): Span[] {
  return spans.flatMap((span, index) => {
    const room = width - spansWidth(spans.slice(0, index));
    return room < 14 ? [] : [{ ...span, text: cutEnd(span.text, room, span.font) }];
  });
}

/** Breaks at spaces, and in Chinese after a punctuation mark. */
export function wrapped(text: string, width: number, font: Font): string[] {
  const lines = [''];
  for (const word of text.split(/(?<=[ ，。；：])/)) {
    if (lines.at(-1) && textWidth((lines.at(-1) + word).trimEnd(), font) > width) lines.push('');
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => cutEnd(line.trimEnd(), width, font));
}

export function words(text: string, font: Font = 'note', tone?: Tone): Span {
  return { text, font, tone };
}

export function label(x: number, y: number, anchor: Label['anchor'], ...spans: Span[]): Label {
  return { x, y, anchor, spans };
}

export function bar(x: number, y: number, width: number, height: number, tone: Tone): Cell {
  return { x, y, width: Math.max(0, width), height: Math.max(0, height), tone, look: 'bar' };
}

export function track(x: number, y: number, width: number, height: number): Cell {
  return { x, y, width, height, tone: 'muted', look: 'patch' };
}

export function rule(x: number, y: number, width: number, height: number): Cell {
  return { x, y, width, height, tone: 'plain', look: 'rule' };
}

/** An item behind the others: headings, axes and panels. */
export function backdrop(id: string, rect: Rect, cells: Cell[], labels: Label[], data?: Item['data']): Item {
  return { id, ...rect, cells, labels, backdrop: true, data };
}

export function panel(id: string, rect: Rect, labels: Label[], data?: Item['data']): Item {
  return backdrop(id, rect, [{ ...rect, x: 0, y: 0, tone: 'plain', look: 'panel' }], labels, data);
}

export function upright(id: string, x: number, top: number, bottom: number, tone?: Tone): Link {
  return {
    id,
    tone,
    bare: true,
    points: [
      [x, top],
      [x, bottom],
    ],
  };
}

/** Some text in the middle of where a picture would be. */
export function notice(id: string, rect: Rect, text: string): Item {
  const lines = wrapped(text, rect.width - 8, 'note');
  const top = (rect.height - (lines.length - 1) * 15) / 2;
  const labels = lines.map((line, row) => label(rect.width / 2, top + row * 15, 'middle', words(line)));
  return backdrop(id, rect, [], labels, { notice: id });
}

export function percent(share: number): string {
  const value = 100 * share;
  return `${value > 0 && value < 1 ? Number(value.toPrecision(1)) : Math.round(value)}%`;
}

export function seconds(value: number, language: Language): string {
  return value === 0 ? `0 ${language === 'zh' ? '秒' : 's'}` : duration(value * 1000, language);
}

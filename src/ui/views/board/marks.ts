/** Small things that these pictures are drawn with. */
import { duration } from '../../kit/drawing/format';
import type { Font } from '../../kit/drawing/measure';
import type { Cell, Item, Label, Link, Options, Rect, Span, Tone } from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';

const LEAST = { width: 650, height: 280 };

/** These pictures fill whatever room they get, so it is their least size that sets the scale. */
export function roomFor(options: Options): Options {
  const give = options.squeeze >= 2 ? 0.88 : 1;
  return {
    ...options,
    width: Math.max(LEAST.width * give, options.width),
    height: Math.min(Math.max(LEAST.height, options.height), 400),
  };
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

/** A line of text in the middle of where a picture would be. */
export function notice(id: string, rect: Rect, text: string): Item {
  return backdrop(id, rect, [], [label(rect.width / 2, rect.height / 2, 'middle', words(text))], {
    notice: id,
  });
}

export function percent(share: number): string {
  const value = 100 * share;
  return `${value > 0 && value < 1 ? Number(value.toPrecision(1)) : Math.round(value)}%`;
}

export function seconds(value: number, language: Language): string {
  return value === 0 ? `0 ${language === 'zh' ? '秒' : 's'}` : duration(value * 1000, language);
}

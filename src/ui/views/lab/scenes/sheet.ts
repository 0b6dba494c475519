/** What the scenes draw on. Its marks stand exactly where the frame puts them, and only cards and chips glide. */
import type { LabFrame, Localized, Picture, Subject } from '../../../../world/labs/api';
import { cut, cutEnd, type Font, textWidth } from '../../../kit/drawing/measure';
import type {
  Cell,
  Drawing,
  Item,
  Label,
  Point,
  Rect,
  Room,
  Size,
  Span,
  Tone,
} from '../../../kit/drawing/shapes';
import type { Language } from '../../../kit/text/language';
import { sceneText } from './text';

/** Where room is short, the wide layout may be as narrow as `squeezed`. */
export const WIDE = { width: 620, squeezed: 520, height: 200 };
const NARROW = { width: 330, height: 290 };

/** The canvas centres a line of the usual size. Larger ones stand this much lower. */
const DROP: Partial<Record<Font, number>> = { large: 1.5, headline: 2, huge: 8, giant: 16 };

export type Framed<Shown extends Subject> = LabFrame & { picture: Picture<Shown> };

export interface Headline {
  words: string;
  tone?: Tone;
}

export class Sheet implements Size {
  readonly narrow: boolean;
  readonly width: number;
  readonly height: number;
  /** Under the headline. */
  readonly top: number;
  readonly text: (typeof sceneText)[Language];
  private readonly items: Item[] = [];

  constructor(
    room: Room,
    private readonly language: Language,
  ) {
    this.narrow = room.width < (room.squeeze > 0 ? WIDE.squeezed : WIDE.width);
    this.width = Math.max(room.width, NARROW.width);
    // A larger scale is not worth the narrow layout, unless the room is upright.
    this.height = Math.max(
      room.height,
      this.narrow ? Math.max(NARROW.height, 0.62 * this.width) : WIDE.height,
    );
    this.top = this.narrow ? 48 : 30;
    this.text = sceneText[language];
  }

  say(text: Localized): string {
    return text[this.language];
  }

  /** Any number of outlines, as one shape. */
  draw(id: string, tone: Tone, look: Cell['look'], ...paths: string[]): void {
    const path = paths.join('');
    if (path === '') return;
    const cells = [{ x: 0, y: 0, width: 0, height: 0, tone, look: look ?? lookOf(tone), path }];
    this.items.push({ ...this.whole(id), cells, data: { shape: id, count: paths.length } });
  }

  /** One line, cut to `width`. `y` is its middle. */
  write(id: string, [x, y]: Point, width: number, span: Span, anchor: Label['anchor'] = 'middle'): void {
    const text = cutEnd(span.text, width, span.font);
    const title = text === span.text ? undefined : span.text;
    const labels = [
      {
        x,
        y: y + (DROP[span.font] ?? 0),
        anchor,
        spans: [{ ...span, text }],
      },
    ];
    if (text !== '') this.items.push({ ...this.whole(id), labels, title, data: { says: id } });
  }

  /** A number or a short value, as large as fits. */
  figure(id: string, at: Point, width: number, text: string, tone: Tone, most: Font = 'huge'): void {
    const font = [most, 'huge' as const].find((each) => textWidth(text, each) <= width) ?? 'large';
    this.write(id, at, width, { text, tone, font });
  }

  /** A box with a line of text. It glides to where the next frame has it. */
  chip(id: string, rect: Rect, tone: Tone, words: string, font: Font = 'small'): Item {
    const { width, height } = rect;
    const text = cut(words, width - 4, font);
    const item: Item = {
      id,
      ...rect,
      cells: [{ x: 0, y: 0, width, height, tone, look: lookOf(tone) }],
      labels: text ? [{ x: width / 2, y: height / 2, anchor: 'middle', spans: [{ text, font, tone }] }] : [],
      title: text === words ? undefined : words,
      data: { chip: id, tone },
    };
    this.items.push(item);
    return item;
  }

  /** Swatches with their meanings, in a row. Those that do not fit are left out. */
  legend([left, y]: Point, width: number, entries: [Tone, string][]): void {
    let x = left;
    for (const [tone, text] of entries) {
      const length = 12 + textWidth(text, 'note');
      if (x + length > left + width) return;
      this.draw(`swatch ${tone}`, tone, 'bar', dot([x + 4, y], 4));
      this.write(`legend ${tone}`, [x + 12, y], length, { text, font: 'note' }, 'start');
      x += length + 8;
    }
  }

  /** Holds back what `work` draws until `draw` is called, so that other marks can go under it. */
  aside<T>(work: () => T): { result: T; draw: () => void } {
    const { length } = this.items;
    const result = work();
    const held = this.items.splice(length);
    return { result, draw: () => void this.items.push(...held) };
  }

  finish({ words, tone }: Headline): Drawing {
    const { width, height } = this;
    const lines = this.narrow ? inTwo(words, width) : [words];
    const labels = lines.map((line, row): Label => {
      const spans: Span[] = [{ text: cutEnd(line, width, 'headline'), font: 'headline', tone }];
      return { x: 0, y: 11 + 20 * row, anchor: 'start', spans };
    });
    const headline = { ...this.whole('headline'), labels, title: words, data: { kind: 'headline', tone } };
    return { width, height, items: [headline, ...this.items], links: [] };
  }

  private whole(id: string): Item {
    return { id, x: 0, y: 0, width: this.width, height: this.height, cells: [], labels: [] };
  }
}

/** Here red means wrong, and not gone. */
const lookOf = (tone: Tone): Cell['look'] => (tone === 'removed' ? 'firm' : undefined);

function inTwo(words: string, width: number): string[] {
  const fitted = cutEnd(words, width, 'headline');
  if (fitted === words) return [words];
  const space = /\p{Script=Han}/u.test(words) ? -1 : fitted.lastIndexOf(' ');
  const end = space > 0 ? space : fitted.length - 1;
  return [words.slice(0, end), words.slice(end).trim()];
}

const n = (value: number): number => Math.round(value * 10) / 10;

export const line = (...points: Point[]): string => `M${points.map(([x, y]) => `${n(x)} ${n(y)}`).join('L')}`;

export const block = ({ x, y, width, height }: Rect): string =>
  `M${n(x)} ${n(y)}h${n(width)}v${n(height)}h${n(-width)}z`;

export function rounded({ x, y, width, height }: Rect, radius = 8): string {
  const r = n(Math.min(radius, width / 2, height / 2));
  const [w, h] = [n(width - 2 * r), n(height - 2 * r)];
  const corner = (dx: number, dy: number): string => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
  return `M${n(x + r)} ${n(y)}h${w}${corner(1, 1)}v${h}${corner(-1, 1)}h${-w}${corner(-1, -1)}v${-h}${corner(1, -1)}z`;
}

export const dot = ([x, y]: Point, r: number): string =>
  `M${n(x - r)} ${n(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

export const cross = ([x, y]: Point, r: number): string =>
  line([x - r, y - r], [x + r, y + r]) + line([x - r, y + r], [x + r, y - r]);

/** The head of an arrow that comes from `from`. */
export function head([fromX, fromY]: Point, [x, y]: Point): string {
  const angle = Math.atan2(y - fromY, x - fromX);
  const back = (turn: number): Point => [x - 9 * Math.cos(angle + turn), y - 9 * Math.sin(angle + turn)];
  return `${line([x, y], back(0.5), back(-0.5))}z`;
}

export function cylinder({ x, y, width, height }: Rect): string {
  const arc = (dx: number, sweep: number): string => `a${n(width / 2)} 7 0 0 ${sweep} ${n(dx)} 0`;
  const lid = `M${n(x)} ${n(y + 7)}${arc(width, 1)}${arc(-width, 1)}`;
  return `M${n(x)} ${n(y + 7)}${arc(width, 1)}v${n(height - 14)}${arc(-width, 1)}z${lid}`;
}

export const along = ([x1, y1]: Point, [x2, y2]: Point, share: number): Point => [
  x1 + (x2 - x1) * share,
  y1 + (y2 - y1) * share,
];

/** Places for as many boxes of a size as `area` holds, in rows from its top left. */
export function grid(area: Rect, { width, height }: Size, gap = 3): Rect[] {
  const columns = Math.max(1, Math.floor((area.width + gap) / (width + gap)));
  const rows = Math.max(0, Math.floor((area.height + gap) / (height + gap)));
  const left = area.x + (area.width + gap - columns * (width + gap)) / 2;
  return Array.from({ length: columns * rows }, (_, at) => ({
    x: left + (at % columns) * (width + gap),
    y: area.y + Math.floor(at / columns) * (height + gap),
    width,
    height,
  }));
}

export const seconds = (ms: number): string =>
  ms < 9950 ? (ms / 1000).toFixed(1) : String(Math.round(ms / 1000));

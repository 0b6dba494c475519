/**
 * What a layout returns: items and links, as plain data, in units that are pixels at scale 1. Layouts know
 * nothing of the DOM, and the canvas knows nothing of Redis. A shape with the same `id` in the next drawing
 * is the same thing, and moves there.
 */
import type { Gap, GeoArea, Mark } from '../../../world/api';
import type { Language } from '../text/language';
import { cutEnd, type Font, textWidth } from './measure';

/** `structure` is Redis's own bookkeeping, `muted` is spent or secondary, `empty` is unused room, and `vote` an election. */
export type Tone = Mark | 'plain' | 'structure' | 'muted' | 'empty' | 'vote';

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

export type Point = [x: number, y: number];

export interface Cell extends Rect {
  tone: Tone;
  /**
   * A `patch` has no outline, a `bar` is solid, and a `rule` is a hairline between two bytes. A `wash` lets what is
   * behind it show, and a `line`, `dashes` and a `trace` have no fill. A `firm` outline is never broken.
   */
  look?: 'patch' | 'bar' | 'rule' | 'round' | 'panel' | 'firm' | 'wash' | 'line' | 'dashes' | 'trace';
  /** An SVG path to draw in place of the rectangle. It does not glide. */
  path?: string;
}

export interface Span {
  text: string;
  font: Font;
  tone?: Tone;
}

/** `y` is the middle of the line. */
export interface Label {
  x: number;
  y: number;
  anchor: 'start' | 'middle' | 'end';
  spans: Span[];
}

/** Shown on hover or focus. Each row is some bits, bytes or a name, and what they mean. */
export interface Tip {
  heading: string;
  rows: { code: string; tone?: Tone; meaning: string }[];
  note?: string;
}

/** Becomes `data-*` attributes. */
type Data = Record<string, string | number | boolean | undefined>;

/** Cells and labels are placed relative to the item. The first cell wears the mark's badge. */
export interface Item extends Rect {
  id: string;
  cells: Cell[];
  labels: Label[];
  /** The part of the world whose coastlines fill the item. */
  land?: GeoArea;
  /** Lies behind other items and may hold them. */
  backdrop?: boolean;
  mark?: Mark;
  /** Leaves off the mark's badge, where something else is its sign. */
  unbadged?: boolean;
  /** The whole of any text that was cut. */
  title?: string;
  tip?: Tip;
  /** What a click or Enter does. */
  action?: () => void;
  data?: Data;
}

export interface Link {
  id: string;
  points: Point[];
  tone?: Tone;
  dashed?: boolean;
  /** Without an arrowhead. */
  bare?: boolean;
  label?: string;
  /** How far along the link its label stands, if not halfway. */
  labelAt?: number;
  data?: Data;
}

export interface Drawing extends Size {
  items: Item[];
  links: Link[];
  /** A row has been broken, which a somewhat smaller scale might avoid. */
  wrapped?: boolean;
}

/**
 * How much a layout may give up in order to fit. At 0 it gives up nothing, at 1 it cuts labels, at 2 it
 * packs rows closely and simplifies a secondary part, and at 3 it keeps only that part's outline.
 */
export type Squeeze = 0 | 1 | 2 | 3;

export interface Room extends Size {
  squeeze: Squeeze;
}

export interface Options extends Room {
  language: Language;
  details: boolean;
}

export function isGap(element: { gap?: boolean }): element is Gap {
  return element.gap === true;
}

export function withoutGaps<T extends { gap?: false }>(elements: (T | Gap)[]): T[] {
  return elements.filter((element): element is T => !element.gap);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function centred(x: number, y: number, text: string, font: Font, tone?: Tone): Label {
  return { x, y, anchor: 'middle', spans: [{ text, font, tone }] };
}

export function spansWidth(spans: Span[]): number {
  return sum(spans.map((span) => textWidth(span.text, span.font)));
}

/** An item that is one cell, with its lines of text spread evenly down the middle. */
export function box(id: string, rect: Rect, tone: Tone, lines: Span[][]): Item {
  const { x, y, width, height } = rect;
  const labels = lines.map((spans, line): Label => {
    const middle = height / 2 + (line - (lines.length - 1) / 2) * 14;
    return { x: width / 2, y: middle, anchor: 'middle', spans };
  });
  return { id, x, y, width, height, cells: [{ x: 0, y: 0, width, height, tone }], labels };
}

/** An item that is one line of text. */
export function caption(id: string, x: number, y: number, spans: Span[]): Item {
  const labels: Label[] = [{ x: 0, y: 7, anchor: 'start', spans }];
  return { id, x, y, width: spansWidth(spans), height: 14, cells: [], labels };
}

export const HEADLINE_HEIGHT = 30;

/** The one thing that a picture says, at its top. What is drawn under it starts at `HEADLINE_HEIGHT`. */
export function headline(words: string, width: number): Item {
  const text = cutEnd(words, width, 'headline');
  const line = caption('headline', 0, 3, [{ text, font: 'headline' }]);
  return { ...line, title: text === words ? undefined : words, data: { kind: 'headline' } };
}

/** A drawing just large enough for its shapes, or as large as `least`. */
export function enclose(items: Item[], links: Link[], least: Partial<Size> = {}): Drawing {
  const points = links.flatMap((link) => link.points);
  return {
    items,
    links,
    width: Math.max(least.width ?? 0, ...items.map((item) => item.x + item.width), ...points.map(([x]) => x)),
    height: Math.max(
      least.height ?? 0,
      ...items.map((item) => item.y + item.height),
      ...points.map(([, y]) => y),
    ),
  };
}

function numberRepeats<T extends Item | Link>(shapes: T[]): T[] {
  const taken = new Set(shapes.map(({ id }) => id));
  if (taken.size === shapes.length) return shapes;
  const repeats = new Map<string, number>();
  return shapes.map((shape) => {
    let { id } = shape;
    let repeat = repeats.get(id) ?? 0;
    if (repeat > 0) while (taken.has(id)) id = `${shape.id}#${++repeat}`;
    repeats.set(shape.id, Math.max(1, repeat));
    taken.add(id);
    return { ...shape, id };
  });
}

/** Of two shapes with one ID, the canvas could never take one away. IDs may hold users' text, so no layout is trusted. */
export function withOwnIds(drawing: Drawing): Drawing {
  return { ...drawing, items: numberRepeats(drawing.items), links: numberRepeats(drawing.links) };
}

export interface Layer {
  /** Keeps this drawing's IDs apart from the others', and becomes `data-part`. */
  part: string;
  drawing: Drawing;
  y: number;
}

export function combine(layers: Layer[]): Drawing {
  const own = (part: string, shape: Item | Link): Pick<Item, 'id' | 'data'> => ({
    id: `${part}/${shape.id}`,
    data: { part, ...shape.data },
  });
  return {
    items: layers.flatMap(({ part, drawing, y }) =>
      drawing.items.map((item) => ({ ...item, ...own(part, item), y: item.y + y })),
    ),
    links: layers.flatMap(({ part, drawing, y }) =>
      drawing.links.map((link) => ({
        ...link,
        ...own(part, link),
        points: link.points.map((point): Point => [point[0], point[1] + y]),
      })),
    ),
    wrapped: layers.some(({ drawing }) => drawing.wrapped),
    width: Math.max(...layers.map(({ drawing }) => drawing.width)),
    height: Math.max(...layers.map(({ drawing, y }) => y + drawing.height)),
  };
}

/** Lays out a 16:9 slide: a title, the whole diagram whatever the zoom, and the caption. */
import type { Rect } from '../../../kit/drawing/shapes';
import type { Sign } from '../../../kit/picture/stage';
import { element, type Figure } from '../../../kit/picture/svg';
import { scaleFor } from './camera';
import { wrap } from './wrap';

export const SLIDE = { width: 1280, height: 720 };
const MARGIN = 48;
const WIDTH = SLIDE.width - 2 * MARGIN;
const LEADING = 1.36;

export interface Parts {
  title: string;
  facts: string;
  caption: string;
  figure: Figure | null;
  legend: Sign[];
}

/** Where the parts of a slide begin, from the top. */
export interface Bands {
  facts: number;
  stage: number;
  legend: number;
  end: number;
}

interface Type {
  font: '--font' | '--mono';
  size: number;
  weight: number;
  ink: '--ink' | '--ink-soft';
}

const TITLE: Type = { font: '--mono', size: 28, weight: 700, ink: '--ink' };
const FACTS: Type = { font: '--font', size: 18, weight: 400, ink: '--ink-soft' };
const CAPTION: Type = { font: '--font', size: 24, weight: 500, ink: '--ink' };
const LEGEND: Type = { ...FACTS, size: 16 };

function themed(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

const ruler = document.createElement('canvas').getContext('2d')!;

function widthOf(text: string, { font, size, weight }: Type): number {
  ruler.font = `${weight} ${size}px ${themed(font)}`;
  return ruler.measureText(text).width;
}

function linesOf(text: string, type: Type, width: number, limit: number): string[] {
  return text === '' ? [] : wrap(text, (line) => widthOf(line, type) <= width, limit);
}

function write(lines: string[], { font, size, weight, ink }: Type, x: number, top: number): Element[] {
  const look = { 'font-family': themed(font), 'font-size': size, 'font-weight': weight, fill: themed(ink) };
  return lines.map((line, index) =>
    element('text', { x, y: top + size * (1 + index * LEADING), ...look }, line),
  );
}

/** Ends at the right margin. */
function legendAt(legend: Parts['legend'], top: number): Element[] {
  let right = SLIDE.width - MARGIN;
  return legend.toReversed().flatMap(({ badge, label }) => {
    const x = right - widthOf(label, LEGEND);
    right = x - (badge ? 42 : 20);
    const transform = `translate(${x - 14} ${top + 10.5})`;
    return [...(badge ? [element('g', { transform }, badge)] : []), ...write([label], LEGEND, x, top)];
  });
}

const titleLines = (title: string): string[] => linesOf(title, TITLE, WIDTH, 2);
const captionLines = (caption: string): string[] => linesOf(caption, CAPTION, WIDTH, 4);

/** With room for the words of any of these slides. */
export function bandsFor(slides: Parts[]): Bands {
  const titles = Math.max(...slides.map(({ title }) => titleLines(title).length));
  const captions = Math.max(...slides.map(({ caption }) => captionLines(caption).length));
  const facts = 30 + titles * TITLE.size * LEADING + 2;
  const stage = facts + (slides.some((slide) => slide.facts !== '') ? 42 : 20);
  const end = Math.round(SLIDE.height - (captions > 0 ? 50 + captions * CAPTION.size * LEADING : 0));
  const legend = end - (slides.some((slide) => slide.legend.length > 0) ? 32 : 0);
  return { facts, stage: Math.round(stage), legend, end };
}

export function roomIn({ stage, legend }: Bands): Rect {
  return { x: MARGIN, y: stage + 16, width: WIDTH, height: legend - stage - 28 };
}

/** A shape on its way may be out of view, and must not cross the words. */
function diagramIn(bands: Bands, figure: Figure, view: Rect): Element[] {
  const room = roomIn(bands);
  const scale = scaleFor(view, room);
  const x = room.x + room.width / 2 - (view.x + view.width / 2) * scale;
  const y = room.y + room.height / 2 - (view.y + view.height / 2) * scale;
  const window = element('rect', { y: bands.stage, width: SLIDE.width, height: bands.legend - bands.stage });
  const diagram = element('g', { transform: `translate(${x} ${y}) scale(${scale})` }, figure.copy());
  return [
    element('clipPath', { id: 'stage' }, window),
    element('g', { 'clip-path': 'url(#stage)' }, diagram),
  ];
}

/** `fonts` is `@font-face` rules. The slides of a series share their bands, and often the part of the diagram in view. */
export function slideOf(parts: Parts, fonts: string, series?: { bands: Bands; view: Rect }): string {
  const { title, facts, caption, figure, legend } = parts;
  const bands = series?.bands ?? bandsFor([parts]);
  const svg = element(
    'svg',
    {
      ...SLIDE,
      viewBox: `0 0 ${SLIDE.width} ${SLIDE.height}`,
      role: 'img',
      lang: document.documentElement.lang,
    },
    element('title', {}, title),
    element('desc', {}, caption),
    element(
      'style',
      {},
      `${fonts}text{white-space:pre;font-variant-ligatures:none;text-rendering:geometricPrecision}`,
    ),
    element('rect', { ...SLIDE, fill: themed('--surface') }),
    element('rect', {
      y: bands.stage,
      width: SLIDE.width,
      height: bands.end - bands.stage,
      fill: themed('--stage'),
    }),
    ...write(titleLines(title), TITLE, MARGIN, 30),
    ...write(linesOf(facts, FACTS, WIDTH, 1), FACTS, MARGIN, bands.facts),
    ...legendAt(legend, bands.legend),
    ...(figure ? diagramIn(bands, figure, series?.view ?? figure.box) : []),
    ...write(captionLines(caption), CAPTION, MARGIN, bands.end + 20),
  );
  svg.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  // The serialiser escapes markup, but lets through the characters that XML has no way to write.
  return new XMLSerializer()
    .serializeToString(svg)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}

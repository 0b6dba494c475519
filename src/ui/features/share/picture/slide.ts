/** Lays out a 16:9 slide: a title, the whole diagram whatever the zoom, and the caption. */
import { inlined } from './inline';
import { wrap } from './wrap';

export const SLIDE = { width: 1280, height: 720 };
const MARGIN = 48;
const WIDTH = SLIDE.width - 2 * MARGIN;
/** A small diagram would otherwise dwarf the title. */
const LARGEST_SCALE = 2.4;
const LEADING = 1.36;

export interface Parts {
  title: string;
  facts: string;
  caption: string;
  /** In its own coordinates, inside the camera. */
  shapes: SVGGraphicsElement;
  legend: { badge: Element | null; label: string }[];
  /** `@font-face` rules with the fonts in them. */
  fonts: string;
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

function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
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
    // A plot's sign is a short line that starts at its origin, and a badge is a dot round it.
    const transform =
      badge instanceof SVGSVGElement
        ? `translate(${x - 30} ${top + 6.5})`
        : `translate(${x - 14} ${top + 10.5}) scale(1.6)`;
    return [
      ...(badge ? [element('g', { transform }, inlined(badge))] : []),
      ...write([label], LEGEND, x, top),
    ];
  });
}

function diagramBetween(shapes: SVGGraphicsElement, top: number, bottom: number): Element {
  const box = shapes.getBBox();
  const scale = Math.min(LARGEST_SCALE, WIDTH / box.width, (bottom - top) / box.height);
  const x = SLIDE.width / 2 - (box.x + box.width / 2) * scale;
  const y = (top + bottom) / 2 - (box.y + box.height / 2) * scale;
  return element('g', { transform: `translate(${x} ${y}) scale(${scale})` }, inlined(shapes));
}

export function slideOf({ title, facts, caption, shapes, legend, fonts }: Parts): string {
  const titleLines = linesOf(title, TITLE, WIDTH, 2);
  const captionLines = linesOf(caption, CAPTION, WIDTH, 4);
  const factsTop = 30 + titleLines.length * TITLE.size * LEADING + 2;
  const captionTop = SLIDE.height - 30 - captionLines.length * CAPTION.size * LEADING;
  const stage = { top: factsTop + 42, bottom: caption ? captionTop - 20 : SLIDE.height };
  const legendTop = stage.bottom - (legend.length > 0 ? 32 : 0);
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
      y: stage.top,
      width: SLIDE.width,
      height: stage.bottom - stage.top,
      fill: themed('--stage'),
    }),
    ...write(titleLines, TITLE, MARGIN, 30),
    ...write(linesOf(facts, FACTS, WIDTH, 1), FACTS, MARGIN, factsTop),
    ...legendAt(legend, legendTop),
    diagramBetween(shapes, stage.top + 16, legendTop - 12),
    ...write(captionLines, CAPTION, MARGIN, captionTop),
  );
  svg.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  // The serialiser escapes markup, but lets through the characters that XML has no way to write.
  return new XMLSerializer()
    .serializeToString(svg)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}

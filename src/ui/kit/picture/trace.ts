/** Redraws a view that is made of HTML, such as a lab, as plain shapes: its boxes, its text and the diagrams in it. */
import type { Rect } from '../drawing/shapes';
import { inlined, paintOf } from './inline';
import { element, type Figure } from './svg';

/** A view's title becomes the picture's, and its controls are of no use there. */
const LEFT_OUT = 'header, footer, select, input, [data-icon-only], :has(> [aria-pressed])';
const SIDES = ['top', 'right', 'bottom', 'left'] as const;

let clips = 0;

const plain = ({ x, y, width, height }: Rect): Record<string, number> => ({ x, y, width, height });

function paint(name: 'fill' | 'stroke', computed: string): Record<string, string | number> {
  const { colour, alpha } = paintOf(computed);
  return { [name]: colour, [`${name}-opacity`]: alpha };
}

function boxOf(rect: DOMRect, style: CSSStyleDeclaration): Element[] {
  const sides = SIDES.filter((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0);
  const outline = (side: string): Record<string, string | number> => ({
    ...paint('stroke', style.getPropertyValue(`border-${side}-color`)),
    'stroke-width': parseFloat(style.getPropertyValue(`border-${side}-width`)),
    'stroke-dasharray': style.getPropertyValue(`border-${side}-style`) === 'solid' ? 'none' : '3 2',
  });
  const fill = paint('fill', style.backgroundColor);
  const rx = Math.min(parseFloat(style.borderTopLeftRadius), rect.height / 2);
  if (sides.length === SIDES.length)
    return [element('rect', { ...plain(rect), rx, ...fill, ...outline('top') })];
  const edge = (side: (typeof SIDES)[number]): string =>
    side === 'top' || side === 'bottom'
      ? `M${rect.left} ${rect[side]}H${rect.right}`
      : `M${rect[side]} ${rect.top}V${rect.bottom}`;
  return [
    ...(fill.fill === 'none' ? [] : [element('rect', { ...plain(rect), rx, ...fill })]),
    ...sides.map((side) => element('path', { d: edge(side), ...outline(side) })),
  ];
}

/** Where the browser broke the text. */
function linesOf(node: Text, collapses: boolean): { text: string; rect: DOMRect }[] {
  const range = new Range();
  const lines: { text: string; rect: DOMRect }[] = [];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const rect = [...range.getClientRects()].findLast(({ width }) => width > 0);
    const line = lines.at(-1);
    const text = collapses ? letter.replace(/[\n\t]/, ' ') : letter;
    if (rect && line && Math.abs(line.rect.y - rect.y) < rect.height / 2) line.text += text;
    else if (rect) lines.push({ text, rect });
  }
  return lines.filter(({ text }) => text.trim() !== '');
}

function textOf(node: Text, style: CSSStyleDeclaration): Element[] {
  const look = {
    ...paint('fill', style.color),
    'font-family': style.fontFamily,
    'font-size': parseFloat(style.fontSize),
    'font-weight': style.fontWeight,
    'font-style': style.fontStyle,
    'dominant-baseline': 'central',
  };
  return linesOf(node, !style.whiteSpace.startsWith('pre')).map(({ text, rect }) =>
    element('text', { x: rect.x, y: rect.y + rect.height / 2, ...look }, text),
  );
}

function clipped(rect: DOMRect, shapes: Element[]): Element[] {
  const id = `clip-${clips++}`;
  const outline = element('clipPath', { id }, element('rect', plain(rect)));
  return [outline, element('g', { 'clip-path': `url(#${id})` }, ...shapes)];
}

function diagramOf(svg: SVGSVGElement): Element {
  const { a, b, c, d, e, f } = svg.getScreenCTM()!;
  return element('g', { transform: `matrix(${[a, b, c, d, e, f].join(' ')})` }, inlined(svg));
}

function shapesOf(source: Element, within: DOMRect): Element[] {
  const style = getComputedStyle(source);
  if (style.display === 'none' || style.visibility === 'hidden' || source.matches(LEFT_OUT)) return [];
  const rect = source.getBoundingClientRect();
  if (rect.height > 0 && (rect.bottom <= within.top || rect.top >= within.bottom)) return [];
  if (source instanceof SVGSVGElement) return clipped(rect, [diagramOf(source)]);
  const cuts = style.overflow !== 'visible';
  const inner = [...source.childNodes].flatMap((child) => {
    if (child instanceof Text) return textOf(child, style);
    return child instanceof Element ? shapesOf(child, cuts ? rect : within) : [];
  });
  const shapes = [...boxOf(rect, style), ...(cuts ? clipped(rect, inner) : inner)];
  return style.opacity === '1' ? shapes : [element('g', { opacity: style.opacity }, ...shapes)];
}

export function traced(view: Element): Figure {
  const parts = [...view.children].filter((part) => !part.matches(LEFT_OUT) && part.checkVisibility());
  const rects = parts.map((part) => part.getBoundingClientRect());
  const [x, y] = [Math.min(...rects.map(({ left }) => left)), Math.min(...rects.map(({ top }) => top))];
  const width = Math.max(...rects.map(({ right }) => right)) - x;
  const height = Math.max(...rects.map(({ bottom }) => bottom)) - y;
  return {
    box: { x, y, width, height },
    copy: () => element('g', {}, ...parts.flatMap((part, index) => shapesOf(part, rects[index]!))),
  };
}

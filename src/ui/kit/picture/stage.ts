/** Reads the stage and its caption from the page, so that every view exports alike. */
import { inlined, paintOf } from './inline';
import { element, type Figure } from './svg';

export interface Sign {
  /** About 16 units wide, round its origin. */
  badge: Element | null;
  label: string;
}

const DIAGRAM = '#stage :is([data-diagram], [data-poster]) [data-settled]';

/** As a lesson's mask hides it. */
const isHidden = (part: Element): boolean => getComputedStyle(part).visibility === 'hidden';

export function figureOf(shapes: SVGGraphicsElement): Figure {
  const { x, y, width, height } = shapes.getBBox();
  return { box: { x, y, width, height }, copy: () => inlined(shapes) };
}

export function stageFigure(): Figure | null {
  const diagram = document.querySelector<SVGGraphicsElement>(DIAGRAM);
  if (!diagram || isHidden(diagram)) return null;
  const figure = figureOf(diagram);
  return figure.box.width > 0 && figure.box.height > 0 ? figure : null;
}

export function isStageMoving(): boolean {
  return document.querySelector('#stage [data-settled=false]') !== null;
}

export function stageHeading(): string[] {
  const parts = '#stage :is(h2, h2 + select > :checked, h2 + p > *, h2 + select + p > *)';
  return [...document.querySelectorAll(parts)]
    .filter((part) => !isHidden(part))
    .map(({ textContent }) => textContent.trim());
}

/** Without its hints, which are about the page's buttons. */
export function stageCaption(): string {
  const sentence = document.querySelector('.caption-bar p');
  if (!sentence || isHidden(sentence)) return '';
  const parts = [...sentence.childNodes].map((node) => {
    if (!(node instanceof Element)) return node.textContent;
    if (node.matches('.soft') || isHidden(node)) return '';
    return node.matches('.caption-reply') ? ` ${node.textContent} ` : node.textContent;
  });
  return parts.join('').replace(/ +/g, ' ').trim();
}

function badgeOf(item: Element): Element | null {
  const [drawn, swatch] = [item.querySelector('svg > g'), item.querySelector('i')];
  if (drawn) return element('g', { transform: 'scale(1.6)' }, inlined(drawn));
  if (!swatch) return null;
  const { backgroundColor, opacity } = getComputedStyle(swatch);
  const { colour: fill, alpha } = paintOf(backgroundColor);
  const square = { x: -7, y: -7, width: 14, height: 14, rx: 2 };
  return element('rect', { ...square, fill, opacity: alpha * Number(opacity) });
}

/** The marks of steps are explained only while the diagram has some. */
export function stageLegend(): Sign[] {
  const diagram = document.querySelector(DIAGRAM);
  if (!diagram) return [];
  const marked = diagram.querySelector('[data-mark]') !== null;
  return [...document.querySelectorAll('#stage ul:has(> li > svg > g, > li > i[data-tone]) > li')]
    .filter((item) => !isHidden(item))
    .filter((item) => marked || !item.querySelector('svg > g:not([data-swatch])'))
    .map((item) => ({
      badge: badgeOf(item),
      label: [...item.childNodes]
        .map(({ textContent }) => textContent)
        .join(' ')
        .trim(),
    }));
}

/** Copies drawn shapes with their styles as plain attributes, which slide programs understand. */

const PAINT = ['fill', 'stroke'];
const OUTLINE = ['stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'];
const LETTERING = ['font-family', 'font-size', 'font-weight', 'font-style', 'text-anchor', 'paint-order'];
/** For the page's behaviour, and of no use in a picture. */
const DROPPED = /^(class|style|role|tabindex|pointer-events|aria-.*|data-.*)$/;

/** A computed colour is `rgb(…)` or `rgba(…)` or, after `color-mix`, `color(srgb …)` from 0 to 1. */
export function paintOf(computed: string): { colour: string; alpha: number } {
  if (!/^(rgb|color)/.test(computed)) return { colour: computed, alpha: 1 };
  const [red = 0, green = 0, blue = 0, alpha = 1] = (computed.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
  const channels = [red, green, blue].map((value) =>
    Math.round(computed.startsWith('color') ? value * 255 : value),
  );
  return alpha === 0 ? { colour: 'none', alpha: 1 } : { colour: `rgb(${channels.join(',')})`, alpha };
}

function restyle(source: Element, copy: Element): void {
  const style = getComputedStyle(source);
  const take = (names: string[]): void =>
    names.forEach((name) => copy.setAttribute(name, style.getPropertyValue(name).replace(/(?<=\d)px/g, '')));
  for (const name of copy.getAttributeNames()) if (DROPPED.test(name)) copy.removeAttribute(name);
  if (style.opacity !== '1') take(['opacity']);
  if (style.display === 'none') take(['display']);
  // A shape that glides by a transition is placed by its style.
  if (source instanceof SVGElement && source.style.transform) copy.setAttribute('transform', style.transform);
  if (source instanceof SVGGElement) return;
  for (const name of PAINT) {
    const { colour, alpha } = paintOf(style.getPropertyValue(name));
    copy.setAttribute(name, colour);
    copy.setAttribute(`${name}-opacity`, String(alpha * Number(style.getPropertyValue(`${name}-opacity`))));
  }
  if (style.stroke !== 'none') take(OUTLINE);
  if (source instanceof SVGTextContentElement) take(LETTERING);
}

export function inlined(source: Element): Element {
  const copy = source.cloneNode(true) as Element;
  const copies = [copy, ...copy.querySelectorAll('*')];
  [source, ...source.querySelectorAll('*')].forEach((element, index) => {
    // What is hidden may be a question's answer, and is not to be found in the file either.
    if (getComputedStyle(element).visibility === 'hidden') copies[index]!.remove();
    else restyle(element, copies[index]!);
  });
  if (getComputedStyle(source).visibility === 'hidden') copy.replaceChildren();
  for (const tooltip of copy.querySelectorAll('title')) tooltip.remove();
  if (!(source instanceof SVGSVGElement)) return copy;
  // A nested `svg` would fill the slide, so only its shapes are taken.
  const group = document.createElementNS(source.namespaceURI, 'g');
  group.append(...copy.children);
  return group;
}

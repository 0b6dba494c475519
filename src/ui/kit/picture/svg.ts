import type { Rect } from '../drawing/shapes';

/** Something on the page that can be copied into a picture. */
export interface Figure {
  box: Rect;
  /** In the box's coordinates, and with no need of the page's styles. */
  copy: () => Element;
}

export function element(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

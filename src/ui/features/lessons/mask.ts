/**
 * Keeps an open question's answer off the screen. It works on the page and not on layouts, so that it holds in
 * every view, whether that is drawn on the canvas or not. `mask.css` does the hiding.
 */
import type { Mask } from '../../../world/lessons/api';
import './mask.css';

const PICTURE_AND_CAPTION = '#stage, .caption-bar';

const escaped = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Finds whole words and numbers: `2` is not in `128` or `2.5`. Chinese has no such edges. */
export function finderOf(words: string[]): RegExp {
  const patterns = words.map(
    (each) =>
      (/^\w/.test(each) ? '(?<!\\w|\\d[.,])' : '') +
      escaped(each) +
      (/\w$/.test(each) ? '(?!\\w|[.,]\\d)' : ''),
  );
  return new RegExp(patterns.join('|'), 'i');
}

function cover(finder: RegExp | null): void {
  const labels = new Set<Element>();
  for (const root of finder ? document.querySelectorAll(PICTURE_AND_CAPTION) : []) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const label = node.parentElement!.closest('text, p') ?? node.parentElement!;
      if (finder?.test(node.textContent!) || finder?.test(label.textContent)) labels.add(label);
    }
  }
  for (const old of document.querySelectorAll('[data-covered]'))
    if (!labels.has(old)) old.removeAttribute('data-covered');
  for (const label of labels) label.setAttribute('data-covered', '');
}

let observer: MutationObserver | null = null;

export function setMask(mask: Mask | null): void {
  const { body } = document;
  if (mask) body.dataset.mask = mask.parts.join(' ');
  else delete body.dataset.mask;
  const finder = mask?.words.length ? finderOf(mask.words) : null;
  cover(finder);
  observer?.disconnect();
  // It is told before the browser paints, so a new label is never seen.
  observer = finder && new MutationObserver(() => cover(finder));
  observer?.observe(body, { subtree: true, childList: true, characterData: true });
}

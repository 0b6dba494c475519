/** Text widths without a browser: exact for the monospaced fonts, and close for the others. */
import { eastAsianWidth } from 'get-east-asian-width';

/** The sizes are those of `canvas.module.css`. `advance` is a Latin character's width, and `thin` a thin one's, in ems. */
const FONTS = {
  code: { size: 12, advance: 0.6, thin: 0.6 },
  strong: { size: 12, advance: 0.6, thin: 0.6 },
  large: { size: 16, advance: 0.6, thin: 0.6 },
  huge: { size: 34, advance: 0.6, thin: 0.6 },
  giant: { size: 56, advance: 0.6, thin: 0.6 },
  small: { size: 11, advance: 0.6, thin: 0.6 },
  note: { size: 11, advance: 0.62, thin: 0.32 },
  headline: { size: 17, advance: 0.64, thin: 0.35 },
  title: { size: 12, advance: 0.65, thin: 0.35 },
};

const THIN = new Set(' .,:·’[]fijlrt');

export type Font = keyof typeof FONTS;

export function textWidth(text: string, font: Font): number {
  const { size, advance, thin } = FONTS[font];
  let ems = 0;
  for (const character of text) {
    if (eastAsianWidth(character.codePointAt(0)!) === 2) ems += 1;
    else ems += THIN.has(character) ? thin : advance;
  }
  return ems * size;
}

const graphemes = new Intl.Segmenter();

function characters(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** As many of the first characters as fit. */
function take(from: string[], width: number, font: Font): string[] {
  let used = 0;
  const over = from.findIndex((character) => (used += textWidth(character, font)) > width + 0.01);
  return over < 0 ? from : from.slice(0, over);
}

/** For numbers, and for whatever else says most at its start. */
export function cutEnd(text: string, width: number, font: Font): string {
  if (textWidth(text, font) <= width + 0.01) return text;
  return `${take(characters(text), width - textWidth('…', font), font).join('')}…`;
}

/** Cuts out the middle, or all of the start if room is short, since names such as `user:1001` differ at the end. */
export function cut(text: string, width: number, font: Font): string {
  if (textWidth(text, font) <= width + 0.01) return text;
  // The engine has already dropped the end of a very long text.
  if (text.endsWith('…')) return cutEnd(text, width, font);
  const all = characters(text);
  const room = width - textWidth('…', font);
  const start = room < textWidth('12345678', font) ? '' : take(all, room * 0.4, font).join('');
  const end = take(all.toReversed(), room - textWidth(start, font), font).reverse();
  return `${start}…${end.join('')}`;
}

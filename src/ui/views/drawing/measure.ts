/** Text widths without a browser: exact for the monospaced fonts, and on the safe side for the others. */
import { eastAsianWidth } from 'get-east-asian-width';

/** The sizes are those of `canvas.module.css`. `advance` is a narrow character's width, in ems. */
const FONTS = {
  code: { size: 12, advance: 0.6 },
  strong: { size: 12, advance: 0.6 },
  small: { size: 11, advance: 0.6 },
  note: { size: 11, advance: 0.54 },
  title: { size: 12, advance: 0.58 },
};

export type Font = keyof typeof FONTS;

export function textWidth(text: string, font: Font): number {
  const { size, advance } = FONTS[font];
  let ems = 0;
  for (const character of text) ems += eastAsianWidth(character.codePointAt(0)!) === 2 ? 1 : advance;
  return ems * size;
}

const graphemes = new Intl.Segmenter();

/** Cuts out the middle and keeps more of the end, since names such as `user:1001` differ there. */
export function cut(text: string, width: number, font: Font): string {
  if (textWidth(text, font) <= width + 0.01) return text;
  const characters = Array.from(graphemes.segment(text.replace(/…$/, '')), ({ segment }) => segment);
  let room = width - textWidth('…', font);
  const take = (from: string[], most: number): string[] => {
    const taken: string[] = [];
    for (const character of from) {
      const needed = textWidth(character, font);
      if (needed > most) break;
      most -= needed;
      room -= needed;
      taken.push(character);
    }
    return taken;
  };
  // The engine has already dropped the end of a very long text.
  if (text.endsWith('…')) return `${take(characters, room).join('')}…`;
  const end = take(characters.toReversed(), Math.max(room * 0.6, Math.min(room, 37))).reverse();
  return `${take(characters, room).join('')}…${end.join('')}`;
}

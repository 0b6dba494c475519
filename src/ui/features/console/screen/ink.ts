/** The console's colours, and the one door through which text reaches the terminal. */
import type { ITheme } from '@xterm/xterm';

/** Dark in both of the page's themes, like the terminal that it stands for. */
export const THEME: ITheme = {
  background: '#14171f',
  foreground: '#e4e8f1',
  cursor: '#e4e8f1',
  cursorAccent: '#14171f',
  selectionBackground: '#39487a',
  selectionInactiveBackground: '#2c3553',
  scrollbarSliderBackground: '#8b96ad26',
  scrollbarSliderHoverBackground: '#8b96ad59',
  red: '#ff8f82',
  green: '#74dba8',
  yellow: '#f5bd62',
  blue: '#a3b8ff',
  magenta: '#e2b5ff',
  brightBlack: '#8b96ad',
};

const CODES = {
  plain: '0',
  prompt: '32',
  error: '31',
  note: '34',
  mark: '33',
  differs: '35',
  quiet: '90',
  chosen: '7',
};

export type Ink = keyof typeof CODES;

export interface Span {
  text: string;
  ink: Ink;
}

/**
 * Controls, direction overrides and whatever else would act on the terminal, or not show. Then, as a group, what
 * is drawn on the character before it: the terminal and its fonts take quadratic time over a long run of those.
 */
const SPECIAL =
  /[\p{C}\p{Zl}\p{Zp}]|([\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\u0e33\u0eb3\u1160-\u11ff])/gu;
const MOST_ATTACHED = 30;
const encoder = new TextEncoder();

const escaped = (character: string): string =>
  Array.from(encoder.encode(character), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** What cannot be shown becomes the escapes of its bytes, as in a reply. A tab only separates arguments. */
export function visible(text: string): string {
  let attached = 0;
  let end = 0;
  return text.replace(SPECIAL, (character, mark: string | undefined, at: number) => {
    attached = mark ? 1 + (at === end ? attached : 0) : 0;
    end = at + character.length;
    if (character === '\t') return ' ';
    return mark && attached <= MOST_ATTACHED ? mark : escaped(character);
  });
}

export function paint(spans: Span[]): string {
  return spans.map(({ text, ink }) => `\x1b[${CODES[ink]}m${visible(text)}\x1b[0m`).join('');
}

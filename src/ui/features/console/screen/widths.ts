/** How many cells a character takes. The terminal is given this very rule, so it and the wrapping always agree. */
import type { IUnicodeVersionProvider, Terminal } from '@xterm/xterm';
import { eastAsianWidth } from 'get-east-asian-width';

const FIRST_MARK = 0x300;
/** Marks, formatting characters, and the vowels and finals of a Korean syllable. */
const JOINING = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;

export function cellsOf(codePoint: number): 0 | 1 | 2 {
  if (codePoint < FIRST_MARK) return 1;
  return JOINING.test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint);
}

const provider: IUnicodeVersionProvider = {
  version: 'redscope',
  wcwidth: cellsOf,
  // Bits 1 and 2 hold the width. Bit 0 puts the character in the cell before, whose width it then takes.
  charProperties(codePoint, preceding) {
    const [width, widthBefore] = [cellsOf(codePoint), preceding & 0b110];
    return width === 0 && widthBefore > 0 ? widthBefore | 1 : width << 1;
  },
};

export function adoptWidths({ unicode }: Terminal): void {
  unicode.register(provider);
  unicode.activeVersion = provider.version;
}

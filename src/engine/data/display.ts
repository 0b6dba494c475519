/** Bytes as people read them: UTF-8 text stays text, and everything else is escaped as `redis-cli` does. */
import { type Bytes, bytes, decodeUtf8 } from './bytes';

const UTF8_SEQUENCE =
  '[\\xc2-\\xdf][\\x80-\\xbf]|(?:\\xe0[\\xa0-\\xbf]|[\\xe1-\\xec\\xee\\xef][\\x80-\\xbf]|\\xed[\\x80-\\x9f])[\\x80-\\xbf]|' +
  '(?:\\xf0[\\x90-\\xbf]|[\\xf1-\\xf3][\\x80-\\xbf]|\\xf4[\\x80-\\x8f])[\\x80-\\xbf]{2}';
const NOT_PRINTABLE_ASCII = new RegExp(`${UTF8_SEQUENCE}|[^\\x20-\\x7e]`, 'g');

/** Controls, direction overrides and other characters that would act on a page or terminal, or not show. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}]/u;

/** What is drawn on the character before it. Terminals and fonts take quadratic time over a long run of these. */
const ATTACHED = /[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\u0e33\u0eb3\u1160-\u11ff]/u;
/** Unicode's own bound for stream-safe text. No language needs more. */
const MOST_ATTACHED = 30;

export const TOO_MANY_ATTACHED = new RegExp(`${ATTACHED.source}{${MOST_ATTACHED + 1}}`, 'u');

const NAMED_ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x07': '\\a',
  '\b': '\\b',
};

function escapeByte(byte: string): string {
  return NAMED_ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** Text that is safe to put on a page or in a terminal. */
export function show(text: Bytes): string {
  let attached = 0;
  let end = 0;
  return text.replace(NOT_PRINTABLE_ASCII, (match, at: number) => {
    const character = match.length > 1 ? decodeUtf8(bytes(match)) : '\0';
    attached = ATTACHED.test(character) ? 1 + (at === end ? attached : 0) : 0;
    end = at + match.length;
    return attached > MOST_ATTACHED || INVISIBLE.test(character)
      ? match.replace(/[^]/g, escapeByte)
      : character;
  });
}

/** In double quotes, as `redis-cli` prints a string and reads it back. */
export function quote(text: Bytes): string {
  return `"${show(bytes(text.replace(/[\\"]/g, '\\$&')))}"`;
}

/** As it would be typed in a command: quoted only where it has to be. */
export function asArgument(text: Bytes): string {
  const quoted = quote(text);
  return /^"[^\s"'\\#|“”‘’]+"$/u.test(quoted) ? quoted.slice(1, -1) : quoted;
}

const LABEL_BYTES = 60;

/** A short form for a diagram, so that a frame's size does not depend on a value's. */
export function label(text: Bytes): string {
  if (text.length <= LABEL_BYTES) return show(text);
  let end = LABEL_BYTES;
  while (end > LABEL_BYTES - 3 && (text.charCodeAt(end) & 0xc0) === 0x80) end--;
  return `${show(bytes(text.slice(0, end)))}…`;
}

/** A score in its shortest form, which reads better in a diagram than the 17 digits of a reply. */
export function scoreLabel(score: number): string {
  return String(score).replace('Infinity', 'inf');
}

import { bytes, type Bytes } from '../data/bytes';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' };

/** Fewer bytes end a bare word than C calls spaces: not the vertical tab or the form feed. */
const WORD_END = ' \t\r\n"\'';

function isSpace(char: string): boolean {
  return char === ' ' || (char >= '\t' && char <= '\r');
}

/**
 * Splits a line as `redis-cli` and inline requests do (`sdssplitargs`). A quote may open in the middle of a
 * word, but must close at its end; otherwise the result is null. As in C, a NUL ends the line.
 */
export function splitArguments(line: Bytes): Bytes[] | null {
  const nul = line.indexOf('\0');
  const text = nul < 0 ? line : line.slice(0, nul);
  const args: Bytes[] = [];
  let at = 0;

  for (;;) {
    while (at < text.length && isSpace(text[at]!)) at++;
    if (at === text.length) return args;

    const start = at;
    while (at < text.length && !WORD_END.includes(text[at]!)) at++;
    let word = text.slice(start, at);
    if (at < text.length && !isSpace(text[at]!)) {
      const close = closingQuote(text, at);
      if (close < 0 || (close + 1 < text.length && !isSpace(text[close + 1]!))) return null;
      const quoted = text.slice(at + 1, close);
      word += text[at] === '"' ? unescape(quoted) : quoted.replaceAll("\\'", "'");
      at = close + 1;
    }
    args.push(bytes(word));
  }
}

/** In double quotes a backslash escapes anything. In single quotes it escapes only the quote. */
function closingQuote(text: string, open: number): number {
  const quote = text[open];
  for (let at = open + 1; at < text.length; at++) {
    if (text[at] === quote) return at;
    if (text[at] === '\\' && (quote === '"' || text[at + 1] === quote)) at++;
  }
  return -1;
}

function unescape(quoted: string): string {
  return quoted.replace(/\\(x[\da-fA-F]{2}|.)/gs, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
  );
}

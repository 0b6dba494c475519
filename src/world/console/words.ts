/** A typed line as words, by `redis-cli`'s rules, with the places that tidying and completion need. */
import { type Bytes, bytes, encodeUtf8 } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import { splitArguments } from '../../engine/protocol/split';

export interface Word {
  /** As typed, with its quotes. */
  text: string;
  start: number;
  end: number;
  /** `open`: its quote never closes. `crowded`: more follows the closing quote. No word comes after either. */
  fault?: 'open' | 'crowded';
}

/** These look as if they separate arguments, and do not. */
export const ODD_SPACE = /[\u00a0\u3000]/;

/** The word at or after `from`. */
export function wordAt(line: string, from: number): Word | null {
  const bare = /[ \t-\r]*([^ \t\r\n"']*)/y;
  bare.lastIndex = from;
  const match = bare.exec(line);
  if (!match) return null;
  let end = bare.lastIndex;
  const start = end - match[1]!.length;
  if (start === line.length) return null;

  let fault: Word['fault'];
  if (line[end] === '"' || line[end] === "'") {
    const close = closingQuote(line, end);
    end = close < 0 ? line.length : close + 1;
    if (close < 0) fault = 'open';
    else if (/[^ \t-\r]/.test(line.charAt(end))) fault = 'crowded';
  }
  return { text: line.slice(start, end), start, end, fault };
}

function closingQuote(line: string, open: number): number {
  const quote = line[open];
  for (let at = open + 1; at < line.length; at++) {
    if (line[at] === quote) return at;
    if (line[at] === '\\' && (quote === '"' || line[at + 1] === quote)) at++;
  }
  return -1;
}

export function wordsOf(line: string): Word[] {
  const words: Word[] = [];
  for (let word = wordAt(line, 0); word; word = word.fault ? null : wordAt(line, word.end)) words.push(word);
  return words;
}

/** The bytes that a line sends, or null if its quotes are wrong. */
export function argumentsOf(line: string): Bytes[] | null {
  return splitArguments(encodeUtf8(line));
}

/** The bytes of one word. A faulty word stands for its own text. */
export function valueOf(word: Word): Bytes {
  return argumentsOf(word.text)?.[0] ?? encodeUtf8(word.text);
}

/** How many words come before the command's name: 1 if the line starts with a repeat count. */
export function repeatWords(words: readonly string[]): 0 | 1 {
  return words.length > 1 && /^[-+]?\d+$/.test(words[0]!) ? 1 : 0;
}

const DISPLAYED = 10_000;

/** Typed text, made safe for a page or a terminal. */
export function displayLine(text: string): string {
  const shown = show(bytes(encodeUtf8(text.slice(0, DISPLAYED))));
  return text.length > DISPLAYED ? `${shown}…` : shown;
}

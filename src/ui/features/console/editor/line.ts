/** A line of text with a cursor, and the edits that readline users expect. */
export interface Line {
  text: string;
  /** An index into `text`, between two graphemes. */
  cursor: number;
}

const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

export function lineOf(text: string): Line {
  return { text, cursor: text.length };
}

export function previousGrapheme({ text, cursor }: Line): number {
  return GRAPHEMES.segment(text).containing(cursor - 1)?.index ?? 0;
}

function nextGrapheme({ text, cursor }: Line): number {
  const grapheme = GRAPHEMES.segment(text).containing(cursor);
  return grapheme ? grapheme.index + grapheme.segment.length : text.length;
}

// A word is an argument: `user:1001` is one.
const isSpace = (text: string, index: number): boolean => /\s/.test(text.charAt(index));

function previousWord({ text, cursor }: Line): number {
  let index = text.slice(0, cursor).trimEnd().length;
  while (index > 0 && !isSpace(text, index - 1)) index--;
  return index;
}

function nextWord({ text, cursor }: Line): number {
  let index = text.length - text.slice(cursor).trimStart().length;
  while (index < text.length && !isSpace(text, index)) index++;
  return index;
}

/** Replaces the text between the cursor and `other`, on whichever side that is. */
export function replace({ text, cursor }: Line, other: number, inserted: string): Line {
  const head = text.slice(0, Math.min(cursor, other)) + inserted;
  return { text: head + text.slice(Math.max(cursor, other)), cursor: head.length };
}

type Target = (line: Line) => number;
const start: Target = () => 0;
const end: Target = (line) => line.text.length;

const moveTo =
  (target: Target) =>
  (line: Line): Line => ({ ...line, cursor: target(line) });
const deleteTo =
  (target: Target) =>
  (line: Line): Line =>
    replace(line, target(line), '');

export const EDITS = {
  left: moveTo(previousGrapheme),
  right: moveTo(nextGrapheme),
  wordLeft: moveTo(previousWord),
  wordRight: moveTo(nextWord),
  home: moveTo(start),
  end: moveTo(end),
  backspace: deleteTo(previousGrapheme),
  delete: deleteTo(nextGrapheme),
  deleteWordLeft: deleteTo(previousWord),
  deleteWordRight: deleteTo(nextWord),
  deleteToStart: deleteTo(start),
  deleteToEnd: deleteTo(end),
};

/** Where text falls on the terminal's grid. */
import { type Span, visible } from './ink';
import { cellsOf } from './widths';

export function widthOf(text: string): number {
  let width = 0;
  for (const character of visible(text)) width += cellsOf(character.codePointAt(0)!);
  return width;
}

export interface Position {
  row: number;
  column: number;
}

interface Wrapped {
  rows: Span[][];
  /** Where each span's first character falls. */
  starts: Position[];
}

/** Breaks text as the terminal will: a wide character that does not fit goes whole to the next row. */
export function wrap(spans: Span[], columns: number): Wrapped {
  let row: Span[] = [];
  let column = 0;
  const rows = [row];
  const starts: Position[] = [];

  for (const [index, { text, ink }] of spans.entries()) {
    let piece = '';
    for (const character of visible(text)) {
      const cells = cellsOf(character.codePointAt(0)!);
      if (column + cells > columns) {
        row.push({ text: piece, ink });
        rows.push((row = []));
        piece = '';
        column = 0;
      }
      starts[index] ??= { row: rows.length - 1, column };
      piece += character;
      column += cells;
    }
    row.push({ text: piece, ink });
  }
  return { rows, starts };
}

/** A word with the spaces after it. Chinese may break after any character, but not before its punctuation. */
const WORD = /\p{sc=Han}[，。、；：？！）”]*\s*|[^\s\p{sc=Han}]+\s*|\s+/gu;

/** Breaks a line of prose between words. Only a word that is wider than a row is cut. */
export function wrapWords(text: string, columns: number): string[] {
  const rows: string[] = [];
  let row = '';
  let width = 0;
  const pieces = (text.match(WORD) ?? []).flatMap((word) =>
    widthOf(word) > columns ? Array.from(word) : word,
  );
  for (const piece of pieces) {
    const cells = widthOf(piece);
    if (width > 0 && width + cells > columns) {
      rows.push(row);
      [row, width] = ['', 0];
    }
    row += piece;
    width += cells;
  }
  return [...rows, row];
}

/** As much as fits on one row, with an ellipsis if that is not all. */
export function clip(spans: Span[], columns: number): Span[] {
  if (wrap(spans, columns).rows.length === 1) return spans;
  return [...(wrap(spans, columns - 1).rows[0] ?? []), { text: '…', ink: 'quiet' }];
}

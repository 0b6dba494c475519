/** The live area under the transcript: lines that are still running, the line being edited, and Tab's list. */
import type { Progress, Waiting } from '../../../../world/api';
import type { Language } from '../../../kit/text/language';
import type { Editor } from '../editor/editor';
import { TEXT } from './text';
import { paint, type Span } from './ink';
import { note } from './transcript';
import { clip, type Position, widthOf, wrap } from './wrap';

export interface Prompt {
  prompt: string;
  editor: Editor;
  hint: string;
  /** Submitted and not yet answered. */
  running: string[];
  /** What the client's last line still waits for. */
  waiting?: Waiting | null;
  busy: Progress | null;
  language: Language;
}

interface Size {
  cols: number;
  rows: number;
}

/** Text to write at the start of an empty row, and where it leaves the cursor. */
export interface Drawing {
  text: string;
  cursor: Position;
  rowsUnderCursor: number;
}

const MAX_MENU_ROWS = 4;

function waitingRows({ prompt, running, waiting, busy, language }: Prompt, { cols }: Size): Span[][] {
  const rows = running.map((text): Span[] => [
    { text: prompt, ink: 'prompt' },
    {
      text: text
        .trimStart()
        .slice(0, cols * 2)
        .replace(/[\r\n][^]*/, ' …'),
      ink: 'plain',
    },
  ]);
  if (waiting && !busy) rows.push(...note(TEXT[language].waits[waiting], 'note', cols));
  if (busy) {
    const { working, stopHint } = TEXT[language];
    const share = busy.fraction === null ? '' : ` ${Math.floor(busy.fraction * 100)}%`;
    rows.push([{ text: `${working}${share} · ${stopHint}`, ink: 'quiet' }]);
  }
  return rows.map((row) => clip(row, cols));
}

/** The page of candidates that holds the chosen one. */
function menuRows({ editor: { menu }, language }: Prompt, { cols, rows }: Size): Span[][] {
  const height = Math.min(MAX_MENU_ROWS, rows - 3);
  if (!menu || height < 1) return [];
  const width = Math.max(...menu.candidates.map(widthOf)) + 2;
  const across = Math.max(1, Math.floor(cols / width));
  const pageSize = across * height;
  const first = Math.floor((menu.chosen ?? 0) / pageSize) * pageSize;
  const page = menu.candidates.slice(first, first + pageSize);

  const lines = Array.from({ length: Math.ceil(page.length / across) }, (_, row) =>
    page.slice(row * across, (row + 1) * across).flatMap((text, column): Span[] => [
      { text, ink: first + row * across + column === menu.chosen ? 'chosen' : 'note' },
      { text: ' '.repeat(width - widthOf(text)), ink: 'plain' },
    ]),
  );
  const left = menu.candidates.length - first - page.length;
  if (left > 0) lines.push([{ text: `… ${TEXT[language].more(left)}`, ink: 'quiet' }]);
  return lines.map((line) => clip(line, cols));
}

function lead({ prompt, editor: { search }, language }: Prompt): Span {
  if (!search) return { text: prompt, ink: 'prompt' };
  const label = TEXT[language][search.failed ? 'searchFailed' : 'search'];
  return { text: `(${label} ‘${search.query}’) `, ink: search.failed ? 'error' : 'note' };
}

function editedRows(state: Prompt, { cols, rows: height }: Size): { rows: Span[][]; cursor: Position } {
  const { text, cursor } = state.editor.line;
  // Of a huge line, only what could be on the screen is laid out. Skipping whole rows keeps the columns still.
  const reach = 4 * cols * height;
  const from = Math.max(0, Math.floor((cursor - reach) / cols) * cols);
  // The last space is the cell that the cursor takes at the end of the line. A hint takes its place.
  const before: Span = { text: text.slice(from, cursor), ink: 'plain' };
  const after: Span = { text: `${text.slice(cursor, cursor + reach)} `, ink: 'plain' };
  const { rows, starts } = wrap([lead(state), before, after], cols);
  const position = starts[2] ?? { row: 0, column: 0 };

  const hint = state.hint.trim();
  if (hint && cursor === text.length && !state.editor.search) {
    const typed = rows.pop()?.slice(0, -1) ?? [];
    rows.push(clip([...typed, { text: text.endsWith(' ') ? hint : ` ${hint}`, ink: 'quiet' }], cols));
  }
  return { rows, cursor: position };
}

/** Never taller than the screen, since a terminal cannot erase what has scrolled away. */
export function drawPrompt(state: Prompt, size: Size): Drawing {
  const edited = editedRows(state, size);
  const below = menuRows(state, size);
  const room = size.rows - below.length;
  const first = Math.max(0, edited.cursor.row - room + 1);
  const shown = edited.rows.slice(first, first + room);
  const waiting = waitingRows(state, size);
  const above = waiting.slice(Math.max(0, waiting.length - (room - shown.length)));

  const cursor = { row: above.length + edited.cursor.row - first, column: edited.cursor.column };
  const rowsUnderCursor = above.length + shown.length + below.length - 1 - cursor.row;
  // The terminal wraps the edited line itself, so that a copy of it has no line breaks.
  const text = [...above, shown.flat(), ...below].map(paint).join('\r\n');
  return { text: `${text}${up(rowsUnderCursor)}\x1b[${cursor.column + 1}G`, cursor, rowsUnderCursor };
}

/** Takes a drawing off the screen, and leaves the cursor where it began. */
export function erase({ cursor }: Drawing): string {
  return `${up(cursor.row)}\r\x1b[J`;
}

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : '';
}

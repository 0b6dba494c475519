/** The line editor, as a pure function from a state and a key to the next state. */
import type { Completion } from '../../../../world/api';
import type { Key } from './keys';
import { EDITS, type Line, lineOf, previousGrapheme, replace } from './line';

export interface Editor {
  line: Line;
  /** While Up and Down browse: the history as it was, then the draft, with any edits made on the way. */
  browsing?: { lines: string[]; index: number };
  /** While Ctrl+R searches. `index` is that of the match in `line`. */
  search?: { query: string; index: number; failed: boolean; draft: Line };
  /** While Tab lists candidates. `chosen` is the one in `line`, once Tab has begun to cycle. */
  menu?: Completion & { chosen: number | null };
}

/** What the editor asks of its surroundings. */
export type Request = { kind: 'submit' | 'complete'; text: string } | { kind: 'clear' };

interface Outcome {
  editor: Editor;
  request?: Request;
}

export const EMPTY: Editor = { line: lineOf('') };

function browse(editor: Editor, by: 1 | -1, history: readonly string[]): Editor {
  const { lines, index } = editor.browsing ?? { lines: [...history, ''], index: history.length };
  const text = lines[index + by];
  if (text === undefined) return { line: editor.line, browsing: editor.browsing };
  return { line: lineOf(text), browsing: { lines: lines.with(index, editor.line.text), index: index + by } };
}

type Search = NonNullable<Editor['search']>;

/** Shows the newest line at or before `from` that holds the query, in any letter case. */
function seek(line: Line, search: Search, from: number, history: readonly string[]): Editor {
  if (search.query === '')
    return { line: search.draft, search: { ...search, index: history.length, failed: false } };
  const query = search.query.toLowerCase();
  const index = history.findLastIndex((text, at) => at <= from && text.toLowerCase().includes(query));
  const match = history[index];
  return match === undefined
    ? { line, search: { ...search, failed: true } }
    : { line: lineOf(match), search: { ...search, index, failed: false } };
}

/** Null if the key ends the search, and then acts on the line that was found. */
function pressInSearch(line: Line, search: Search, key: Key, history: readonly string[]): Editor | null {
  if (key === 'cancel') return { line: search.draft };
  if (key === 'search') return seek(line, search, search.index - 1, history);
  if (key === 'backspace') {
    const query = search.query.slice(0, previousGrapheme(lineOf(search.query)));
    return seek(line, { ...search, query }, history.length, history);
  }
  if (typeof key === 'string') return null;
  return seek(line, { ...search, query: search.query + key.text }, search.index, history);
}

function cycle(line: Line, menu: NonNullable<Editor['menu']>): Editor {
  const chosen = ((menu.chosen ?? -1) + 1) % menu.candidates.length;
  return { line: replace(line, menu.from, menu.candidates[chosen] ?? ''), menu: { ...menu, chosen } };
}

function insert({ line, browsing }: Editor, text: string): Outcome {
  const joined = replace(line, line.cursor, text);
  // The world decides what pasted lines mean: some are replies, and a quote may span several.
  if (/[\r\n]/.test(text)) return { editor: EMPTY, request: { kind: 'submit', text: joined.text } };
  return { editor: { line: joined, browsing } };
}

export function press(editor: Editor, key: Key, history: readonly string[]): Outcome {
  const { line, browsing, search, menu } = editor;
  if (search) {
    const searched = pressInSearch(line, search, key, history);
    return searched ? { editor: searched } : press({ line }, key, history);
  }
  if (typeof key !== 'string') return insert(editor, key.text);

  switch (key) {
    case 'enter':
      return { editor: EMPTY, request: line.text.trim() ? { kind: 'submit', text: line.text } : undefined };
    case 'cancel':
      return { editor: EMPTY };
    case 'clear':
      return { editor, request: { kind: 'clear' } };
    case 'older':
    case 'newer':
      return { editor: browse(editor, key === 'older' ? -1 : 1, history) };
    case 'search':
      return { editor: { line, search: { query: '', index: history.length, failed: false, draft: line } } };
    case 'complete':
      if (menu) return { editor: cycle(line, menu) };
      return { editor, request: { kind: 'complete', text: line.text.slice(0, line.cursor) } };
    default:
      return { editor: { line: EDITS[key](line), browsing } };
  }
}

function commonPrefix([first = '', ...others]: string[]): string {
  let end = 0;
  while (end < first.length && others.every((other) => other[end] === first[end])) end++;
  // The first place that differs may be inside a character.
  return end === first.length ? first : first.slice(0, previousGrapheme({ text: first, cursor: end + 1 }));
}

/** One candidate is taken whole. Several give their common prefix, and are listed for Tab to cycle through. */
export function applyCompletion(editor: Editor, { from, candidates }: Completion): Editor {
  const { line } = editor;
  const [only] = candidates;
  if (only === undefined) return editor;
  if (candidates.length === 1) {
    return { line: replace(line, from, line.text[line.cursor] === ' ' ? only : `${only} `) };
  }
  const prefix = commonPrefix(candidates);
  return {
    line: prefix.length > line.cursor - from ? replace(line, from, prefix) : line,
    menu: { from, candidates, chosen: null },
  };
}

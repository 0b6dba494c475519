/** Markdown, with `{{figures}}`. HTML is off, so `<b>` is text like any other. */
import MarkdownIt, { type Token } from 'markdown-it';
import type { Excerpt } from './fields';

const parser = new MarkdownIt({ html: false, maxNesting: 20 }).disable('strikethrough');
// Every link becomes a token, so that a bad one is reported instead of being left as text.
parser.validateLink = () => true;

parser.inline.ruler.before('emphasis', 'figure', (state, silent) => {
  if (!state.src.startsWith('{{', state.pos)) return false;
  const [line = ''] = state.src.slice(state.pos + 2, state.posMax).split('\n', 1);
  const length = line.indexOf('}}');
  if (!silent)
    state.push(length < 0 ? 'open_figure' : 'figure', '', 0).content = line.slice(0, length).trim();
  state.pos += length < 0 ? 2 + line.length : length + 4;
  return true;
});

// As typed with a Chinese keyboard or pasted from a web page, `##` is followed by an odd space or by none.
parser.core.ruler.before('block', 'heading_space', (state) => {
  let fenced = false;
  const lines = state.src.split('\n').map((line) => {
    if (/^ {0,3}(```|~~~)/.test(line)) fenced = !fenced;
    return fenced ? line : line.replace(/^(#{1,6})[\u00a0\u3000]|^(#{2,6})(?=[^#\s])/, '$1$2 ');
  });
  state.src = lines.join('\n');
});

/** A token with those that stood between it and its closing token. */
export interface Node {
  /** Without `_open`. */
  type: string;
  token: Token;
  line: number;
  children: Node[];
}

function nest(tokens: Token[], firstLine: number): Node[] {
  const open: Node[][] = [[]];
  let line = firstLine;
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    if (token.map) line = firstLine + token.map[0];
    const children = token.type === 'inline' ? nest(token.children ?? [], line) : [];
    const siblings = open.at(-1)!;
    if (token.type === 'inline') for (const child of children) siblings.push(child);
    else siblings.push({ type: token.type.replace(/_open$/, ''), token, line, children });
    // Emphasis can nest without end. Past this depth its contents join their parent's.
    if (token.nesting > 0) open.push(open.length < 30 ? children : siblings);
    if (token.type === 'softbreak' || token.type === 'hardbreak') line++;
  }
  return open[0]!;
}

export function parseMarkdown({ text, line }: Excerpt): Node[] {
  return nest(parser.parse(text, {}), line);
}

export function parseInline({ text, line }: Excerpt): Node[] {
  return nest(parser.parseInline(text, {}), line);
}

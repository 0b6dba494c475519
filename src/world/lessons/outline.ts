/** Cuts a lesson's body into pages, and each page into prose and blocks. Nothing is run yet. */
import { nearest } from '../console/advice';
import type { Excerpt } from './blocks/fields';
import { LESSON_LIMITS } from './mistakes/limits';
import { type Node, parseMarkdown } from './blocks/markdown';
import { TEXT } from './mistakes/messages';
import { Mistake, type Problems } from './mistakes/problems';

const KINDS = [
  'setup',
  'run',
  'show',
  'predict',
  'challenge',
  'plot',
  'scripts',
  'assert',
  'remember',
  'projector',
] as const;
const WITH_SCRIPT: readonly string[] = ['setup', 'run', 'predict', 'challenge', 'plot', 'scripts'];
/** Names of languages that are one slip away from a block's. */
const LANGUAGES = ['rust', 'ron', 'script'];

export interface Fenced {
  kind: (typeof KINDS)[number];
  line: number;
  body: Excerpt;
  /** Whether its commands are meant to get error replies. */
  errors: boolean;
}

export type Section = Fenced | { kind: 'prose'; line: number; nodes: Node[] };

export interface PageOutline {
  title: string;
  line: number;
  sections: Section[];
}

const wordsAfterFence = ({ token }: Node): string[] => token.info.trim().toLowerCase().split(/\s+/);
const kindOf = (node: Node): Fenced['kind'] | undefined =>
  node.type === 'fence' ? KINDS.find((kind) => kind === wordsAfterFence(node)[0]) : undefined;

function textOf({ type, token, children }: Node): string {
  if (type === 'softbreak') return ' ';
  return children.length > 0 ? children.map(textOf).join('') : token.content;
}

/** A fence that lacks its end runs on to the end of the text, or swallows the next block's opening line. */
function isClosed({ token: { map, content, markup } }: Node): boolean {
  const lines = content.split('\n');
  const inside = lines.length - (lines.at(-1) === '' ? 1 : 0);
  return map![1] - map![0] === inside + 2 && !lines.some((line) => line.trimStart().startsWith(markup));
}

/** Reports what would otherwise be shown as a listing when the author meant it to run. */
function checkListings(node: Node, problems: Problems): void {
  if (kindOf(node)) problems.add(node.line, TEXT.nested);
  else if (node.type === 'fence') {
    const name = wordsAfterFence(node)[0]!;
    const meant = LANGUAGES.includes(name) ? null : nearest(name, KINDS);
    if (meant) problems.add(node.line, TEXT.misspeltBlock(name, meant));
  } else if (
    node.type === 'code_block' &&
    /^(```|~~~|## )/m.test(node.token.content.replace(/^[ \t]+/gm, ''))
  )
    problems.add(node.line, TEXT.indented);
  for (const child of node.children) checkListings(child, problems);
}

function readFence(node: Node, kind: Fenced['kind'], problems: Problems): Fenced {
  const options = wordsAfterFence(node).slice(1);
  const stray = options.find((word) => word !== 'errors' || !WITH_SCRIPT.includes(kind));
  if (stray) problems.add(node.line, TEXT.blockOption(stray));
  const body = { text: node.token.content.trimEnd(), line: node.line + 1 };
  return { kind, line: node.line, body, errors: options.includes('errors') };
}

/** What stands before the first `##` is a page of its own only if it is more than a `#` title and set-up. */
export function outline(body: Excerpt, title: string, problems: Problems): PageOutline[] {
  const pages: PageOutline[] = [{ title, line: body.line, sections: [] }];
  let begun = false;
  for (const node of parseMarkdown(body)) {
    const { line, type, token } = node;
    const { sections } = pages.at(-1)!;
    const kind = kindOf(node);
    const last = sections.at(-1);
    if (type === 'fence' && !isClosed(node)) problems.add(line, TEXT.unclosed);
    else if (type === 'heading' && token.markup.startsWith('#') && token.markup.length <= 2) {
      const preamble: boolean =
        !begun && sections.every((section) => ['setup', 'show', 'scripts'].includes(section.kind));
      begun = !preamble || token.markup === '##';
      const heading = textOf(node)
        .replace(/\s+/g, ' ')
        .replace(/\p{Cc}/gu, '');
      if (!heading) problems.add(line, TEXT.untitledPage);
      pages.push({ title: heading, line, sections: preamble ? pages.pop()!.sections : [] });
      if (pages.length > LESSON_LIMITS.pages) throw new Mistake(TEXT.tooManyPages, line);
    } else if (kind) sections.push(readFence(node, kind, problems));
    else {
      checkListings(node, problems);
      if (last?.kind === 'prose') last.nodes.push(node);
      else sections.push({ kind: 'prose', line, nodes: [node] });
    }
  }
  if (problems.count === 0 && pages.every((page) => page.sections.length === 0))
    throw new Mistake(TEXT.noPages, body.line);
  return pages;
}

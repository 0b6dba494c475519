/**
 * Ties running code to its text. When a lab's `app.ts` is built, `plugin.ts` puts a call of `mark` in each of its
 * `yield*` lines, and hands its text to `register`. Where nothing is built, as under tsx, no line is known.
 */
import type { Excerpt } from './frame';

/** The line of the last `yield*` that was reached. */
export const cursor: { line: number | null } = { line: null };

const origins = new WeakMap<object, { name: string; source: string }>();

/** @public Called by built code. */
export function mark(line: number): undefined {
  cursor.line = line;
}

/** @public Called by built code. */
export function register(source: string, functions: Record<string, object>): void {
  for (const [name, value] of Object.entries(functions)) origins.set(value, { name, source });
}

/** A function or a constant, with the comments above it, up to the next blank line at the margin. */
const DECLARATION = /^(?:\/[/*].*\n)*(?:export )?(?:function\*?|const) (\w+).*(?:\n+[ }\])`].*)*/gm;
/** The words of a line that is all comment, in TypeScript or Lua. */
const COMMENT = /(?<=^ *(?:\/\/|--) ).*/gm;
/** Names in these are not uses. */
const NOT_CODE = /\/[/*].*|'.*?'|`[^`]*`|\.\w+/g;

/** These functions, and all of their file that they use, with the constants last. */
export function excerpts(functions: object[], comments: Record<string, string> = {}): Excerpt[] {
  const entries = functions.flatMap((value) => origins.get(value) ?? []);
  const source = entries[0]?.source ?? '';
  const declared = new Map([...source.matchAll(DECLARATION)].map((match) => [match[1]!, match]));
  const wanted = new Set<string>();
  const visit = (name: string): void => {
    if (wanted.has(name) || !declared.has(name)) return;
    wanted.add(name);
    const code = declared.get(name)![0].replaceAll('...', ' ').replace(NOT_CODE, '');
    for (const [word] of code.matchAll(/\w+/g)) visit(word);
  };
  for (const { name } of entries) visit(name);
  const isConstant = (name: string): number => Number(name === name.toUpperCase());
  return [...wanted]
    .sort((a, b) => isConstant(a) - isConstant(b))
    .map((name) => {
      const { 0: text, index } = declared.get(name)!;
      const en = text.replace(/^export /m, '');
      const zh = en.replace(COMMENT, (comment) => comments[comment] ?? comment);
      return { firstLine: source.slice(0, index).split('\n').length, text: { en, zh } };
    });
}

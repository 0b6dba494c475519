/** The text of a version's code: cut from its lab's `app.js`, or somebody's own. It is both shown and run. */
import { readLabScript } from '#lab-files';
import { TOO_MANY_ATTACHED } from '../../engine/data/display';
import type { Choice, Fault, Localized } from './frame';
import type { Lab } from './lab';
import { CAUSES, LIMITS } from './sandbox/limits';

/** A function or a constant, with the comments above it, up to the next blank line at the margin. */
const DECLARATION = /^(?:\/\/.*\n)*(?:(?:async )?function|const) (\w+).*(?:\n+[ }\])`].*)*/gm;
/** However it is laid out. */
const DECLARED = /\b(?:function[\s*]+|(?:const|let|var|class)\s+)(\w+)/g;
/** The words of a line that is all comment, in JavaScript or Lua. */
const COMMENT = /(?<=^ *(?:\/\/|--) ).*/gm;
/** Names in these are not uses. */
const NOT_CODE = /\/\/.*|'.*?'|".*?"|`[^`]*`|\.\w+/g;
/** These would act on a terminal, or make the code read otherwise than it runs. Emoji need the joiner. */
const INVISIBLE = /(?![\n\t\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

const files = new Map<string, Map<string, string>>();

/** The same text, whichever editor it came from. */
export function normalized(source: string): string {
  return source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .trimEnd();
}

export function flawIn(source: string): Pick<Fault, 'line' | 'cause'> | null {
  if (source.length > LIMITS.source) return { line: null, cause: CAUSES.tooLong };
  const at = source.split('\n').findIndex((line) => INVISIBLE.test(line) || TOO_MANY_ATTACHED.test(line));
  return at < 0 ? null : { line: at + 1, cause: CAUSES.invisible };
}

async function declarationsOf(lab: string): Promise<Map<string, string>> {
  if (!files.has(lab)) {
    const found = normalized(await readLabScript(`${lab}/app.js`)).matchAll(DECLARATION);
    files.set(lab, new Map([...found].map(([text, name]) => [name!, text])));
  }
  return files.get(lab)!;
}

const bare = (code: string): string => code.replaceAll('...', ' ').replace(NOT_CODE, '');
const wordsIn = (code: string): string[] => bare(code).match(/\w+/g) ?? [];

/** Those of `names` that are declared, and all that they use, with the constants last. */
function needed(names: string[], declared: Map<string, string>): Map<string, string> {
  const wanted = new Map<string, string>();
  const visit = (name: string): void => {
    const text = declared.get(name);
    if (text === undefined || wanted.has(name)) return;
    wanted.set(name, text);
    wordsIn(text).forEach(visit);
  };
  names.forEach(visit);
  const isConstant = (name: string): number => Number(name === name.toUpperCase());
  return new Map([...wanted].sort(([a], [b]) => isConstant(a) - isConstant(b)));
}

/** What the version's own code must add to `choice.source`, by name. With no source, that is all of it. */
export async function borrowed(lab: Lab, choice: Choice): Promise<Map<string, string>> {
  const { source = '' } = choice;
  const entries = Object.values(lab.versions[choice.version]!.code);
  const shipped = needed(entries, await declarationsOf(choice.lab));
  const uncommented = source.replace(/^\s*\/\/.*/gm, '');
  for (const [, name] of uncommented.matchAll(DECLARED)) shipped.delete(name!);
  return needed([...entries, ...wordsIn(source)], shipped);
}

/** Only the comments differ between the languages, and the English is what runs. */
export async function codeOf(lab: Lab, choice: Choice): Promise<Localized> {
  const own = choice.source ? [choice.source] : [];
  const added = [...(await borrowed(lab, choice)).values()];
  const translated = added.map((text) => text.replace(COMMENT, (words) => lab.comments?.[words] ?? words));
  return { en: [...own, ...added].join('\n\n'), zh: [...own, ...translated].join('\n\n') };
}

/** QuickJS places an interrupted loop at the last call before it. If a loop comes before another call, it is that. */
export function loopFrom(code: string, line: number): number {
  const lines = code
    .split('\n')
    .slice(line - 1)
    .map(bare);
  const isLoop = (text: string): boolean => /\b(?:while|for|do)\b/.test(text);
  const next = lines.findIndex((text, at) => isLoop(text) || (at > 0 && /\w\(/.test(text)));
  return next > 0 && isLoop(lines[next]!) ? line + next : line;
}

/** Whether the line makes a call that it does not await, which might take all the memory by itself. */
export function computesAt(code: string, line: number): boolean {
  const text = (code.split('\n')[line - 1] ?? '').replace(/\bfunction\b.*?\)/, '');
  return /\w\(/.test(text) && !/\bawait\b/.test(text);
}

/** Only an `Error` knows its line. Anything else is put down to the first such `throw` since the last call. */
export function throwIn(code: string, lastCall: number | null): number | null {
  const lines = code
    .split('\n')
    .flatMap((text, at) => (/\bthrow\b(?! +new \w*Error)/.test(bare(text)) ? at + 1 : []));
  return lines.find((line) => line >= (lastCall ?? 1)) ?? lines[0] ?? null;
}

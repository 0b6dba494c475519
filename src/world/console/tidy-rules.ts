/** They go by syntax alone, never touch text inside straight quotes, and leave whatever could be a key or a value. */
import { COMMAND_SPECS } from '../../engine/commands/specs';
import { asArgument } from '../../engine/data/display';
import type { Localized } from '../api';
import { commandStart } from './directives';
import { findCommand, type Found, readCommand } from './grammar';
import { startsWithCommand } from './markdown';
import { SETTING_NAMES } from './settings';
import { TIDIED } from './tidy-messages';
import { argumentsOf, ODD_SPACE, valueOf, wordAt, wordsOf } from './words';

/** How other languages start a comment. Unlike `#`, both are likely enough as data. */
const FOREIGN_COMMENT = /^(?:\/\/|--(?![!-~]))/;

/** A rule gives the changed line and what to say of it, or null if it does not apply. */
type Rule = (text: string) => { text: string; note: Localized } | null;

/** Web pages turn every space into a no-break one. In a line with no other separator, they cannot be data. */
export const foldNoBreakSpaces: Rule = (text) => {
  if (!text.includes('\u00a0')) return null;
  const spaced = text.replaceAll('\u00a0', ' ');
  const words = wordsOf(spaced);
  const gaps = words.slice(1).map(({ start }, index) => text.slice(words[index]!.end, start));
  if (!startsWithCommand(spaced) || words.at(-1)?.fault || gaps.some((gap) => /[ \t]/.test(gap))) return null;
  const folded = words.map(({ start, end }) => text.slice(start, end)).join(' ');
  return folded === text ? null : { text: folded, note: TIDIED.noBreakSpaces };
};

/** Full-width forms and odd spaces are folded in a command's name, where they cannot be data. */
const foldName: Rule = (text) => {
  const word = /(\S{1,40})(\s+|$)/y;
  const names: string[] = [];
  let head = '';
  let end = 0;
  for (let match = word.exec(text); match; match = word.exec(text)) {
    const name = match[1]!.normalize('NFKC');
    const count = end === 0 && /^\d+$/.test(name);
    const directive = end === 0 && /^:[a-z]+$/i.test(name);
    if (!count) names.push(name);
    if (!count && !directive && !/^help$/i.test(name) && findCommand(names)?.length !== names.length) break;
    head += name + (/^[ \t]*$/.test(match[2]!) ? match[2] : ' ');
    end = word.lastIndex;
    if (!count && !findCommand(names)?.spec.subcommands) break;
  }
  if (head === text.slice(0, end)) return null;
  const rest = text.slice(end);
  return { text: head + rest, note: ODD_SPACE.test(rest) ? TIDIED.foldedButSpacesRemain : TIDIED.folded };
};

/** Curly quotes around a whole argument were straight before an editor got to them. */
export const straightenQuotes: Rule = (text) => {
  if (!/[“”‘]/.test(text)) return null;
  const curly = /(?:[“”]([^“”]*)”|‘([^‘’]*)’)(?![^ \t])/y;
  let result = '';
  let copied = 0;
  for (let word = wordAt(text, 0); word;) {
    curly.lastIndex = word.start;
    const [whole, double, single] = curly.exec(text) ?? [];
    const straight =
      double === undefined
        ? `'${single?.replaceAll("'", "\\'")}'`
        : `"${double.replace(/\\.|"/gs, (found) => (found === '"' ? '\\"' : found))}"`;
    if (whole && argumentsOf(straight)?.length === 1) {
      result += text.slice(copied, word.start) + straight;
      copied = word.start + whole.length;
    } else if (word.fault) break;
    word = wordAt(text, copied > word.start ? copied : word.end);
  }
  return copied === 0 ? null : { text: result + text.slice(copied), note: TIDIED.quotes };
};

/**
 * A lone `#` with text after it starts a comment if the command before it is complete. `#word` starts one
 * only if the command could not take it as an argument, and so do `//` and `--`.
 */
export const dropComment: Rule = (text) => {
  if (!/#|\s(?:\/\/|--)/.test(text)) return null;
  const all = wordsOf(text);
  const start = commandStart(all.map((word) => word.text));
  const words = all.slice(all[start]?.text.startsWith('#') ? 0 : start);
  const values = words.map(valueOf);
  const found = isConfigLine(values) ? null : findCommand(values);
  const reading = found && readCommand(found, values);

  const at = words.findIndex((word, index) => {
    if (FOREIGN_COMMENT.test(word.text)) return reading?.endsAt(index) && reading.reach <= index;
    if (index === 0 || !word.text.startsWith('#')) return false;
    // The pattern of a `:scan` may start with `#`.
    if (!reading) return word.text === '#' || values[0]!.toLowerCase() !== ':scan';
    const lone = word.text === '#';
    return reading.endsAt(index) && ((lone && index < words.length - 1) || reading.reach <= index);
  });
  if (at < 0) return null;
  const note =
    found && reading && reading.reach > at ? describeAsData(found, at, words.length) : TIDIED.comment;
  return { text: text.slice(0, words[at - 1]!.end), note };
};

/** What looks like a comment but could be data is sent, with a word of warning. */
const noteCommentAsData: Rule = (text) => {
  if (!/\s(?:\/\/|--|#\S)/.test(text)) return null;
  const all = wordsOf(text).map((word) => word.text);
  const words = all.slice(commandStart(all));
  const found = findCommand(words);
  const reading = found && readCommand(found, words);
  // In `SADD topics #db #cache` the first has to be data, and so the second is.
  // A user's rule `#hash` looks like no comment.
  const firstHash = words.findIndex((word) => /^#(?![\da-f]{64}$)/.test(word));
  const looksLikeComment = (word: string, index: number): boolean =>
    index === firstHash
      ? word !== '#'
      : FOREIGN_COMMENT.test(word) && (word.length > 2 || index < words.length - 1);
  const marker = words.find((word, index) => looksLikeComment(word, index) && reading?.endsAt(index));
  return marker ? { text, note: TIDIED.tailIsData(marker.slice(0, marker[0] === '#' ? 1 : 2)) } : null;
};

function describeAsData({ spec }: Found, kept: number, typed: number): Localized {
  const last = spec.arguments.at(-1);
  const plainList = last?.multiple && !last.children && spec.arguments.every(({ optional }) => !optional);
  if (!plainList) return TIDIED.commentIsArguments(typed - kept);
  const before = Math.abs(spec.arity) - 1;
  return TIDIED.commentIsData(kept - before, typed - before);
}

/** A saved line is one line, so a break inside a quote is written `\n`. */
const joinLines: Rule = (text) => {
  if (!text.includes('\n')) return null;
  const words = wordsOf(text).map((word) =>
    word.text.includes('\n') ? asArgument(valueOf(word)) : word.text,
  );
  return { text: words.join(' '), note: TIDIED.joined(text.split('\n').length) };
};

/** `SAVE` is a command as well as a setting, but takes no arguments. */
export function isConfigLine(args: readonly string[]): boolean {
  const name = args[0]?.toLowerCase() ?? '';
  if (args.length < 2 || !SETTING_NAMES.has(name)) return false;
  return !COMMAND_SPECS.has(name) || (name === 'save' && !args[1]!.startsWith('#'));
}

/** In the order in which they apply. */
export const RULES = [foldName, straightenQuotes, dropComment, noteCommentAsData, joinLines];

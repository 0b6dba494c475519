/**
 * People paste from notes and blogs, with prompts, replies, comments and typographic quotes. The rules here
 * give each line one of three outcomes: it runs as it is, it is tidied and says how, or it is explained and
 * nothing runs. They go by syntax alone, never touch text inside straight quotes, and leave alone whatever
 * could be a key or a value.
 */
import { COMMAND_SPECS } from '../../engine/commands/specs';
import { bytes } from '../../engine/data/bytes';
import { asArgument } from '../../engine/data/display';
import type { Localized, Output } from '../api';
import { LIMITS } from '../limits';
import { commandStart } from './directives';
import { findCommand, type Found, readCommand } from './grammar';
import { isCommandWithArguments, markedCommand, startsWithCommand } from './markdown';
import { MESSAGES, TIDIED } from './messages';
import { SETTING_NAMES } from './settings';
import { sentinelConfLine } from './sentinel-conf';
import { type Place, programOf, translateCli, translateServer } from './shell';
import { argumentsOf, displayLine, ODD_SPACE, valueOf, wordAt, wordsOf } from './words';

/** Only the start of a line is trimmed of Unicode spaces. At its end they could be part of a value. */
const INDENT = /^[\s\u200b]+/;
const COLOUR = /\x1b\[[\d;]*m/g;
const IGNORED = /^(?:$|#|\/\/|--(?![a-z])|```|~~~)/;
const REDIS_PROMPT = /^(?:(?:redis )?[\w.-]{1,255}:\d+|redis|not connected)(?:\[\d+\])?(?:\(TX\))?>\s*/i;
/** The prompt of Redis's own documentation, and also how Markdown quotes a remark. */
const BARE_PROMPT = /^>(?:\s+|$|(?=[^ -~]))/;
const WINDOWS_PROMPT = /^(?:PS )?[a-z]:\\[^<>|"]{0,255}>\s*/i;
const SHELL_PROMPT = /^(?:\[[\w.-]+@[^\]]{1,255}\][$#]|[\w.-]{1,64}@[\w.-]+:\S{0,255}?[$#]|[$%])(?:\s+|$)/;
const ONLY_OPTIONS = /^(?:-[hpn] +\S+(?: +|$)|--?[a-z][a-z-]*(?: +|$)){0,8}$/;

/** How other languages start a comment. Unlike `#`, both are likely enough as data. */
const FOREIGN_COMMENT = /^(?:\/\/|--(?![!-~]))/;

const PROMPTS = [
  ['redis', REDIS_PROMPT],
  ['bare', BARE_PROMPT],
  ['shell', SHELL_PROMPT],
  ['windows', WINDOWS_PROMPT],
] as const;

export interface PastedLine {
  /** Without its prompt. It holds line breaks only inside a quote. */
  text: string;
  /** From 1. */
  number: number;
  prompt?: (typeof PROMPTS)[number][0];
  /** A remark after a `>`, which its text still has. */
  quotation?: true;
  /** On the first line that has a prompt: how many lines of the paste were taken for replies. */
  replies?: number;
}

function withoutPrompt(source: string): Pick<PastedLine, 'text' | 'prompt'> {
  const line = source.replace(INDENT, '');
  // A line that starts with a colour code was copied from a terminal, and so were its other codes.
  const text = line.startsWith('\x1b[') ? line.replace(COLOUR, '').replace(INDENT, '') : line;
  const [prompt, pattern] = PROMPTS.find(([, each]) => each.test(text)) ?? [];
  return pattern ? { text: text.replace(pattern, ''), prompt } : { text };
}

/** Text as a series of lines to run. It is read a line at a time, since any line may be `:literal`. */
export class Paste {
  private readonly lines: string[];
  /** In a transcript, only the lines with prompts are commands. */
  private readonly transcript: boolean = false;
  /** Whether a bare `>` is a prompt. It is not where the commands are written in some other way. */
  private readonly barePrompts: boolean;
  private announced = false;

  constructor(text: string) {
    const plain = text.replace(/^\ufeff/, '');
    this.lines = (sentinelConfLine(plain) ?? plain).split(/\r\n|\r|\n/);
    let bare = false;
    let otherwise = false;
    for (let index = 0; index < this.length && !this.transcript; index++) {
      const { text, prompt } = withoutPrompt(this.lines[index]!);
      if (IGNORED.test(text)) continue;
      if (prompt === 'bare') bare ||= startsWithCommand(text);
      // What is indented may be the output of HELP.
      else if (!prompt) otherwise ||= isCommandWithArguments(this.lines[index]!);
      // A shell line that only starts redis-cli has no reply, and plain commands may follow it.
      else this.transcript = prompt === 'redis' || !ONLY_OPTIONS.test(programOf(text)?.rest ?? '');
      if (prompt !== 'bare' || startsWithCommand(text)) index = this.endOfCommand(text, index);
    }
    this.barePrompts = bare && !otherwise && !this.transcript;
    this.transcript ||= this.barePrompts;
  }

  get length(): number {
    return this.lines.length;
  }

  /** The line that starts at `index`, if there is one, and where the next may start. */
  read(index: number, literal: boolean): { line: PastedLine | null; next: number } {
    const source = this.lines[index]!;
    const number = index + 1;
    if (literal) return { line: wordAt(source, 0) && { text: source, number }, next: number };
    if (!this.isCommand(index)) return { line: null, next: number };

    const line: PastedLine = { ...withoutPrompt(source), number };
    if (line.prompt === 'bare' && !(this.barePrompts && startsWithCommand(line.text)))
      return { line: { text: `> ${line.text}`, number, quotation: true }, next: number };
    const next = this.endOfCommand(line.text, index) + 1;
    line.text = [line.text, ...this.lines.slice(number, next)].join('\n');
    if (line.prompt && !this.announced) {
      this.announced = true;
      line.replies = this.countReplies();
    }
    return { line, next };
  }

  /** The commands from `index` on, without prompts or replies, so that they can be joined to other text. */
  remaining(index: number, literal: boolean): string[] {
    const commands: string[] = [];
    while (index < this.length) {
      const { line, next } = this.read(index, literal);
      if (line && !line.quotation) commands.push(line.text);
      index = next;
    }
    return commands;
  }

  /** Where the last `count` Redis commands start. */
  startOfLast(count: number): number {
    let index = this.length;
    while (index > 0 && count > 0)
      if (this.isCommand(--index) && !this.lines[index]!.startsWith(':')) count--;
    return index;
  }

  private isCommand(index: number): boolean {
    const { text, prompt } = withoutPrompt(this.lines[index]!);
    // No reply starts with a colon, so a `:wait` can be added to a transcript.
    return !IGNORED.test(text) && (!this.transcript || prompt !== undefined || /^[:：][a-z]/i.test(text));
  }

  private countReplies(): number {
    let count = 0;
    for (let index = 0; index < this.length; index++) {
      const { text } = withoutPrompt(this.lines[index]!);
      if (this.isCommand(index)) index = this.endOfCommand(text, index);
      else if (!IGNORED.test(text)) count++;
    }
    return count;
  }

  /** A shell line goes on after a backslash at its end. */
  private endOfCommand(text: string, index: number): number {
    let end = index;
    if (programOf(text)) while (end + 1 < this.length && /\s\\\s*$/.test(this.lines[end]!)) end++;
    return end > index ? end : this.endOfQuote(text, index);
  }

  /** A quote that starts an argument takes in the following lines, but only if it then closes properly. */
  private endOfQuote(text: string, index: number): number {
    if (!/["']/.test(text)) return index;
    let open = wordsOf(dropComment(text)?.text ?? text).at(-1);
    for (let end = index + 1; open?.fault === 'open' && /^["']/.test(open.text) && end < this.length; end++) {
      const line = this.lines[end]!;
      if (this.transcript && withoutPrompt(line).prompt) break;
      open = wordsOf(open.text[0] + line).find((word) => word.fault || word.text === '#');
      if (!open?.fault) return end;
    }
    return index;
  }
}

/** A rule gives the changed line and what to say of it, or null if it does not apply. */
type Rule = (text: string) => { text: string; note: Localized } | null;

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
const straightenQuotes: Rule = (text) => {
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
const dropComment: Rule = (text) => {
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
const noteForeignComment: Rule = (text) => {
  if (!/\s(?:\/\/|--)/.test(text)) return null;
  const all = wordsOf(text).map((word) => word.text);
  const words = all.slice(commandStart(all));
  const found = findCommand(words);
  const reading = found && readCommand(found, words);
  const marker = words.find(
    (word, index) =>
      FOREIGN_COMMENT.test(word) && (word.length > 2 || index < words.length - 1) && reading?.endsAt(index),
  );
  return marker ? { text, note: TIDIED.tailIsData(marker.slice(0, 2)) } : null;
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
function isConfigLine(args: readonly string[]): boolean {
  const name = args[0]?.toLowerCase() ?? '';
  if (args.length < 2 || !SETTING_NAMES.has(name)) return false;
  return !COMMAND_SPECS.has(name) || (name === 'save' && !args[1]!.startsWith('#'));
}

export interface Tidied {
  /** The line to run or, with `instead`, the line as it came. */
  text: string;
  notes: Localized[];
  /** What to say in place of running anything. */
  instead?: Output;
}

export function tidy(line: PastedLine, place: Place): Tidied {
  let { text } = line;
  const notes: Localized[] = [];
  if (text.length > LIMITS.lineLength) return { text, notes };
  const explain = (why: Localized): Tidied => ({
    text: line.text,
    notes: notes.slice(0, line.replies ? 1 : 0),
    instead: { kind: 'refused', text: why },
  });
  if (line.replies !== undefined) notes.push(TIDIED.transcript(line.replies));

  if (line.quotation) return { text, notes, instead: { kind: 'hint', text: MESSAGES.quotation } };
  const marked = markedCommand(text);
  if (marked) {
    if (!marked.certain) return explain(MESSAGES.listItem(displayLine(marked.text)));
    text = marked.text;
    notes.push(TIDIED.backticks);
  }

  if (programOf(text)) text = text.replace(/(?<=\s)\\[ \t]*\n(?:> )?/g, '');
  const program = programOf(text);
  if (program?.name === 'redis-sentinel') return explain(MESSAGES.pasteSentinelConf);
  if (program?.name === 'redis-cli' || program?.name === 'redis-server') {
    if (line.prompt === 'windows' && /['\\^%]|""/.test(program.rest)) return explain(MESSAGES.windowsQuoting);
    const translate = program.name === 'redis-cli' ? translateCli : translateServer;
    const translated = translate(straightenQuotes(program.rest)?.text ?? program.rest, place);
    if ('problem' in translated) return explain(translated.problem);
    if (translated.line === '') return { text, notes, instead: { kind: 'hint', text: MESSAGES.connected } };
    return { text: translated.line, notes: [...notes, TIDIED.cli(displayLine(text))] };
  }
  const inShell = line.prompt === 'shell' || line.prompt === 'windows';
  if (program || (inShell && !findCommand(text.split(/\s/, 1)))) return explain(MESSAGES.needsShell);

  for (const rule of [foldName, straightenQuotes, dropComment, noteForeignComment, joinLines]) {
    const changed = rule(text);
    if (!changed) continue;
    text = changed.text;
    notes.push(changed.note);
  }

  const args = SETTING_NAMES.has(wordAt(text, 0)?.text.toLowerCase() ?? '') ? argumentsOf(text) : null;
  if (args && isConfigLine(args)) {
    const command = `CONFIG SET ${args[0]!.toLowerCase()} ${asArgument(bytes(args.slice(1).join(' ')))}`;
    return explain(MESSAGES.configLine(command, notes.includes(TIDIED.comment)));
  }
  return { text: text.slice(0, endOfWords(text)), notes };
}

/** Spaces after the last word mean nothing, unless a quote is still open. */
function endOfWords(text: string): number {
  const last = /[ \t]/.test(text.at(-1) ?? '') ? wordsOf(text).at(-1) : undefined;
  return last && !last.fault ? last.end : text.length;
}

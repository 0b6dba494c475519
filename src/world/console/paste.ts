/** Finds the commands in text from notes and blogs, among its prompts, replies and remarks. */
import { isCommandWithArguments, startsWithCommand } from './markdown';
import { sentinelConfLine } from './sentinel-conf';
import { programOf } from './shell';
import { dropComment } from './tidy-rules';
import { wordAt, wordsOf } from './words';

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

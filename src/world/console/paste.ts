/** Finds the commands in text from notes and blogs, among its prompts, replies and remarks. */
import { isCommandWithArguments, startsWithCommand } from './markdown';
import { type Address, labelled, type Prompted, withoutPrompt } from './prompt';
import { sentinelConfLine } from './sentinel-conf';
import { programOf } from './shell';
import { dropComment } from './tidy-rules';
import { wordAt, wordsOf } from './words';

const IGNORED = /^(?:$|#|\/\/|--(?![a-z])|```|~~~)/;
const ONLY_OPTIONS = /^(?:-[hpn] +\S+(?: +|$)|--?[a-z][a-z-]*(?: +|$)){0,8}$/;

/** Its text holds line breaks only inside a quote. */
export interface PastedLine extends Prompted {
  /** From 1. */
  number: number;
  /** Its prompt names another server than the one before did. */
  newServer?: boolean;
  /** A remark after a `>`, which its text still has. */
  quotation?: true;
  /** On the first line that has a prompt: how many lines of the paste were taken for replies. */
  replies?: number;
}

/** Text as a series of lines to run. It is read a line at a time, since any line may be `:literal`. */
export class Paste {
  private readonly lines: string[];
  /** In a transcript, only the lines with prompts are commands. */
  private readonly transcript: boolean = false;
  /** Whether a bare `>` is a prompt. It is not where the commands are written in some other way. */
  private readonly barePrompts: boolean;
  /** The transcript stands in a Markdown quotation, so its replies start with a `>` too. */
  private readonly quoted: boolean = false;
  private announced = false;
  private lastAddress: Address = {};
  /** A `SELECT` has run, and no prompt has changed since. */
  private selected = false;

  constructor(text: string) {
    const plain = text.replace(/^\ufeff/, '');
    this.lines = (sentinelConfLine(plain) ?? plain).split(/\r\n|\r|\n/);
    let bare = false;
    let otherwise = false;
    for (let index = 0; index < this.length && !this.transcript; index++) {
      const { text, prompt, quoted = false } = withoutPrompt(this.lines[index]!);
      if (IGNORED.test(text)) continue;
      this.quoted = quoted;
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
    if (line.address) this.compareAddress(line, line.address);
    return { line, next };
  }

  /** A prompt that a `SELECT` does not change was written by hand, and says nothing of the database. */
  private compareAddress(line: PastedLine, address: Address): void {
    const last = this.lastAddress;
    line.newServer = address.host !== last.host || address.port !== last.port;
    if (line.newServer || address.db !== last.db) this.selected = false;
    if (this.selected) line.address = { ...address, db: undefined };
    this.selected ||= /^select\s/i.test(line.text);
    this.lastAddress = address;
  }

  /** The commands from `index` on, without replies or real prompts, so that they can be joined to other text. */
  remaining(index: number, literal: boolean): string[] {
    const commands: string[] = [];
    while (index < this.length) {
      const { line, next } = this.read(index, literal);
      if (line && !line.quotation) commands.push(labelled(line.text, line.address));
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
    const { text, prompt, address } = withoutPrompt(this.lines[index]!);
    if (IGNORED.test(text) || (this.quoted && prompt === 'bare')) return false;
    // No reply starts with a colon, so a `:wait` can be added to a transcript.
    return !this.transcript || (prompt ?? address) !== undefined || /^[:：][a-z]/i.test(text);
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

/** Each password gives way to a stand-in of its own, the same in every line and config. So a right one stays right, and a wrong one wrong. */
import { hashPassword, isHash } from '../../engine/acl/hash';
import { type Bytes, bytes, encodeUtf8, foldCase } from '../../engine/data/bytes';
import { asArgument, quote } from '../../engine/data/display';
import { splitArguments } from '../../engine/protocol/split';
import { splitLines } from '../../engine/server/config/file';
import type { Span } from '../../secrets/suspects';
import { DIRECTIVES } from '../console/directives';
import { repeatWords, valueOf, type Word, wordsOf } from '../console/words';
import { inCommand, inConfigLine, inFlags, type Spot, usersIn } from './find-passwords';
import { guessesIn } from './guesses';

const TAKES_FLAGS = /^(:restart|:add|:cluster)$|^rediscli_auth=|^rediss?:\/\//;
const PROGRAM = /(^|[/\\])(redis|valkey)-(cli|server|sentinel|benchmark)(\.exe)?$/;
/** Under `:literal`, a pasted prompt stays in its line. */
const PROMPT = /.>$/;
const HASH_OF_NOTHING = hashPassword(bytes(''));

/** The words of each command in a line, after prefixes such as `:on 6380` and a repeat count. */
function commandsOf(words: Word[]): Word[][] {
  const texts = words.map(({ text }) => text);
  let at = 0;
  for (;;) {
    const own = DIRECTIVES.get(texts[at]?.toLowerCase() ?? '')?.ownWords?.(texts.slice(at + 1, at + 4));
    if (own === undefined) break;
    at += 1 + own;
  }
  const commands: Word[][] = [[]];
  const piped = texts[at]?.toLowerCase() === ':pipeline';
  for (const word of words.slice(at + Number(piped))) {
    if (piped && word.text === ';') commands.push([]);
    else commands.at(-1)!.push(word);
  }
  return commands.map((command) => command.slice(repeatWords(command.slice(0, 2).map(valueOf))));
}

interface Edit extends Span {
  text: string;
}

function edited(text: string, edits: Edit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

export class Passwords {
  /** By the password's hash, so that an ACL's `#hash` and a login with that password get the same one. */
  private readonly standIns = new Map<string, string>();
  private readonly published: ReadonlySet<string>;
  /** Text that stays, and that a stand-in could be taken for. */
  private readonly taken = new Set<string>();
  private readonly users = new Set(['default']);
  /** Each secret, as it was first typed. */
  private readonly seen: string[] = [];
  private count = 0;

  /** The passwords in the lines of `published` are left as they are. */
  constructor(
    published = '',
    private readonly standInFor = (count: number): string => `hidden-${count}`,
  ) {
    const known = published === '' ? null : new Passwords();
    for (const line of published.split(/\r\n?|\n/)) known?.hideInLine(line);
    this.published = new Set(known?.standIns.keys());
    for (const text of [published, ...(known?.seen ?? [])]) this.avoid(text);
  }

  /** Call it before anything is hidden, with the lines that will be sent. */
  keepApartFrom(lines: string[]): void {
    const blank = new Passwords('', () => 'hidden');
    for (const line of lines.filter((each) => /hidden-|\\x/.test(each)))
      for (const word of wordsOf(blank.hideInLine(line))) this.avoid(valueOf(word));
  }

  /** Call it before a login is hidden, with each config that the run loads. Its users' names are no secret. */
  meetUsersOf(config: Bytes): void {
    for (const { name, args } of splitLines(config))
      if (name === 'user' && args?.[0]) this.users.add(args[0]);
  }

  meetUsersOfAclFile(text: Bytes): void {
    for (const [, name] of text.matchAll(/^(?:\xef\xbb\xbf)?[ \t]*user ([^ \r\n]+)/gm)) this.users.add(name!);
  }

  get found(): boolean {
    return this.standIns.size > 0;
  }

  hideInLine(line: string): string {
    const all = wordsOf(line);
    const known: Span[] = [];
    const edits = commandsOf(all).flatMap((words) => {
      const values = words.map(valueOf);
      const lower = values.map(foldCase);
      for (const name of usersIn(values)) this.users.add(name);
      if (lower[0] === ':add' && lower[1] === 'sentinel') {
        known.push(words.at(-1)!);
        return this.hideInSentinelConf(words.at(-1)!);
      }
      const spots = inCommand(lower);
      const [first = ''] = lower;
      const flagged =
        TAKES_FLAGS.test(first) || PROMPT.test(first) || lower.some((word) => PROGRAM.test(word));
      const found = spots.length === 0 && flagged ? inFlags(lower) : spots;
      for (const { from, to } of found) known.push({ start: words[from]!.start, end: words[to]!.end });
      return this.editsFor(found, words, values);
    });
    const guessed = guessesIn(line, all, known).flatMap((span) => {
      const start = span.start - Number(/[#!]/.test(line[span.start - 1] ?? ''));
      const text = this.replace(line.slice(start, span.start), encodeUtf8(line.slice(span.start, span.end)));
      return text === null ? [] : [{ start, end: span.end, text }];
    });
    return edited(
      line,
      [...edits, ...guessed].sort((a, b) => a.start - b.start),
    );
  }

  hideInConfig(config: Bytes): Bytes {
    return bytes(config.replace(/[^\r\n]+/g, (line) => this.hideInSetting(line)));
  }

  /** For one that Redis accepts. Only spaces divide its words, so a quote is part of a password. */
  hideInAclFile(text: Bytes): Bytes {
    const hide = (rule: string): string => this.replace(rule[0]!, bytes(rule.slice(1))) ?? rule;
    return bytes(text.replace(/(?<=[ \t\r])[<>#!][^ \n]*[^ \t\r\n]/g, hide));
  }

  /** A password that has been commented out is still a secret, and so may a remark beside one be. */
  private hideInSetting(line: string): string {
    const [, indent = '', body = ''] = /^((?:\xef\xbb\xbf)?[# \t]*)(.*)$/s.exec(line)!;
    const comment = splitLines(bytes(body))[0]!.comment ?? '';
    const setting = body.slice(0, body.length - comment.length);
    const own = this.editsInSetting(setting, indent.includes('#'));
    // Among a user's rules, what passes for a remark may have been meant as a password's hash.
    const remark = /^user\s/i.test(body) ? `user ${comment}` : comment.replace(/^[# \t]*/, '');
    const remarked = this.editsInSetting(remark, true);
    return own.length + remarked.length === 0 ? line : indent + edited(setting, own).trimEnd();
  }

  /** In a comment, or with a faulty quote, nothing tells where the password ends, so the rest goes with it. */
  private editsInSetting(text: string, commented: boolean): Edit[] {
    const words = wordsOf(text);
    const values = words.map((word) => splitArguments(bytes(word.text))?.[0] ?? bytes(word.text));
    const spots = inConfigLine(values.map(foldCase));
    const edits = this.editsFor(spots, words, values);
    const [first] = edits;
    const faulty = words.at(-1)?.fault !== undefined;
    if (!first || !(commented || faulty)) return edits;
    // A line that Redis refused must still be refused.
    return [{ ...first, end: text.length, text: faulty ? `"${first.text}` : first.text }];
  }

  private hideInSentinelConf(word: Word): Edit[] {
    const conf = valueOf(word);
    this.meetUsersOf(conf);
    const hidden = this.hideInConfig(conf);
    return hidden === conf ? [] : [{ ...word, text: quote(hidden) }];
  }

  private avoid(text: string): void {
    for (const [name] of text.matchAll(/hidden-\d+/g)) this.taken.add(name);
  }

  /** A secret and what leads up to it. Null if it is to stay. An empty one turns the password off. */
  private replace(lead: string, secret: Bytes): string | null {
    const hashed = /^[#!]$/.test(lead) && isHash(secret);
    const hash = hashed ? secret : hashPassword(secret);
    if (hash === HASH_OF_NOTHING || this.published.has(hash)) return null;
    if (!this.standIns.has(hash)) this.seen.push(secret);
    while (!this.standIns.has(hash)) {
      const standIn = this.standInFor(++this.count);
      if (!this.taken.has(standIn)) this.standIns.set(hash, standIn);
    }
    return (hashed ? (lead === '#' ? '>' : '<') : lead) + this.standIns.get(hash)!;
  }

  private editsFor(spots: Spot[], words: Word[], values: Bytes[]): Edit[] {
    return spots.flatMap(({ from, to, skip, asUser }) => {
      const value = values.slice(from, to + 1).join(' ');
      if (asUser && this.users.has(value)) return [];
      const text = this.replace(value.slice(0, skip), bytes(value.slice(skip)));
      if (text === null) return [];
      return [{ start: words[from]!.start, end: words[to]!.end, text: asArgument(bytes(text)) }];
    });
  }
}

/** For the screen, where nothing has to tell one password from another. */
export function maskInConfig(config: Bytes): Bytes {
  return new Passwords('', () => 'hidden').hideInConfig(config);
}

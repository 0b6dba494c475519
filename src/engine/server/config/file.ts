/** A `redis.conf` as people keep it. Where Redis would stop at the first bad line, this lists them all and goes on. */
import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { ReplyError } from '../../protocol/error';
import { splitArguments } from '../../protocol/split';
import { DEFAULT_NAMES, type SettingNames, spellingIn, spellingsOf } from '../../releases/settings';
import { CommandNames } from '../command-names';
import { MAX_DATABASES } from '../limits';
import { Config } from './config';
import { Refusal } from './kinds';
import { LISTENING } from './settings';

/** A line that Redis would obey and that has no effect here. */
export interface Ignored {
  line: number;
  name: string;
  why: 'notModelled' | 'include' | 'module' | 'obsolete' | 'limit';
}

/** A line on which Redis would not start. It is skipped, unless it could be `tidied`. */
export interface Refused {
  line: number;
  name: string;
  why:
    | 'comment'
    | 'bom'
    | 'lineEnds'
    | 'notText'
    | 'tooLarge'
    | 'quotes'
    | 'unknown'
    | 'laterName'
    | 'arguments'
    | 'value';
  tidied: boolean;
  /** For a bad value, what Redis says of it. */
  reason: string | null;
}

type Pair = [name: Bytes, value: Bytes];

/** Of what follows `user` on a line: what Redis would have against it, or null. */
export type UserCheck = (line: Bytes) => string | null;

export interface ConfigFile {
  /** As a `Server` takes them, by their present names. */
  settings: Pair[];
  /** `port` and `bind`, apart, since someone else's file should not decide where this machine listens. */
  listening: Pair[];
  ignored: Ignored[];
  refused: Refused[];
}

/** A release that no longer has one of these passes over it. */
const OBSOLETE = new Set([
  'list-max-ziplist-entries',
  'list-max-ziplist-value',
  'lua-replicate-commands',
  'io-threads-do-reads',
  'dynamic-hz',
  'sanitize-dump-payload',
]);

export const MANY_WORDS = new Set([
  'bind',
  'client-output-buffer-limit',
  'latency-tracking-info-percentiles',
  'oom-score-adj-values',
  'replicaof',
  'save',
  'shutdown-on-sigint',
  'shutdown-on-sigterm',
]);

/** Ten times the stock file with all its comments. */
export const MAX_CONFIG_BYTES = 1024 * 1024;
const BOM = '\xef\xbb\xbf';

interface Line {
  raw: Bytes;
  /** In lower case, and the present name for an old one. Empty for a blank line or a comment. */
  name: string;
  /** The name as it stands there, in lower case. */
  spelling: string;
  /** All that follows the name, up to a comment. */
  rest: Bytes;
  /** Null if a quote is not closed. */
  args: Bytes[] | null;
  /** What follows the arguments, from its `#`. */
  comment: string | null;
}

export function splitLines(text: Bytes, names = DEFAULT_NAMES): Line[] {
  const body = text.startsWith(BOM) ? text.slice(BOM.length) : text;
  return body.split(/\r?\n|\r/).map((raw) => parseLine(bytes(raw), names));
}

function parseLine(raw: Bytes, names: SettingNames): Line {
  const [, first, rest] = /^[ \t]*([^ \t]*)(.*)$/s.exec(raw) as unknown as [string, Bytes, Bytes];
  if (first === '' || first.startsWith('#'))
    return { raw, rest, name: '', spelling: '', args: [], comment: null };
  const spelling = foldCase(splitArguments(first)?.[0] ?? first);
  const name = spellingsOf(names).get(spelling) ?? spelling;
  // A `#` that begins a word outside quotes begins a comment, unless it is the first word: `requirepass #1`.
  const words = [...rest.matchAll(/(?:"(?:\\.|[^"\\])*"?|'(?:\\'|[^'])*'?|[^ \t"'])+/gs)];
  // Among a user's rules, it may also begin a password's hash.
  const hash = words.find(
    (word, at) =>
      (name === 'user' ? /^#(?![\da-f]{8})/i : /^#/).test(word[0]) &&
      (at > 0 || words.length > 1) &&
      !(at === 0 && words[1]![0].startsWith('#')),
  );
  const own = bytes(rest.slice(0, hash?.index));
  return {
    raw,
    rest: own,
    name,
    spelling,
    args: splitArguments(own),
    comment: hash ? rest.slice(hash.index) : null,
  };
}

/** Without `checkUser`, the `user` lines are passed over. */
export function readConfigFile(text: Bytes, names = DEFAULT_NAMES, checkUser?: UserCheck): ConfigFile {
  const reader = new Reader(names, checkUser);
  if (text.length > MAX_CONFIG_BYTES) reader.refuse(1, '', 'tooLarge');
  // Most likely UTF-16, in which no line would make sense.
  else if (text.includes('\0')) reader.refuse(1, '', 'notText');
  else {
    if (text.startsWith(BOM)) reader.refuse(1, '', 'bom');
    if (text.includes('\r') && !text.includes('\n')) reader.refuse(1, '', 'lineEnds');
    splitLines(text, names).forEach((line, index) => reader.read(line, index + 1));
  }
  return reader.finish();
}

class Reader {
  private readonly file: ConfigFile = { settings: [], listening: [], ignored: [], refused: [] };
  /** Each setting's value so far, and the lines that gave it. */
  private readonly given = new Map<string, { text: string; lines: number[] }>();
  /** Only to try renames on, so it needs no handlers. */
  private readonly commands = new CommandNames({});
  /** Kept apart, since a file may have any number of them. */
  private savePoints: string[] = [];

  constructor(
    private readonly names: SettingNames,
    private readonly checkUser?: UserCheck,
  ) {}

  read({ name, spelling, rest, args, comment }: Line, line: number): void {
    if (name === '') return;
    if (!args) return this.refuse(line, name, 'quotes');
    const { refused } = this.file;
    const before = refused.length;
    const known = spellingIn(this.names, name);
    if (known) this.set(name, args, line);
    else if (name === 'user') this.user(rest, line);
    else this.directive(name, args, line);
    if (known && !this.names.knows(spelling) && refused.length === before)
      this.refuse(line, name, 'laterName');
    if (comment !== null && refused.length === before) this.refuse(line, name, 'comment');
  }

  refuse(line: number, name: string, why: Refused['why'], reason: string | null = null): void {
    const tidied = why === 'comment' || why === 'bom' || why === 'lineEnds' || why === 'laterName';
    this.file.refused.push({ line, name, why, tidied, reason });
  }

  /** Whether a setting is obeyed can depend on its value, so that is asked of the last one. */
  finish(): ConfigFile {
    const { file } = this;
    const trial = new Config([], this.names);
    for (const [name, { text, lines }] of this.given) {
      const pair: Pair = [bytes(name), bytes(name === 'save' ? this.savePoints.join(' ') : text)];
      const tooMany = name === 'databases' && Number(text) > MAX_DATABASES;
      if (name in LISTENING) file.listening.push(pair);
      else if (!tooMany && errorOf(() => trial.setAsAtStartup([pair])) === null) file.settings.push(pair);
      else
        for (const line of lines) file.ignored.push({ line, name, why: tooMany ? 'limit' : 'notModelled' });
    }
    file.ignored.sort((a, b) => a.line - b.line);
    return file;
  }

  private set(name: string, args: readonly Bytes[], line: number): void {
    const setting = this.names.table[name]!;
    const many = MANY_WORDS.has(name);
    const words = many && args.length === 1 ? (splitArguments(args[0]!) ?? args) : args;
    if (name === 'replicaof' ? words.length !== 2 : !many && words.length !== 1)
      return this.refuse(line, name, 'arguments');
    const given = this.given.get(name) ?? { text: setting.initial, lines: [] };
    const text = setting.normalize(bytes(words.join(' ')), given.text);
    if (text instanceof Refusal) return this.refuse(line, name, 'value', text.reason);
    // Each `save` line adds to those before it, and an empty one clears them.
    if (name === 'save' && text === '') this.savePoints = [];
    else if (name === 'save') this.savePoints.push(text);
    given.text = text;
    given.lines.push(line);
    this.given.set(name, given);
  }

  private user(rules: Bytes, line: number): void {
    const fault = this.checkUser?.(rules);
    if (fault) this.refuse(line, 'user', 'value', fault);
    else if (fault === null) this.file.settings.push([bytes('user'), rules]);
  }

  private directive(name: string, args: readonly Bytes[], line: number): void {
    const ignore = (why: Ignored['why'], wellFormed: boolean): void =>
      wellFormed ? void this.file.ignored.push({ line, name, why }) : this.refuse(line, name, 'arguments');
    if (OBSOLETE.has(name)) return ignore('obsolete', args.length === 1);
    if (name === 'include') return ignore('include', args.length === 1);
    if (name === 'loadmodule' || /^[\w-]+\.[\w.-]+$/.test(name)) return ignore('module', args.length > 0);
    if (name !== 'rename-command') return this.refuse(line, name, 'unknown');
    if (args.length !== 2) return this.refuse(line, name, 'arguments');
    const names = bytes(args.join(' '));
    const failure = errorOf(() => this.commands.rename(names));
    if (failure === null) this.file.settings.push([bytes(name), names]);
    else this.refuse(line, name, 'value', failure.replace(/^.*? - /, ''));
  }
}

function errorOf(attempt: () => void): string | null {
  try {
    attempt();
    return null;
  } catch (thrown) {
    if (thrown instanceof ReplyError) return thrown.text;
    throw thrown;
  }
}

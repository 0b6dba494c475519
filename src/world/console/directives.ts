/** The `:` lines. Parsing, help, hints and completion all come from this table. */
import { decodeUtf8 } from '../../engine/data/bytes';
import type { Localized } from '../api';
import { LIMITS } from '../limits';
import { type Action, type Command, refuse } from './action';
import { formatDuration, parseDuration } from './duration';
import { lineFilter } from './filter';
import { DIRECTIVE_SUMMARIES, MESSAGES } from './messages';
import { repeatWords, valueOf, type Word } from './words';

interface Call {
  /** After the directive's name. */
  words: Word[];
  /** The Redis command that follows the directive's own words, with some changes. */
  command(changes: Partial<Command>): Action | null;
  help(topic: string[]): Action;
}

export interface Directive {
  syntax: string;
  example: string;
  summary: Localized;
  /** What Tab offers for its first argument. */
  choices?: readonly string[];
  /** For a directive that goes in front of a Redis command: how many of these words are its own. */
  ownWords?: (words: readonly string[]) => number;
  /** Null if the words do not fit `syntax`. */
  parse(call: Call): Action | null;
}

const joined = (words: Word[]): string =>
  words
    .map(({ text }) => text)
    .join(' ')
    .normalize('NFKC')
    .trim();

const countGrepFlags = (words: readonly string[]): number =>
  [...words.slice(0, 2), ''].findIndex((word) => !/^-[iv]+$/.test(word));

const TABLE: Record<string, Directive> = {
  ':wait': {
    syntax: 'duration',
    example: ':wait 5s',
    summary: DIRECTIVE_SUMMARIES.wait,
    parse({ words }) {
      const micros = parseDuration(joined(words));
      if (micros === null) return null;
      return micros > LIMITS.wait
        ? refuse(MESSAGES.waitTooLong(formatDuration(LIMITS.wait)))
        : { kind: 'wait', micros };
    },
  },
  ':client': {
    syntax: 'number',
    example: ':client 2',
    summary: DIRECTIVE_SUMMARIES.client,
    parse({ words }) {
      const id = /^\d+$/.test(joined(words)) ? Number(joined(words)) : 0;
      return id >= 1 && id <= LIMITS.clients ? { kind: 'client', id } : null;
    },
  },
  ':db': {
    syntax: 'index command',
    example: ':db 2 GET pet',
    summary: DIRECTIVE_SUMMARIES.db,
    ownWords: () => 1,
    parse(call) {
      const index = call.words[0]?.text ?? '';
      return /^\d{1,9}$/.test(index) ? call.command({ db: Number(index) }) : null;
    },
  },
  ':grep': {
    syntax: '[-i] [-v] pattern command',
    example: ':grep peak INFO memory',
    summary: DIRECTIVE_SUMMARIES.grep,
    ownWords: (words) => countGrepFlags(words) + 1,
    parse(call) {
      const at = countGrepFlags(call.words.map(({ text }) => text));
      const pattern = call.words[at];
      const filter = pattern && lineFilter(decodeUtf8(valueOf(pattern)), joined(call.words.slice(0, at)));
      return filter ? call.command({ filter }) : null;
    },
  },
  ':literal': {
    syntax: '[on|off]',
    example: ':literal',
    summary: DIRECTIVE_SUMMARIES.literal,
    choices: ['on', 'off'],
    parse({ words }) {
      const choice = joined(words).toLowerCase() || 'on';
      return choice === 'on' || choice === 'off' ? { kind: 'literal', on: choice === 'on' } : null;
    },
  },
  ':help': {
    syntax: '[topic]',
    example: ':help',
    summary: DIRECTIVE_SUMMARIES.help,
    parse: (call) => call.help(call.words.length > 0 ? call.words.map(({ text }) => text) : [':']),
  },
};

export const DIRECTIVES: ReadonlyMap<string, Directive> = new Map(Object.entries(TABLE));

/** `:grep … :db … command` is as deep as a line has reason to go. */
export const MAX_PREFIXES = 2;

/** Where a line's command starts, after such prefixes and a repeat count. */
export function commandStart(words: readonly string[]): number {
  let at = 0;
  for (let depth = 0; depth < MAX_PREFIXES; depth++) {
    const own = DIRECTIVES.get(words[at]?.toLowerCase() ?? '')?.ownWords?.(words.slice(at + 1, at + 4));
    if (own === undefined || at + 1 + own >= words.length) break;
    at += 1 + own;
  }
  return at + repeatWords(words.slice(at, at + 2));
}

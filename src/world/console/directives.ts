/** The `:` lines. Parsing, help, hints and completion all come from this table. */
import { decodeUtf8 } from '../../engine/data/bytes';
import { LOOPBACK_DELAY } from '../connection';
import { LAB_DIRECTIVES } from '../labs/directive';
import { LIMITS } from '../limits';
import { type Action, type Command, isTalk, refuse, requestCount } from './action';
import type { Call, Directive } from './directive';
import { formatDuration, parseDuration } from './duration';
import { lineFilter } from './filter';
import { MACHINE_DIRECTIVES } from './machine-directives';
import { DIRECTIVE_SUMMARIES, MESSAGES } from './messages';
import { NETWORK_DIRECTIVES } from './network-directives';
import { repeatWords, valueOf, type Word } from './words';

const joined = (words: Word[]): string =>
  words
    .map(({ text }) => text)
    .join(' ')
    .normalize('NFKC')
    .trim();

const countGrepFlags = (words: readonly string[]): number =>
  [...words.slice(0, 2), ''].findIndex((word) => !/^-[iv]+$/.test(word));

function wholeNumber(word: Word | undefined, least: number, most: number): number | null {
  const value = /^\d+$/.test(word?.text ?? '') ? Number(word!.text) : -1;
  return value >= least && value <= most ? value : null;
}

/** Only a bare `;` separates, so a quoted one is data. */
function parsePipeline(call: Call): Action | null {
  const groups: Word[][] = [[]];
  for (const word of call.words) {
    if (word.text === ';') groups.push([]);
    else groups.at(-1)!.push(word);
  }
  const commands: Command[] = [];
  let length = 0;
  for (const group of groups.filter((words) => words.length > 0)) {
    const [first, last] = [group[0]!, group.at(-1)!];
    if (/^[^"']+;$/.test(group.find((word) => word.text.endsWith(';'))?.text ?? ''))
      return refuse(MESSAGES.crowdedSemicolon);
    const action = call.between(first, last);
    if (action.kind !== 'command') return action.kind === 'say' ? action : null;
    commands.push(action);
    length += action.times * (last.end - first.start);
  }
  const pipeline = { kind: 'pipeline', commands } as const;
  if (requestCount(pipeline) > LIMITS.pipeline || length > LIMITS.lineLength)
    return refuse(MESSAGES.pipelineTooLong);
  return commands.length > 0 ? pipeline : null;
}

function parseCrowd(call: Call): Action | null {
  const size = wholeNumber(call.words[0], 0, Infinity);
  if (size === null) return null;
  if (size > LIMITS.crowd) return refuse(MESSAGES.crowdTooLarge);
  if (call.words.length === 1) return { kind: 'crowd', size };
  const talk = call.command({});
  if (!talk || !isTalk(talk)) return talk;
  const length = (call.words.at(-1)!.end - call.words[1]!.start) * size;
  return size * requestCount(talk) > LIMITS.repeat || length > LIMITS.lineLength
    ? refuse(MESSAGES.crowdTooBusy)
    : { kind: 'crowd', size, talk };
}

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
  ':disconnect': {
    syntax: '',
    example: ':disconnect',
    summary: DIRECTIVE_SUMMARIES.disconnect,
    parse: ({ words }) => (words.length === 0 ? { kind: 'quit', noticed: true } : null),
  },
  ':send': {
    syntax: 'command',
    example: ':send 20 GET pet',
    summary: DIRECTIVE_SUMMARIES.send,
    ownWords: () => 0,
    parse: (call) => call.command({ detached: true }),
  },
  ':pipeline': {
    syntax: 'command [; command ...]',
    example: ':pipeline SET n 1 ; 5 INCR n ; GET n',
    summary: DIRECTIVE_SUMMARIES.pipeline,
    parse: parsePipeline,
  },
  ':scan': {
    syntax: '[MATCH pattern] [COUNT count] [TYPE type]',
    example: ':scan MATCH user:* COUNT 100',
    summary: DIRECTIVE_SUMMARIES.scan,
    choices: ['MATCH', 'COUNT', 'TYPE'],
    parse: ({ words }) => ({ kind: 'scan', options: words.map(valueOf) }),
  },
  ':crowd': {
    syntax: 'size [command]',
    example: ':crowd 8 20 GET pet',
    summary: DIRECTIVE_SUMMARIES.crowd,
    ownWords: () => 1,
    parse: parseCrowd,
  },
  ':delay': {
    syntax: 'duration',
    example: ':delay 1ms',
    summary: DIRECTIVE_SUMMARIES.delay,
    parse({ words }) {
      const micros = parseDuration(joined(words)) ?? 0;
      return micros >= LOOPBACK_DELAY && micros <= LIMITS.delay ? { kind: 'delay', micros } : null;
    },
  },
  ':poller': {
    syntax: 'epoll|poll',
    example: ':poller poll',
    summary: DIRECTIVE_SUMMARIES.poller,
    choices: ['epoll', 'poll'],
    parse({ words }) {
      const poller = joined(words).toLowerCase();
      return poller === 'epoll' || poller === 'poll' ? { kind: 'poller', poller } : null;
    },
  },
  ':io-threads': {
    syntax: 'count [reads]',
    example: ':io-threads 4 reads',
    summary: DIRECTIVE_SUMMARIES.ioThreads,
    parse({ words: [first, ...rest] }) {
      const count = wholeNumber(first, 1, LIMITS.ioThreads);
      const reads = joined(rest).toLowerCase() === 'reads';
      return count !== null && (reads || rest.length === 0) ? { kind: 'threads', count, reads } : null;
    },
  },
  ...MACHINE_DIRECTIVES,
  ...NETWORK_DIRECTIVES,
  ...LAB_DIRECTIVES,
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
    parse: ({ words }) => ({ kind: 'help', topic: words.length > 0 ? words.map(({ text }) => text) : [':'] }),
  },
};

export const DIRECTIVES: ReadonlyMap<string, Directive> = new Map(Object.entries(TABLE));

/** `:grep … :on … :db … command` is as deep as a line has reason to go. */
export const MAX_PREFIXES = 3;

/** Where a line's command starts, after such prefixes and a repeat count. */
export function commandStart(words: readonly string[]): number {
  let at = 0;
  for (let depth = 0; depth < MAX_PREFIXES; depth++) {
    const own = DIRECTIVES.get(words[at]?.toLowerCase() ?? '')?.ownWords?.(words.slice(at + 1, at + 4));
    if (own === undefined || at + 1 + own >= words.length) break;
    at += 1 + own;
  }
  // In a pipeline it is the last command, which is the one being typed.
  if (words[at]?.toLowerCase() === ':pipeline' && at + 1 < words.length)
    at = Math.max(at, words.lastIndexOf(';')) + 1;
  return at + repeatWords(words.slice(at, at + 2));
}

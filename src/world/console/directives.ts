/** The `:` lines. Parsing, help, hints and completion all come from this table. */
import { LAB_DIRECTIVES } from './lab-directives';
import { say } from '../common/localized';
import { CLIENT_DIRECTIVES } from './client-directives';
import type { Directive } from './directive';
import { MACHINE_DIRECTIVES } from './machine-directives';
import { MYSTERY_DIRECTIVES } from './mystery-directives';
import { NETWORK_DIRECTIVES } from './network-directives';
import { joined, parseSwitch } from './values';
import { repeatWords } from './words';

const TABLE: Record<string, Directive> = {
  ...CLIENT_DIRECTIVES,
  ...MACHINE_DIRECTIVES,
  ...NETWORK_DIRECTIVES,
  ...LAB_DIRECTIVES,
  ...MYSTERY_DIRECTIVES,
  ':literal': {
    syntax: '[on|off]',
    example: ':literal',
    summary: say('Stop tidying pasted text; “off” starts again.', '不再自动整理粘贴的文本；加 off 可恢复。'),
    choices: ['on', 'off'],
    parse({ words }) {
      const on = parseSwitch(joined(words).toLowerCase() || 'on');
      return on === null ? null : { kind: 'literal', on };
    },
  },
  ':help': {
    syntax: '[topic]',
    example: ':help',
    summary: say('List these lines, or explain a topic.', '列出这些指令，或解释某个主题。'),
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

import { say } from '../common/localized';
import type { Directive } from './directive';
import { parseWhole } from './values';

/** A seed picks by place in this list, and saved runs hold seeds. */
export const CAUSE_NAMES = ['command', 'bigkey', 'expiry', 'eviction', 'fork', 'disk'] as const;
export type CauseName = (typeof CAUSE_NAMES)[number];

export const MYSTERY_DIRECTIVES: Record<string, Directive> = {
  ':mystery': {
    syntax: `[seed | blame ${CAUSE_NAMES.join('|')}]`,
    example: ':mystery 7',
    summary: say(
      'Stall an empty server for a hidden reason, or name that reason. Each new case replaces all keys.',
      '让一台空服务器因某个隐藏的原因卡顿，或指出这个原因。每个新案件都会替换所有键。',
    ),
    choices: ['blame', ...CAUSE_NAMES],
    parse({ words }) {
      const [first, second, ...rest] = words.map(({ text }) => text.toLowerCase());
      if (first === undefined) return { kind: 'mystery' };
      const suspect = CAUSE_NAMES.find((name) => name === second);
      if (first === 'blame') return suspect && rest.length === 0 ? { kind: 'mystery', suspect } : null;
      const seed = parseWhole(first, 0, Number.MAX_SAFE_INTEGER);
      return seed === null || second !== undefined ? null : { kind: 'mystery', seed };
    },
  },
};

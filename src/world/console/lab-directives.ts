import type { Directive } from './directive';
import { say } from '../common/localized';

export const VERBS = [
  'start',
  'race',
  'step',
  'pause',
  'resume',
  'crash',
  'code',
  'edit',
  'revert',
  'search',
  'finish',
  'stop',
] as const;

/** The words are read once the labs' code has been fetched. */
export const LAB_DIRECTIVES: Record<string, Directive> = {
  ':lab': {
    syntax:
      '[start|race lab [version] [control value ...] | step|pause|resume|crash worker ... | code | edit "code" | revert | search [violation ...] | finish | stop]',
    example: ':lab start locks token',
    summary: say(
      'Run a lab’s application with traffic, race its workers by hand, or search for a race. Alone, it lists the labs or tells how one is going.',
      '用自动流量运行一个实验，手动让它的工作进程竞争，或自动查找竞态。不带参数时，列出所有实验或报告当前实验的进展。',
    ),
    choices: VERBS,
    parse: ({ words }) => ({ kind: 'lab', words: words.map(({ text }) => text) }),
  },
};

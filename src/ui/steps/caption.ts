/** Every step's caption and pseudo-code. A new kind of step does not compile until it has both. */
import type { Step, StepKind, StepVars } from '../../world/api';
import type { Language } from '../text/language';
import { CONVERSION } from './conversion';
import { DICT } from './dict';
import { DISK } from './disk';
import { INTSET } from './intset';
import { KEY } from './key';
import { LISTPACK } from './listpack';
import { MEMORY } from './memory';
import { algorithm, type Narration, type Place } from './narration';
import { OVERLAY } from './overlay';
import { QUICKLIST } from './quicklist';
import { REHASH } from './rehash';
import { SCAN } from './scan';
import { SCRIPT } from './script';
import { SERVER } from './server';
import { SKIPLIST } from './skiplist';
import { STREAM } from './stream';
import { STRING } from './string';
import { WALK } from './walk';
import { count, n } from './words';

const call = algorithm('call', 'server.c', {
  run: ['run the command to its end', '把命令执行到底'],
  record: ['record how long it took', '记录耗时'],
});

export const NARRATIONS: { [K in StepKind]: Narration<K> } = {
  ...KEY,
  ...STRING,
  ...CONVERSION,
  ...LISTPACK,
  ...INTSET,
  ...QUICKLIST,
  ...DICT,
  ...REHASH,
  ...SCAN,
  ...WALK,
  ...SKIPLIST,
  ...STREAM,
  ...MEMORY,
  ...OVERLAY,
  ...SCRIPT,
  ...SERVER,
  ...DISK,
  'trace.rest': {
    // The later lines of a long script are not counted.
    en: (v, { target }) =>
      target === 'script'
        ? 'The script was too long to show whole. After its first steps, only its last calls and its result were kept.'
        : `The work went on for ${count(v.count, 'more step')}, not shown here. This is how it ended.`,
    zh: (v, { target }) =>
      target === 'script'
        ? '脚本太长，无法完整展示。开头的步骤之后，只保留了最后几次调用和执行结果。'
        : `后面还有 ${n(v.count)} 步，不再逐一展示。这是全部做完后的样子。`,
    code: () => call('run'),
  },
};

/** Generic in the kind, which is what lets the compiler pair a narration with its variables. */
type StepOf<K extends StepKind> = Step & { kind: K; vars: StepVars[K] };

export function caption<K extends StepKind>(step: StepOf<K>, language: Language): string {
  return NARRATIONS[step.kind as K][language](step.vars, step);
}

export function placeInCode<K extends StepKind>(step: StepOf<K>): Place {
  return NARRATIONS[step.kind as K].code(step.vars, step);
}

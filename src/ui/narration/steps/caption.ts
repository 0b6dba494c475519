/** Every step's caption and pseudo-code. A new kind of step does not compile until it has both. */
import type { Step, StepKind } from '../../../world/api';
import type { Language } from '../../kit/text/language';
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
import { releaseWords } from './releases-code';
import { SCAN } from './scan';
import { SCRIPT } from './script';
import { SERVER } from './server';
import { SKIPLIST } from './skiplist';
import { STREAM } from './stream';
import { STRING } from './string';
import { WALK } from './walk';
import { count, n, tableOf } from './words';

const call = algorithm('call', 'server.c', {
  run: ['run the command to its end', '把命令执行到底'],
  record: ['record how long it took', '记录耗时'],
});

/** Those that no command of the default release reaches are in `releases.ts`. */
type UsualKind = Exclude<
  StepKind,
  keyof (typeof import('./releases'))['OWN_NARRATIONS'] | `bucket.${string}`
>;

export const NARRATIONS: { [K in UsualKind]: Narration<K> } = {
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
  'trace.skip': {
    en: (v) => `Skip ${count(v.count, 'step')} of routine work, to the next change of structure.`,
    zh: (v) => `跳过 ${n(v.count)} 步常规操作，直接看下一次结构变化。`,
    code: () => call('run'),
  },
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

const LOADING: Narration<StepKind> = { en: () => '…', zh: () => '…', code: () => call() };

function narrationOf(step: Step): Narration<StepKind> {
  const usual = NARRATIONS[step.kind as UsualKind] as Narration<StepKind> | undefined;
  const onValue = step.target === 'value' || step.target === 'companion';
  if (usual && !onValue && step.target !== 'keys' && step.target !== 'expires') return usual;
  const direct = (step.frame.view === 'keyspace' && 'direct' in step.frame.keys) || tableOf(step)?.wide;
  if (usual && !direct && !(onValue && step.frame.view === 'key' && step.frame.value?.release)) return usual;
  void releaseWords.load();
  return releaseWords.peek()?.narrate(step, usual) ?? LOADING;
}

export function caption(step: Step, language: Language): string {
  return narrationOf(step)[language](step.vars, step);
}

export function placeInCode(step: Step): Place {
  return narrationOf(step).code(step.vars, step);
}

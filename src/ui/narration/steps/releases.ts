/** A step's narration in a release other than the default: its own, or the usual one in other words. */
import type { Step, StepKind } from '../../../world/api';
import type { Narration, Place } from './narration';
import { BUCKET, narrateBuckets } from './release-buckets';
import { DIFF } from './release-diff';
import { OBJECT, narrateEmbedded } from './release-embedded';
import { CONVERTS_FOR_DEADLINE, FIELDS } from './release-fields';
import { LINKED } from './release-linked';
import { narrateSmall } from './release-small-values';
import { PREVLEN, ZIPLIST_CODE } from './release-ziplist';

export const OWN_NARRATIONS = { ...PREVLEN, ...DIFF, ...LINKED, ...OBJECT, ...FIELDS };

const ALL_OWN = { ...OWN_NARRATIONS, ...BUCKET };

type AnyNarration = Narration<StepKind>;

const inZiplistTerms = (text: string): string =>
  text.replaceAll('listpack', 'ziplist').replaceAll('backlen', 'prevlen');

/** A private-use character, which hides those two words in a user's text while the caption around it changes. */
const MASK = '\uf8ff';

function sayOfZiplist(say: AnyNarration['en']): AnyNarration['en'] {
  return (vars, step) => {
    const masked = Object.entries(vars).map(([name, value]: [string, unknown]) => [
      name,
      typeof value === 'string' ? value.replace(/(?<=bac)k(?=len)|(?<=listpac)k/g, MASK) : value,
    ]);
    return inZiplistTerms(say(Object.fromEntries(masked) as typeof vars, step)).replaceAll(MASK, 'k');
  };
}

function codeOfZiplist({ algorithm, lines }: Place): Place {
  const own = ZIPLIST_CODE[algorithm.name];
  const renamed = Object.entries(algorithm.lines).map(
    ([name, pair]) => [name, pair.map(inZiplistTerms)] as const,
  );
  return {
    lines,
    algorithm: {
      name: own?.name ?? algorithm.name,
      file: inZiplistTerms(algorithm.file),
      lines: own?.lines ?? (Object.fromEntries(renamed) as Place['algorithm']['lines']),
    },
  };
}

export function narrate(step: Step, usual: AnyNarration | undefined): AnyNarration {
  const own = (ALL_OWN as Partial<Record<StepKind, unknown>>)[step.kind] as AnyNarration | undefined;
  if (own) return own;
  if (step.kind === 'convert.start' && step.vars.reason === 'deadline')
    return CONVERTS_FOR_DEADLINE as AnyNarration;
  const told =
    narrateBuckets(step, usual!) ?? narrateEmbedded(step, usual!) ?? narrateSmall(step, usual!) ?? usual!;
  const value = step.frame.view === 'key' ? step.frame.value : null;
  // A stream's nodes are listpacks in every release.
  if (value?.release?.packed !== 'ziplist' || value.type === 'stream') return told;
  return {
    en: sayOfZiplist(told.en),
    zh: sayOfZiplist(told.zh),
    code: (vars) => codeOfZiplist(told.code(vars, step)),
  };
}

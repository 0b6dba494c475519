/** An experiment is played, checked, shared and kept over a reload as a lesson of one page. */
import { onePage } from '../lessons/one-page';
import type { Localized, Version } from '../world/api';
import type { Claim } from './claim';
import { CLAIMS } from './topics';

const TITLE = { en: 'Is that true?', zh: '真是这样吗？' };

export interface Trial {
  claim: Claim;
  version: Version;
}

/** The claim's own version, 7.0, comes first. */
export function trialsOf(claim: Claim): Trial[] {
  return (Object.keys(claim.on) as Version[]).map((version) => ({ claim, version }));
}

export function lessonId({ claim, version }: Trial): string {
  return `claim-${claim.id}-${version.replace('.', '-')}`;
}

export function findTrial(id: string): Trial | undefined {
  return CLAIMS.flatMap(trialsOf).find((trial) => lessonId(trial) === id);
}

/** Null if no experiment has that id. */
export function lessonText(id: string, language: keyof Localized): string | null {
  const trial = findTrial(id);
  if (!trial) return null;
  const { claim, version } = trial;
  const { topology, seed, setup = [], parts } = claim.on[version]!;
  const passages = parts.map((part) => ({ ...part, says: part.says[language] }));
  return onePage(
    { title: TITLE[language], language, redis: version, topology, seed },
    { run: setup },
    passages,
  );
}

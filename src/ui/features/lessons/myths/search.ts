import type { Claim } from '../../../../myths/claim';
import { CLAIMS } from '../../../../myths/topics';
import { rank } from '../search';

function wordsOfExperiments({ on }: Claim): string[] {
  return Object.values(on).flatMap(({ setup = [], parts }) => [
    ...setup,
    ...parts.flatMap(({ run, says }) => [...run, says.en, says.zh]),
  ]);
}

/** In both languages, and among the commands and settings that the experiments use. The best come first. */
export function searchClaims(query: string): Claim[] {
  return rank(query, CLAIMS, (claim) => ({
    names: [claim.says.en, claim.says.zh, claim.keywords ?? ''],
    text: wordsOfExperiments(claim),
  }));
}

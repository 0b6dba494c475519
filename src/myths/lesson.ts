/** An experiment is played, checked, shared and kept over a reload as a lesson of one page. */
import type { Localized, Version } from '../world/api';
import type { Claim, Part } from './claim';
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

const fence = (name: string, lines: string[]): string[] =>
  lines.length > 0 ? [['```' + name, ...lines, '```'].join('\n')] : [];

const fields = (values: Record<string, string | number | undefined>): string[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));

function blocks({ run, errors, show = {}, assert = [], says }: Part, language: keyof Localized): string[] {
  return [
    ...fence(errors ? 'run errors' : 'run', run),
    ...fence('show', fields(show)),
    ...fence('assert', assert),
    says[language],
  ];
}

/** Null if no experiment has that id. */
export function lessonText(id: string, language: keyof Localized): string | null {
  const trial = findTrial(id);
  if (!trial) return null;
  const { claim, version } = trial;
  const { topology, seed, setup = [], parts } = claim.on[version]!;
  const head = fields({ title: TITLE[language], language, redis: version, topology, seed });
  return [
    ['---', ...head, '---'].join('\n'),
    ...fence('setup', setup),
    ...parts.flatMap((part) => blocks(part, language)),
  ].join('\n\n');
}

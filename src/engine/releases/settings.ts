import { INT64_MAX } from '../data/integer';
import type { Profile } from '../machine/profile';
import { type Setting, integer, memory } from '../server/config/kinds';
import { LISTENING, MODELLED, UNMODELLED } from '../server/config/settings';

/** Settings that 7.0 lacks, and that the engine's own code reads in the releases that have them. */
export const MODELLED_ELSEWHERE = {
  'set-max-listpack-entries': integer(128, 0, INT64_MAX),
  'set-max-listpack-value': memory('64', 0, INT64_MAX),
};

/** One release's settings. */
export interface SettingNames {
  /** It includes those that the release lacks, which keep their defaults. */
  readonly table: Readonly<Record<string, Setting<unknown>>>;
  knows(spelling: string): boolean;
  obeys(name: string): boolean;
}

const OWN: SettingNames['table'] = { ...MODELLED, ...LISTENING, ...UNMODELLED };
const SPELLINGS = new Set(Object.entries(OWN).flatMap(([name, { alias }]) => [name, alias ?? name]));

export const DEFAULT_NAMES: SettingNames = {
  table: { ...OWN, ...MODELLED_ELSEWHERE },
  knows: (spelling) => SPELLINGS.has(spelling),
  obeys: (name) => name in MODELLED,
};

const known = new WeakMap<SettingNames, Map<string, string>>();

/** Every name and alias in the table, with the name that it stands for. */
export function spellingsOf(names: SettingNames): ReadonlyMap<string, string> {
  let spellings = known.get(names);
  if (!spellings) {
    known.set(names, (spellings = new Map()));
    for (const [name, { alias }] of Object.entries(names.table))
      spellings.set(name, name).set(alias ?? name, name);
  }
  return spellings;
}

/** A setting's name or else its alias, whichever the release has. */
export function spellingIn(names: SettingNames, name: string): string | undefined {
  return [name, names.table[name]?.alias ?? name].find((spelling) => names.knows(spelling));
}

/** A limit's name as this release spells it. */
export function limitName({ traits }: Profile, setting: string): string {
  return setting.replace('listpack', traits.packed);
}

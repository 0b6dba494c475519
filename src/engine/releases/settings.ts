import { INT64_MAX } from '../data/integer';
import { type Setting, flag, integer, memory, text } from '../server/config/kinds';
import type { Profile } from '../machine/profile';

/** Settings that 7.0 lacks, and that the engine obeys in the release that has them. */
export const MODELLED_ELSEWHERE = {
  'lua-replicate-commands': flag('yes'),
  'set-max-listpack-entries': integer(128, 0, INT64_MAX),
  'set-max-listpack-value': memory('64', 0, INT64_MAX),
};

export const UNMODELLED_ELSEWHERE = {
  'cluster-announce-human-nodename': text(''),
  'cluster-ping-interval': integer(0, 0, INT64_MAX, { hidden: true }),
  'gopher-enabled': flag('no'),
  'locale-collate': text(''),
};

/** Which of all releases' settings one release has. */
export interface SettingNames {
  knows(spelling: string): boolean;
  /** Those that differ from 7.0's. */
  readonly defaults?: Readonly<Record<string, string>>;
  /** Those that take other values than in 7.0. */
  readonly revised?: Readonly<Record<string, Setting<unknown>>>;
}

export const DEFAULT_NAMES: SettingNames = {
  knows: (spelling) => !(spelling in MODELLED_ELSEWHERE || spelling in UNMODELLED_ELSEWHERE),
};

/** A setting's name or else its alias, whichever the release has. */
export function spellingIn(
  names: SettingNames,
  name: string,
  { alias }: { alias?: string },
): string | undefined {
  return [name, alias ?? name].find((spelling) => names.knows(spelling));
}

/** A limit's name as this release spells it. */
export function limitName({ traits }: Profile, setting: string): string {
  return setting.replace('listpack', traits.packed);
}

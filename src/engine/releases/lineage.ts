/** Each release is its parent, but for the differences that it states. 7.0, the engine itself, is the root. */

import type { Release } from '../machine/profile';
import type { Wordings } from '../protocol/errors';
import type { Setting } from '../server/config/kinds';
import type { InfoChanges, Parts } from './parts';
import { type CommandChanges, changeCommands } from './revise';
import { DEFAULT_NAMES, type SettingNames } from './settings';
import type { Traits } from './traits';

type Table = Readonly<Record<string, Setting<unknown>>>;

export interface SettingChanges {
  /** New ones, and those that take other values than the parent's. */
  readonly obeyed?: Table;
  /** New ones, and those that now mean something else. A change is refused. */
  readonly unmodelled?: Table;
  readonly defaults?: Readonly<Record<string, string>>;
  readonly removed?: (spelling: string) => boolean;
}

export interface Differences {
  readonly traits?: Partial<Omit<Traits, 'sizes'>> & { readonly sizes?: Partial<Traits['sizes']> };
  readonly parts?: Parts;
  readonly commands?: CommandChanges;
  readonly settings?: SettingChanges;
  readonly errors?: Partial<Wordings>;
  readonly info?: InfoChanges;
}

function changeSettings(parent: SettingNames, changes: SettingChanges): SettingNames {
  const { obeyed = {}, unmodelled, defaults = {}, removed } = changes;
  const own = { ...unmodelled, ...obeyed };
  const table = { ...parent.table, ...own };
  for (const [name, initial] of Object.entries(defaults)) table[name] = { ...table[name]!, initial };
  const spellings = new Set(Object.entries(own).flatMap(([name, { alias }]) => [name, alias ?? name]));
  return {
    table,
    obeys: (name) => name in obeyed || (!(name in own) && parent.obeys(name)),
    knows: (spelling) => spellings.has(spelling) || (parent.knows(spelling) && !removed?.(spelling)),
  };
}

function apply({ traits, parts }: Release, own: Differences): Release {
  const { commands, settings, errors, info } = own;
  return {
    traits: { ...traits, ...own.traits, sizes: { ...traits.sizes, ...own.traits?.sizes } },
    parts: {
      ...parts,
      ...own.parts,
      ...(commands && { commands: (table) => changeCommands(parts.commands?.(table) ?? table, commands) }),
      ...(settings && { settings: changeSettings(parts.settings ?? DEFAULT_NAMES, settings) }),
      ...(errors && { errors: { ...parts.errors, ...errors } }),
      ...(info && { info: [...(parts.info ?? []), info] }),
    },
  };
}

/** Later differences win over earlier ones. */
export function descend(parent: Release, ...differences: readonly Differences[]): Release {
  return differences.reduce(apply, parent);
}

import { DEFAULT_NAMES, type SettingNames, spellingsOf } from '../../engine/releases/settings';
import { LISTENING } from '../../engine/server/config/settings';

/** What a line of a config may start with, for those who do not know the run's release. */
export const SETTING_NAMES: ReadonlySet<string> = new Set(spellingsOf(DEFAULT_NAMES).keys());

/** Every name and alias of a release's settings. Those that the engine obeys come first, for Tab. */
export function settingNames(names: SettingNames): string[] {
  const spellings = spellingsOf(names);
  const rank = (spelling: string): number =>
    names.obeys(spellings.get(spelling)!) ? 0 : spelling in LISTENING ? 1 : 2;
  return [...spellings.keys()]
    .filter((spelling) => names.knows(spelling))
    .sort()
    .sort((a, b) => rank(a) - rank(b));
}

import { MODELLED_ELSEWHERE, UNMODELLED_ELSEWHERE } from '../../engine/releases/settings';
import { LISTENING, MODELLED, UNMODELLED } from '../../engine/server/config/settings';

const spellings = (table: Record<string, { alias?: string }>): string[] =>
  Object.entries(table).flatMap(([name, { alias }]) => (alias ? [name, alias] : [name]));

/** Every setting's name and alias, in any version. Those that the engine obeys come first, for Tab. */
export const SETTING_NAMES: ReadonlySet<string> = new Set(
  [MODELLED, MODELLED_ELSEWHERE, LISTENING, UNMODELLED, UNMODELLED_ELSEWHERE].flatMap((table) =>
    spellings(table).sort(),
  ),
);

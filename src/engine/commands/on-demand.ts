/** Every command, with stand-ins for those that a first session seldom needs. Their code is fetched on first use. */
import { CONFIG_USERS, type Call, type Handler, type Handlers, type Suspension } from '../server/call';
import { error } from './arguments';
import { COMMON_HANDLERS } from './common';
import { COMMAND_SPECS, type CommandSpec } from './specs';

const GROUPS = new Set(['stream', 'bitmap', 'hyperloglog', 'geo']);
const OTHERS = new Set(
  'acl auth client command config debug dump hello info latency lcs lolwut memory migrate restore restore-asking slowlog sort sort_ro'.split(
    ' ',
  ),
);

let fetched: Handlers | undefined;

/** A command that waits for its code is suspended, so a run that must replay exactly awaits this beforehand. */
export async function fetchUncommon(): Promise<void> {
  fetched ??= (await import('./all')).ALL_HANDLERS;
}

export function isUncommon({ group, name }: CommandSpec): boolean {
  return GROUPS.has(group) || OTHERS.has(name);
}

function* fetchAndRun(name: string, call: Call): Suspension {
  yield { micros: 0, progress: null, until: fetchUncommon() };
  if (!fetched) throw error('Redscope could not load this command. Check the connection and try again.');
  yield* fetched[name]!(call) ?? [];
}

function standIn(name: string): Handler {
  return (call) => (fetched ? fetched[name]!(call) : fetchAndRun(name, call));
}

/** A command with subcommands has no handler of its own, unless it can be sent bare. The table answers `HELP`. */
function handlerNames({ name, arity, subcommands }: CommandSpec): string[] {
  if (!subcommands) return [name];
  const own = [...subcommands].flatMap(([word, spec]) => (word === 'help' ? [] : spec.name));
  return arity === -1 ? [name, ...own] : own;
}

const UNCOMMON = [...COMMAND_SPECS.values()].filter(isUncommon).flatMap(handlerNames);

export const ON_DEMAND_HANDLERS: Handlers = {
  ...COMMON_HANDLERS,
  [CONFIG_USERS]: () => fetched![CONFIG_USERS]!(),
  ...Object.fromEntries(UNCOMMON.map((name) => [name, standIn(name)])),
};

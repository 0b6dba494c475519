/**
 * Commands that a first session seldom needs. Their code is in `uncommon-handlers.ts`, which must have been
 * imported before one of them runs. Nothing waits for it in virtual time.
 */
import type { Handler, Handlers } from '../server/call';
import { COMMAND_SPECS, type CommandSpec } from './specs';

const GROUPS = new Set(['stream', 'bitmap', 'hyperloglog', 'geo']);
const OTHERS = new Set('command debug dump lcs migrate restore restore-asking sort sort_ro'.split(' '));

let provided: Handlers | undefined;

export function provideUncommon(handlers: Handlers): void {
  provided = handlers;
}

export function isUncommon({ group, name }: CommandSpec): boolean {
  return GROUPS.has(group) || OTHERS.has(name);
}

const standIn =
  (name: string): Handler =>
  (call) => {
    if (!provided) throw new Error(`${name} is run before its code has been fetched`);
    return provided[name]!(call);
  };

/** A command with subcommands has no handler of its own, unless it can be sent bare. The table answers `HELP`. */
function handlerNames({ name, arity, subcommands }: CommandSpec): string[] {
  if (!subcommands) return [name];
  const own = [...subcommands].flatMap(([word, spec]) => (word === 'help' ? [] : spec.name));
  return arity === -1 ? [name, ...own] : own;
}

export const uncommonCommands: Handlers = Object.fromEntries(
  [...COMMAND_SPECS.values()]
    .filter(isUncommon)
    .flatMap(handlerNames)
    .map((name) => [name, standIn(name)]),
);

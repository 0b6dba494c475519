/** Joins every command's spec to its handler. A command that has none answers that it is not modelled. */
import type { Handler, Handlers } from '../server/call';
import { commandCommands } from './command';
import { configCommands } from './config';
import { connectionCommands } from './connection';
import { counterCommands } from './counter';
import { debugCommands } from './debug';
import { expiryCommands } from './expiry';
import { hashCommands } from './hash';
import { replyWithHelp } from './help';
import { infoCommands } from './info';
import { keyspaceCommands } from './keyspace';
import { lcsCommands } from './lcs';
import { listCommands } from './list';
import { objectCommands } from './object';
import { scanCommands } from './scan';
import { streamCommands } from './stream';
import { overlayCommands } from './overlay';
import { scriptingCommands } from './scripting';
import { setCommands } from './set';
import { setAlgebraCommands } from './set-algebra';
import { COMMAND_SPECS, type CommandSpec } from './specs';
import { stringCommands } from './string';
import { sortedSetCommands } from './zset';
import { sortedAlgebraCommands } from './zset-algebra';
import { sortedRangeCommands } from './zset-range';

export interface Command {
  readonly spec: CommandSpec;
  readonly handler: Handler | undefined;
  /** It is refused when memory is full. */
  readonly growsMemory: boolean;
  readonly subcommands: ReadonlyMap<string, Command> | undefined;
}

const HANDLERS: Handlers = {
  ...commandCommands,
  ...configCommands,
  ...connectionCommands,
  ...counterCommands,
  ...debugCommands,
  ...expiryCommands,
  ...hashCommands,
  ...infoCommands,
  ...keyspaceCommands,
  ...lcsCommands,
  ...listCommands,
  ...objectCommands,
  ...scanCommands,
  ...setCommands,
  ...setAlgebraCommands,
  ...sortedAlgebraCommands,
  ...sortedRangeCommands,
  ...sortedSetCommands,
  ...stringCommands,
  ...scriptingCommands,
  ...overlayCommands,
  ...streamCommands,
};

function join(spec: CommandSpec, handler = HANDLERS[spec.name]): Command {
  const { subcommands } = spec;
  const help: Handler = ({ reply }) => replyWithHelp(reply, spec.name, subcommands!);
  return {
    spec,
    handler,
    growsMemory: spec.flags.includes('denyoom'),
    subcommands:
      subcommands &&
      new Map([...subcommands].map(([name, sub]) => [name, join(sub, name === 'help' ? help : undefined)])),
  };
}

/** By name in lower case and in upper case, so that the usual spellings need no folding. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  [...COMMAND_SPECS.values()].flatMap((spec) => {
    const command = join(spec);
    return [spec.name, spec.name.toUpperCase()].map((name) => [name, command] as const);
  }),
);

/** Joins every command's spec to its handler. A command that has none answers that it is not modelled. */
import type { Handler, Handlers } from '../server/call';
import { clientCommands } from './client';
import { configCommands } from './config';
import { connectionCommands } from './connection';
import { counterCommands } from './counter';
import { expiryCommands } from './expiry';
import { hashCommands } from './hash';
import { replyWithHelp } from './help';
import { infoCommands } from './info';
import { keyspaceCommands } from './keyspace';
import { listCommands } from './list';
import { memoryCommands } from './memory';
import { noClusterCommands } from './no-cluster';
import { objectCommands } from './object';
import { saveCommands } from './persistence/save';
import { pubsubCommands } from './pubsub';
import { replicationCommands } from './replication';
import { scanCommands } from './scan';
import { slowLogCommands } from './slowlog';
import { scriptingCommands } from './scripting';
import { setCommands } from './set';
import { setAlgebraCommands } from './set-algebra';
import { COMMAND_SPECS, type CommandSpec } from './specs';
import { stringCommands } from './string';
import { transactionCommands } from './transaction';
import { uncommonCommands } from './uncommon';
import { sortedSetCommands } from './zset';
import { sortedAlgebraCommands } from './zset-algebra';
import { sortedRangeCommands } from './zset-range';

export interface Command {
  readonly spec: CommandSpec;
  readonly handler: Handler | undefined;
  /** It is refused when memory is full. */
  readonly growsMemory: boolean;
  /** It is refused at Redscope's own limits of memory. */
  readonly addsData: boolean;
  /** It is refused when the disk fails. */
  readonly writes: boolean;
  /** It is refused while a file is being loaded. */
  readonly needsData: boolean;
  /** It is refused by a replica that has lost its master and will not serve stale data. */
  readonly needsFreshData: boolean;
  /** It could have something to send to a replica, so a pause of writes holds it back. */
  readonly mayWrite: boolean;
  /** What it changes is its own doing, and not that of other commands that it runs. */
  readonly propagates: boolean;
  readonly touchesData: boolean;
  readonly slowLogged: boolean;
  readonly monitored: boolean;
  readonly subcommands: ReadonlyMap<string, Command> | undefined;
  /** Takes a request that fits no subcommand, in a release that finds that out only when it runs it. */
  readonly otherwise?: Command;
}

const HANDLERS: Handlers = {
  ...clientCommands,
  ...configCommands,
  ...connectionCommands,
  ...counterCommands,
  ...expiryCommands,
  ...hashCommands,
  ...infoCommands,
  ...keyspaceCommands,
  ...listCommands,
  ...memoryCommands,
  ...noClusterCommands,
  ...objectCommands,
  ...pubsubCommands,
  ...saveCommands,
  ...replicationCommands,
  ...scanCommands,
  ...setCommands,
  ...setAlgebraCommands,
  ...slowLogCommands,
  ...sortedAlgebraCommands,
  ...sortedRangeCommands,
  ...sortedSetCommands,
  ...stringCommands,
  ...transactionCommands,
  ...scriptingCommands,
  ...uncommonCommands,
};

/** Redis's `may_replicate`, a flag that `COMMAND` does not show. */
const MAY_REPLICATE = new Set(['eval', 'evalsha', 'fcall', 'pfcount', 'publish', 'spublish']);

/** Redis lets these run when memory is full, though they can take more of it. */
const ADDS_QUIETLY = /^(p?expire(at)?|getex|rename(nx)?|smove|xreadgroup|x(auto)?claim)$/;

/** `own` handlers come before those of a single server. */
export function join(
  spec: CommandSpec,
  own: Handlers = {},
  handler = own[spec.name] ?? HANDLERS[spec.name],
): Command {
  const { flags, subcommands } = spec;
  const mayWrite = flags.includes('write') || MAY_REPLICATE.has(spec.name);
  const help: Handler = ({ reply }) => replyWithHelp(reply, spec.name, subcommands!);
  return {
    spec,
    handler,
    growsMemory: flags.includes('denyoom'),
    addsData: flags.includes('denyoom') || ADDS_QUIETLY.test(spec.name),
    writes: flags.includes('write'),
    needsData: !flags.includes('loading'),
    needsFreshData: !flags.includes('stale'),
    mayWrite,
    propagates: flags.includes('write') || spec.name === 'pfcount',
    touchesData: mayWrite || flags.includes('readonly'),
    slowLogged: !flags.includes('skip_slowlog'),
    monitored: !flags.includes('skip_monitor') && !flags.includes('admin'),
    subcommands:
      subcommands &&
      new Map(
        [...subcommands].map(([name, sub]) => [
          name,
          join(sub, own, name === 'help' && !HANDLERS[sub.name] ? help : undefined),
        ]),
      ),
  };
}

/** By name in lower case and in upper case, so that the usual spellings need no folding. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  [...COMMAND_SPECS.values()].flatMap((spec) => {
    const command = join(spec);
    return [spec.name, spec.name.toUpperCase()].map((name) => [name, command] as const);
  }),
);

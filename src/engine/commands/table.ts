/** Joins every command's spec to its handler. A command that has none answers that it is not modelled. */
import type { Handler, Handlers } from '../server/call';
import { replyWithHelp } from './help';
import { COMMAND_SPECS, type CommandSpec } from './specs';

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
  /** What the latency monitor calls it. */
  readonly latencyEvent: 'command' | 'fast-command';
  readonly slowLogged: boolean;
  readonly monitored: boolean;
  readonly subcommands: ReadonlyMap<string, Command> | undefined;
  /** Takes a request that fits no subcommand, in a release that finds that out only when it runs it. */
  readonly otherwise?: Command;
}

/** Redis's `may_replicate`, a flag that `COMMAND` does not show. */
const MAY_REPLICATE = new Set(['eval', 'evalsha', 'fcall', 'pfcount', 'publish', 'spublish']);

/** Redis lets these run when memory is full, though they can take more of it. */
const ADDS_QUIETLY = /^(h?p?expire(at)?|h?getex|rename(nx)?|smove|xreadgroup|x(auto)?claim)$/;

export function join(spec: CommandSpec, handlers: Handlers, handler = handlers[spec.name]): Command {
  const { flags, subcommands } = spec;
  const mayWrite = flags.includes('write') || MAY_REPLICATE.has(spec.name);
  // A release may have other subcommands than these.
  const help: Handler = ({ args, reply, server }) =>
    replyWithHelp(reply, spec.name, server.dispatcher.lookup([args[0]!])!.spec.subcommands!);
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
    latencyEvent: flags.includes('fast') ? 'fast-command' : 'command',
    slowLogged: !flags.includes('skip_slowlog') && !flags.includes('skip_commandlog'),
    monitored: !flags.includes('skip_monitor') && !flags.includes('admin'),
    subcommands:
      subcommands &&
      new Map(
        [...subcommands].map(([name, sub]) => [
          name,
          join(sub, handlers, name === 'help' ? (handlers[sub.name] ?? help) : undefined),
        ]),
      ),
  };
}

export function commandTable(handlers: Handlers, specs = [...COMMAND_SPECS.values()]): Command[] {
  return specs.map((spec) => join(spec, handlers));
}

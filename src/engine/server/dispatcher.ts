import { type Bytes, foldCase } from '../data/bytes';
import { COST } from '../machine/cpu';
import { arityError } from '../commands/arguments';
import { keysOf } from '../commands/specs';
import { acceptsCount } from '../commands/specs/keys';
import { type Command, COMMANDS } from '../commands/table';
import { ReplyError } from '../protocol/error';
import type { Call, Suspension } from './call';
import type { Client } from './client';
import { MAX_MEMORY, memoryLimitError, notModelled } from './limits';
import type { Server } from './server';
import type { CommandStats } from './stats';

/** As C prints it with `%.Ns`. */
function clip(text: string, length: number): string {
  return text.slice(0, length).split('\0', 1)[0]!;
}

function unknownCommand(args: readonly Bytes[]): ReplyError {
  let quoted = '';
  for (let i = 1; i < args.length && quoted.length < 128; i++)
    quoted += `'${clip(args[i]!, 128 - quoted.length)}' `;
  return new ReplyError(`ERR unknown command '${clip(args[0]!, 128)}', with args beginning with: ${quoted}`);
}

function resolve(args: readonly Bytes[]): Command {
  const command = COMMANDS.get(args[0]!) ?? COMMANDS.get(foldCase(args[0]!));
  if (!command) throw unknownCommand(args);
  if (!command.subcommands || args.length === 1) return command;
  const subcommand = command.subcommands.get(foldCase(args[1]!));
  if (subcommand) return subcommand;
  throw new ReplyError(
    `ERR unknown subcommand '${clip(args[1]!, 128)}'. Try ${command.spec.name.toUpperCase()} HELP.`,
  );
}

/** `processCommand` and `call`: finds a request's command, decides whether it may run, and runs it. */
export class Dispatcher {
  constructor(private readonly server: Server) {}

  /** Returns the rest of the command if it suspends. */
  run(client: Client, args: readonly Bytes[]): Suspension | undefined {
    const { server } = this;
    server.now = server.machine.date;
    let command: Command | undefined;
    try {
      command = resolve(args);
      this.admit(command, args);
    } catch (error) {
      server.machine.cpu.charge(COST.command);
      if (command) server.stats.of(command.spec.name).rejected++;
      return this.refuse(client, error);
    }
    return this.invoke(client, command, args);
  }

  /** The command that these arguments name, if there is one. A script makes its own checks before `invoke`. */
  lookup(args: readonly Bytes[]): Command | undefined {
    const command = COMMANDS.get(foldCase(args[0]!));
    return command?.subcommands && args.length > 1 ? command.subcommands.get(foldCase(args[1]!)) : command;
  }

  /** `call`: runs a command that has been admitted. Transactions and scripts come here for each of theirs. */
  invoke(client: Client, { spec, handler }: Command, args: readonly Bytes[]): Suspension | undefined {
    const { server } = this;
    const { machine } = server;
    const { reply } = client;
    const start = machine.cpu.spent;
    const mark = reply.size;
    const stats = server.stats.of(spec.name);
    const call: Call = { args, name: spec.name, reply, db: server.databases[client.db]!, client, server };
    machine.cpu.charge(COST.command);
    machine.trace?.begin({ cause: 'command', db: client.db, keys: keysOf(spec, args) });
    try {
      if (!handler) throw notModelled(spec.name.toUpperCase().replace('|', ' '));
      const rest = handler(call);
      if (rest) return this.continue(rest, client, stats, start, mark);
    } catch (error) {
      stats.failed++;
      this.refuse(client, error, mark);
    }
    return this.finish(stats, machine.cpu.spent - start);
  }

  /** Takes back what the command had written, and answers with the error. Any other exception is a bug. */
  refuse(client: Client, error: unknown, mark = client.reply.size): undefined {
    if (!(error instanceof ReplyError)) throw error;
    client.reply.truncate(mark);
    client.reply.error(error.text);
    this.server.stats.countError(error.text);
  }

  private admit({ spec, handler, growsMemory }: Command, args: readonly Bytes[]): void {
    if (!acceptsCount(spec, args.length)) throw arityError(spec.name);
    if (!handler) throw notModelled(spec.name.toUpperCase().replace('|', ' '));
    if (!growsMemory) return;
    const { used } = this.server.machine.heap;
    const { maxmemory, 'maxmemory-policy': policy } = this.server.config.values;
    if (maxmemory > 0 && used > maxmemory) {
      throw policy === 'noeviction'
        ? new ReplyError("OOM command not allowed when used memory > 'maxmemory'.")
        : notModelled("used memory > 'maxmemory', and eviction");
    }
    if (used > MAX_MEMORY) throw memoryLimitError();
  }

  private *continue(
    rest: Suspension,
    client: Client,
    stats: CommandStats,
    start: number,
    mark: number,
  ): Suspension {
    let paused = 0;
    try {
      for (const pause of rest) {
        paused += pause.micros;
        yield pause;
      }
    } catch (error) {
      stats.failed++;
      this.refuse(client, error, mark);
    }
    this.finish(stats, this.server.machine.cpu.spent - start + paused * 1000);
  }

  private finish(stats: CommandStats, nanos: number): undefined {
    stats.calls++;
    stats.nanos += nanos;
    this.server.stats.count.commands++;
    this.server.machine.trace?.end();
  }
}

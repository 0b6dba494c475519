/** Runs the commands of an append-only file, as a client that is never answered and never refused. */
import { acceptsCount } from '../commands/specs/keys';
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import { ReplyError } from '../protocol/error';
import type { Suspension } from '../server/call';
import { Client } from '../server/client';
import type { Server } from '../server/server';
import { type AofEnd, FileError, readAof } from './formats';
import { requireLoadable } from './formats/fault';
import type { Waiting } from './waits';

const COMMANDS_PER_PAUSE = 1024;
/** Besides writes, only these bear on the data. Anything else that someone has put in a file is passed over. */
const PREPARING = new Set(['select', 'script|load']);

/** Throws a `FileError`. */
export function* replayAof(
  server: Server,
  data: Uint8Array,
  from: number,
): Waiting<AofEnd & { commands: number }> {
  const client = new Client(0, null, () => Infinity);
  client.mayBlock = false;
  const entries = readAof(data, from);
  let queue: [Command, Bytes[]][] = [];
  let inTransaction = false;
  let commands = 0;
  for (let step = entries.next(); ; step = entries.next()) {
    if (step.done) return { ...step.value, commands };
    if (step.value.kind !== 'command') continue;
    const { args, start } = step.value;
    const command = server.dispatcher.lookup(args);
    if (!command || !acceptsCount(command.spec, args.length) || (command.mayWrite && !command.handler))
      throw new FileError(start, { code: 'unknownCommand', name: args[0]! });
    const { name } = command.spec;
    if (name === 'multi' || name === 'exec' || name === 'discard') inTransaction = name === 'multi';
    if (name === 'discard') queue = [];
    if (command.mayWrite || PREPARING.has(name)) queue.push([command, args]);
    if (inTransaction) continue;
    for (const [queued, words] of queue.splice(0)) {
      yield* run(server, client, queued, words);
      requireLoadable(server, server.machine.heap.stored - server.startupMemory, start);
      if (++commands % COMMANDS_PER_PAUSE === 0) yield { micros: 0, progress: start / data.length };
    }
  }
}

function* run(server: Server, client: Client, { handler, spec }: Command, args: Bytes[]): Suspension {
  const { reply } = client;
  server.machine.cpu.charge(COST.parse + COST.command);
  try {
    yield* handler!({ args, name: spec.name, reply, db: server.databases[client.db]!, client, server }) ?? [];
  } catch (thrown) {
    if (!(thrown instanceof ReplyError)) throw thrown;
  }
  reply.truncate(0);
}

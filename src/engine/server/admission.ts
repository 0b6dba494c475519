/** The checks of `processCommand`, in its order: why a request may not run. */
import { arityError } from '../commands/arguments';
import { acceptsCount } from '../commands/specs/keys';
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import { OUT_OF_MEMORY } from '../memory/eviction';
import { ReplyError } from '../protocol/error';
import { MASTER_DOWN } from '../replication/replication';
import type { Client } from './client';
import { notModelled, unloggedLimitError } from './limits';
import { refusalForSize } from './room';
import type { Server } from './server';
import { fault } from '../protocol/errors';

const NO_AUTH = new ReplyError('NOAUTH Authentication required.');

/** In RESP2 a reply could not be told from a message, so a subscriber may send nothing else. */
const FOR_SUBSCRIBERS = /^([ps]?(un)?subscribe|ping|quit|reset)$/;
const ENDS_TRANSACTION = new Set(['exec', 'discard', 'quit', 'reset']);

export function missingHandler({ spec }: Command): ReplyError {
  return notModelled(spec.name.toUpperCase().replace('|', ' '));
}

/** `EXEC` has the traits of all the commands that it would run. */
export function hasTrait(
  { transaction }: Client,
  command: Command,
  trait: 'growsMemory' | 'writes' | 'needsData' | 'needsFreshData' | 'mayWrite' | 'touchesData',
): boolean {
  if (!transaction || command.spec.name !== 'exec') return command[trait];
  return transaction.queue.some((queued) => queued.command[trait]);
}

/** The checks that come before eviction. */
export function faultOf(
  server: Server,
  client: Client,
  command: Command,
  args: readonly Bytes[],
): ReplyError | null {
  const { spec } = command;
  if (!acceptsCount(spec, args.length)) return arityError(spec.name);
  if (server.clients.needsPassword(client) && !spec.flags.includes('no_auth')) return NO_AUTH;
  if (client.transaction && spec.flags.includes('no_multi')) return fault('notInTransaction', spec.name);
  return null;
}

/** And those that come after it. */
export function refusalOf(
  server: Server,
  client: Client,
  command: Command,
  args: readonly Bytes[],
): ReplyError | null {
  const { spec } = command;
  const { busy } = server.dispatcher;
  const grows = client.transaction ? hasTrait(client, command, 'growsMemory') : command.growsMemory;
  // The queue of a transaction takes memory too.
  if (!busy && (grows || (client.transaction && !ENDS_TRANSACTION.has(spec.name)))) {
    if (server.eviction.outOfMemory) return OUT_OF_MEMORY;
  }
  const queue = spec.name === 'exec' ? client.transaction?.queue : undefined;
  const tooLarge =
    !busy && (queue || command.addsData) && refusalForSize(server, queue ?? [{ command, args }]);
  if (tooLarge) return tooLarge;

  const { loading, writeRefusal } = server.persistence;
  const writes = hasTrait(client, command, 'writes');
  if (writeRefusal && (spec.name === 'ping' || writes) && !client.master?.goesOnWithoutDisk(writes))
    return writeRefusal;
  const unwelcome = writes && !client.master && server.replication.writeRefusal;
  if (unwelcome) return unwelcome;
  if (writes && server.propagation.wanted) {
    if (!server.propagation.hasRoomFor(queue ?? [{ args }])) return unloggedLimitError();
  }

  if (client.subscribed && client.reply.protocol === 2 && !FOR_SUBSCRIBERS.test(spec.name))
    return fault('notForSubscribers', spec.name);
  if (server.replication.withholds && hasTrait(client, command, 'needsFreshData')) return MASTER_DOWN;
  if (busy && (loading ? hasTrait(client, command, 'needsData') : !spec.flags.includes('allow_busy')))
    return busy;
  if ((client.monitoring || client.replica) && hasTrait(client, command, 'touchesData'))
    return fault('notForReplicas');
  return command.handler ? null : missingHandler(command);
}

/** A transaction is a queue that runs with nothing in between. A command that fails in it undoes nothing. */
import { ReplyError } from '../protocol/error';
import type { Call, Handlers, Suspension } from '../server/call';
import { error } from './arguments';

const ABORTED = new ReplyError('EXECABORT Transaction discarded because of previous errors.');

function* exec({ client, reply, server }: Call): Suspension {
  const { transaction } = client;
  if (!transaction) throw error('EXEC without MULTI');
  const unchanged = server.watches.hold(client);
  server.watches.forget(client);
  if (transaction.refused || !unchanged) {
    client.transaction = null;
    if (transaction.refused) throw ABORTED;
    return reply.nilArray();
  }

  reply.array(transaction.queue.length);
  client.mayBlock = false;
  for (const { command, args } of transaction.queue) {
    const rest = server.dispatcher.invoke(client, command, args);
    if (rest) yield* rest;
  }
  client.mayBlock = true;
  client.transaction = null;
}

export const transactionCommands: Handlers = {
  multi: ({ client, reply }) => {
    if (client.transaction) throw error('MULTI calls can not be nested');
    client.transaction = { queue: [], refused: false };
    reply.ok();
  },

  exec,

  discard: ({ client, reply, server }) => {
    if (!client.transaction) throw error('DISCARD without MULTI');
    client.transaction = null;
    server.watches.forget(client);
    reply.ok();
  },

  watch: ({ args, client, db, reply, server }) => {
    if (client.transaction) throw error('WATCH inside MULTI is not allowed');
    if (!client.watchBroken) for (const key of args.slice(1)) server.watches.add(client, db, key);
    reply.ok();
  },

  unwatch: ({ client, reply, server }) => {
    server.watches.forget(client);
    reply.ok();
  },
};

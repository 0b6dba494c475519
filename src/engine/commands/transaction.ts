/** A transaction is a queue that runs with nothing in between. A command that fails in it undoes nothing. */
import { ReplyError } from '../protocol/error';
import type { Call, Handlers, Suspension } from '../server/call';
import type { Transaction } from '../server/client';
import { error } from './arguments';

const ABORTED = new ReplyError('EXECABORT Transaction discarded because of previous errors.');

function* runQueue({ client, server }: Call, transaction: Transaction): Suspension {
  const { dispatcher, machine, stats } = server;
  const { length } = transaction.queue;
  client.mayBlock = false;
  client.memory?.handOverQueue();
  for (const [at, { command, args }] of transaction.queue.entries()) {
    const turn = { client: client.id, command: command.spec.name, index: at + 1 };
    const { failed } = stats.of(turn.command);
    machine.trace?.step(transaction, 'multi.run', { ...turn, length });
    // The rules, or the user, may have changed since it was queued.
    const denial =
      server.acl?.allows(client, command.spec, args) === false &&
      server.acl.refuse(client, command.spec, args, 'exec');
    const rest = denial ? dispatcher.refuse(client, denial) : dispatcher.invoke(client, command, args);
    if (rest) yield* rest;
    if (denial || stats.of(turn.command).failed > failed)
      machine.trace?.step(transaction, 'multi.fail', turn);
  }
  client.mayBlock = true;
  machine.trace?.step(transaction, 'multi.done', { client: client.id, length });
}

function* exec(call: Call): Suspension {
  const { client, reply, server } = call;
  const { transaction } = client;
  if (!transaction) throw error('EXEC without MULTI');
  const { length } = transaction.queue;
  const verdict = transaction.refused ? 'refused' : server.watches.hold(client) ? 'run' : 'changed';
  server.machine.trace?.step(transaction, 'multi.check', { client: client.id, length, verdict });
  server.watches.forget(client);
  if (verdict === 'run') {
    reply.array(length);
    yield* runQueue(call, transaction);
  }
  client.transaction = null;
  if (verdict === 'refused') throw ABORTED;
  if (verdict === 'changed') reply.nilArray();
}

export const transactionCommands: Handlers = {
  multi: ({ client, reply, server }) => {
    if (client.transaction) throw error('MULTI calls can not be nested');
    client.transaction = { queue: [], refused: false };
    server.machine.trace?.step(client.transaction, 'multi.begin', { client: client.id });
    reply.ok();
  },

  exec,

  discard: ({ client, reply, server }) => {
    if (!client.transaction) throw error('DISCARD without MULTI');
    server.machine.trace?.step(client.transaction, 'multi.discard', {
      client: client.id,
      length: client.transaction.queue.length,
    });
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

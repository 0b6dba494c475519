import type { Handlers } from '../server/call';
import { arityError, error } from './arguments';

export const connectionCommands: Handlers = {
  ping: ({ args, client, reply, name }) => {
    if (args.length > 2) throw arityError(name);
    if (client.subscribed && reply.protocol === 2) reply.bulks(['pong', args[1] ?? '']);
    else if (args[1] === undefined) reply.status('PONG');
    else reply.bulk(args[1]);
  },
  echo: ({ args, reply }) => reply.bulk(args[1]!),
  quit: ({ client, reply }) => {
    reply.ok();
    client.closing = true;
  },
  time: ({ reply, server: { machine } }) =>
    reply.bulks([String(Math.floor(machine.micros / 1e6)), String(machine.micros % 1e6)]),

  'module|list': ({ reply }) => reply.array(0),

  reset: ({ client, reply, server }) => {
    if (client.master || client.replica) throw error('can only reset normal client connections');
    server.clients.reset(client);
    reply.status('RESET');
  },

  monitor: ({ client, reply, server }) => {
    if (!client.mayBlock) throw error("MONITOR isn't allowed for DENY BLOCKING client");
    if (client.monitoring || client.replica) return;
    server.monitors.add(client);
    reply.ok();
  },
};

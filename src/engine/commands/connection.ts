import type { Handlers } from '../server/call';
import { arityError } from './arguments';

export const connectionCommands: Handlers = {
  ping: ({ args, reply, name }) => {
    if (args.length > 2) throw arityError(name);
    if (args[1] === undefined) reply.status('PONG');
    else reply.bulk(args[1]);
  },
  echo: ({ args, reply }) => reply.bulk(args[1]!),
  quit: ({ client, reply }) => {
    reply.ok();
    client.closing = true;
  },
  time: ({ reply, server }) =>
    reply.bulks([String(Math.floor(server.now / 1000)), String(server.machine.micros % 1_000_000)]),
};

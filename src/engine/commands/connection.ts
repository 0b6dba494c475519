import { type Bytes, bytes } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Call, Handlers } from '../server/call';
import { arityError, error, int64, refuseIf, wordOf } from './arguments';
import { setName } from './client';

/** The only user is `default`. Without `requirepass`, any password is right. */
function logIn({ client, server }: Call, user: Bytes, password: Bytes): void {
  const { requirepass } = server.config.values;
  if (user !== 'default' || (requirepass !== '' && password !== requirepass))
    throw new ReplyError('WRONGPASS invalid username-password pair or user is disabled.');
  client.authenticated = true;
}

function hello(call: Call): void {
  const { args, client, reply, server } = call;
  const version =
    args[1] === undefined
      ? reply.protocol
      : int64(args[1], 'Protocol version is not an integer or out of range');
  if (version !== 2 && version !== 3) throw new ReplyError('NOPROTO unsupported protocol version');
  for (let at = 2; at < args.length; at++) {
    const option = wordOf(args[at]!);
    if (option === 'auth' && at + 2 < args.length) logIn(call, args[++at]!, args[++at]!);
    else if (option === 'setname' && at + 1 < args.length) setName(client, args[++at]!);
    else throw error(`Syntax error in HELLO option '${args[at]}'`);
  }
  if (!client.authenticated) {
    throw new ReplyError(
      'NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO AUTH <user> <pass> ' +
        'option can be used to authenticate the client and select the RESP protocol version at the same time',
    );
  }

  reply.protocol = version;
  const facts = Object.entries({
    server: 'redis',
    version: server.machine.profile.release,
    proto: version,
    id: client.id,
    mode: server.mode,
    ...(server.mode !== 'sentinel' && { role: server.replication.isReplica ? 'replica' : 'master' }),
  });
  reply.map(facts.length + 1);
  for (const item of facts.flat()) {
    if (typeof item === 'number') reply.integer(item);
    else reply.bulk(item);
  }
  reply.bulk('modules');
  reply.array(0);
}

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

  hello,

  auth: (call) => {
    const { args, reply, server } = call;
    refuseIf(args.length > 3);
    if (args.length === 2 && server.config.values.requirepass === '') {
      throw error(
        'AUTH <password> called without any password configured for the default user. ' +
          'Are you sure your configuration is correct?',
      );
    }
    logIn(call, args.length === 3 ? args[1]! : bytes('default'), args.at(-1)!);
    reply.ok();
  },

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

/** The commands that a cluster node answers differently from a single server. */
import { error, int32 } from '../../commands/arguments';
import { replyWithHelp } from '../../commands/help';
import type { Call, Handler, Handlers } from '../../server/call';
import { MEMBERSHIP } from './membership';
import { REPORTS } from './reports';
import { SLOT_COMMANDS } from './slots';

function forbid(message: string): Handler {
  return () => {
    throw error(message);
  };
}

function setFlag(flag: 'asking' | 'readOnly', value: boolean): Handler {
  return ({ client, reply }) => {
    client[flag] = value;
    reply.ok();
  };
}

function publish(type: 'publish' | 'publishshard'): Handler {
  return ({ args, reply, server }) =>
    reply.integer(server.cluster!.channels.publish(type, args[1]!, args[2]!));
}

const subcommands = Object.entries({ ...MEMBERSHIP, ...REPORTS, ...SLOT_COMMANDS }).map(
  ([name, run]) =>
    [`cluster|${name}`, (call: Call) => run(call.server.cluster!, call.args.slice(2), call)] as const,
);

export const CLUSTER_HANDLERS: Handlers = {
  ...Object.fromEntries(subcommands),
  'cluster|help': ({ args, reply, server }) =>
    replyWithHelp(reply, 'cluster', server.dispatcher.lookup(args.slice(0, 1))!.spec.subcommands!),

  asking: setFlag('asking', true),
  readonly: setFlag('readOnly', true),
  readwrite: setFlag('readOnly', false),

  publish: publish('publish'),
  spublish: publish('publishshard'),

  select: ({ args, reply }) => {
    if (int32(args[1]!) !== 0) throw error('SELECT is not allowed in cluster mode');
    reply.ok();
  },
  move: forbid('MOVE is not allowed in cluster mode'),
  swapdb: forbid('SWAPDB is not allowed in cluster mode'),
  replicaof: forbid('REPLICAOF not allowed in cluster mode.'),
  slaveof: forbid('REPLICAOF not allowed in cluster mode.'),
  failover: forbid('FAILOVER not allowed in cluster mode. Use CLUSTER FAILOVER command instead.'),
};

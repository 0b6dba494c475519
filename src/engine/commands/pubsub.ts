import { type Bytes, detach } from '../data/bytes';
import { encodePush } from '../protocol/writer';
import type { Call, Handlers } from '../server/call';
import type { ChannelKind } from '../server/client';
import { error, wrongSubcommand } from './arguments';
import { matcher } from './scan';

/** Answers for one channel, with the number that remain. Shard channels are counted apart from the rest. */
function confirm({ client, name, reply }: Call, kind: ChannelKind, subject: Bytes | null): void {
  const { channel, pattern, shard } = client.subscriptions;
  const count = kind === 'shard' ? shard.size : channel.size + pattern.size;
  reply.push(encodePush(reply.protocol, [name, subject, count]));
}

function subscribe(call: Call, kind: ChannelKind): void {
  for (const subject of call.args.slice(1).map(detach)) {
    call.server.pubsub.subscribe(call.client, kind, subject);
    confirm(call, kind, subject);
  }
}

function unsubscribe(call: Call, kind: ChannelKind): void {
  const { args, client, server } = call;
  const subjects = args.length > 1 ? args.slice(1) : [...client.subscriptions[kind]];
  if (subjects.length === 0) confirm(call, kind, null);
  for (const subject of subjects) {
    server.pubsub.unsubscribe(client, kind, subject);
    confirm(call, kind, subject);
  }
}

/** The subscribers of replicas hear it too, and are not counted. A cluster has its bus for that. */
function publish({ args, client, reply, server }: Call, how: 'publish' | 'publishToShard'): void {
  reply.integer(server.pubsub[how](args[1]!, args[2]!));
  if (server.mode === 'standalone') server.propagation.toReplicas(client.db, args);
}

function listChannels({ args, reply, server }: Call, kind: ChannelKind): void {
  if (args.length > 3) throw wrongSubcommand(args);
  const names = [...server.pubsub.subscribers[kind].keys()];
  reply.bulks(args[2] === undefined ? names : names.filter(matcher(args[2])));
}

function countSubscribers({ args, reply, server }: Call, kind: ChannelKind): void {
  reply.array((args.length - 2) * 2);
  for (const channel of args.slice(2)) {
    reply.bulk(channel);
    reply.integer(server.pubsub.subscribers[kind].get(channel)?.size ?? 0);
  }
}

export const pubsubCommands: Handlers = {
  subscribe: (call) => subscribe(call, 'channel'),
  psubscribe: (call) => subscribe(call, 'pattern'),
  ssubscribe: (call) => {
    if (!call.client.mayBlock) throw error("SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
    subscribe(call, 'shard');
  },
  unsubscribe: (call) => unsubscribe(call, 'channel'),
  punsubscribe: (call) => unsubscribe(call, 'pattern'),
  sunsubscribe: (call) => unsubscribe(call, 'shard'),

  publish: (call) => publish(call, 'publish'),
  spublish: (call) => publish(call, 'publishToShard'),

  'pubsub|channels': (call) => listChannels(call, 'channel'),
  'pubsub|shardchannels': (call) => listChannels(call, 'shard'),
  'pubsub|numsub': (call) => countSubscribers(call, 'channel'),
  'pubsub|shardnumsub': (call) => countSubscribers(call, 'shard'),
  'pubsub|numpat': ({ reply, server }) => reply.integer(server.pubsub.subscribers.pattern.size),
};

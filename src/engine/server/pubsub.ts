/** Who listens to what (`pubsub.c`). A message is copied to those who listen now, and is kept nowhere. */
import type { Bytes } from '../data/bytes';
import { matchGlob } from '../data/glob';
import { COST } from '../machine/cpu';
import { encodePush } from '../protocol/writer';
import type { ChannelKind, Client } from './client';
import type { Server } from './server';

export class PubSub {
  /** By channel or pattern, in the order in which they subscribed. */
  readonly subscribers: Record<ChannelKind, Map<Bytes, Set<Client>>> = {
    channel: new Map(),
    pattern: new Map(),
    shard: new Map(),
  };

  constructor(private readonly server: Server) {}

  subscribe(client: Client, kind: ChannelKind, name: Bytes): void {
    const table = this.subscribers[kind];
    table.set(name, (table.get(name) ?? new Set<Client>()).add(client));
    client.subscriptions[kind].add(name);
    client.subscribed = true;
    this.server.machine.trace?.step(this, 'pubsub.subscribe', {
      client: client.id,
      channel: name,
      pattern: kind === 'pattern',
      listeners: table.get(name)!.size,
    });
  }

  unsubscribe(client: Client, kind: ChannelKind, name: Bytes): void {
    const listeners = this.subscribers[kind].get(name);
    if (listeners?.delete(client) && listeners.size === 0) this.subscribers[kind].delete(name);
    client.subscriptions[kind].delete(name);
    client.subscribed = Object.values(client.subscriptions).some((names) => names.size > 0);
  }

  forget(client: Client): void {
    for (const kind of ['channel', 'pattern', 'shard'] as const)
      for (const name of client.subscriptions[kind]) this.unsubscribe(client, kind, name);
  }

  /** Returns how many copies were sent. Every pattern is tried, so each one slows every message. */
  publish(channel: Bytes, message: Bytes): number {
    const { cpu, trace } = this.server.machine;
    const listeners = this.subscribers.channel.get(channel);
    trace?.step(this, 'pubsub.publish', { channel, message, listeners: listeners?.size ?? 0 });
    let copies = this.deliver(listeners, ['message', channel, message]);
    for (const [pattern, others] of this.subscribers.pattern) {
      const matches = matchGlob(pattern, channel, false);
      cpu.charge(COST.hop);
      trace?.step(this, 'pubsub.match', { channel, pattern, matches });
      if (matches) copies += this.deliver(others, ['pmessage', pattern, channel, message]);
    }
    trace?.step(this, 'pubsub.done', { channel, copies });
    return copies;
  }

  publishToShard(channel: Bytes, message: Bytes): number {
    const { trace } = this.server.machine;
    const listeners = this.subscribers.shard.get(channel);
    trace?.step(this, 'pubsub.publish', { channel, message, listeners: listeners?.size ?? 0 });
    const copies = this.deliver(listeners, ['smessage', channel, message]);
    trace?.step(this, 'pubsub.done', { channel, copies });
    return copies;
  }

  private deliver(listeners: ReadonlySet<Client> | undefined, words: readonly string[]): number {
    if (!listeners) return 0;
    const { clients, machine } = this.server;
    const copies = listeners.size;
    for (const client of listeners) {
      const data = encodePush(client.reply.protocol, words);
      machine.cpu.charge(COST.hop + data.length * COST.byte);
      clients.push(client, data);
      machine.trace?.step(this, 'pubsub.deliver', { client: client.id });
    }
    return copies;
  }
}

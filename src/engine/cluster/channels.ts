/** Pub/Sub across a cluster. `PUBLISH` goes to every node, and `SPUBLISH` only to the nodes of one shard. */
import type { Bytes } from '../data/bytes';
import { encodePush } from '../protocol/writer';
import type { Cluster } from './cluster';
import { keySlot } from './key-slot';
import { type Ranges, includes } from './ranges';

type Kind = 'publish' | 'publishshard';

export class Channels {
  constructor(private readonly cluster: Cluster) {}

  /** Returns how many of this node's own clients were sent a copy. */
  publish(type: Kind, channel: Bytes, text: Bytes): number {
    const { bus, members, myself } = this.cluster;
    const { shardMaster } = myself;
    bus.broadcast(
      { type, channel, text },
      type === 'publish' ? members.all : [shardMaster, ...shardMaster.replicas],
    );
    return this.deliver(type, channel, text);
  }

  deliver(type: Kind, channel: Bytes, text: Bytes): number {
    const { pubsub } = this.cluster.server;
    return type === 'publish' ? pubsub.publish(channel, text) : pubsub.publishToShard(channel, text);
  }

  /** These slots are leaving the shard, so their subscribers are told to look elsewhere. */
  abandon(ranges: Ranges): void {
    const { clients, pubsub } = this.cluster.server;
    for (const [channel, listeners] of pubsub.subscribers.shard) {
      if (!includes(ranges, keySlot(channel))) continue;
      for (const client of listeners) {
        pubsub.unsubscribe(client, 'shard', channel);
        const words = ['sunsubscribe', channel, client.subscriptions.shard.size];
        clients.push(client, encodePush(client.reply.protocol, words));
      }
    }
  }
}

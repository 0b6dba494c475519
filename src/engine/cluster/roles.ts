/** Who replicates whom. The cluster only decides it: the data moves by ordinary replication. */
import type { ClusterEvents } from './event-kinds';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

export class Roles {
  constructor(private readonly cluster: Cluster) {}

  /** How much of its shard's stream this node has. */
  get offset(): number {
    const { link, offset } = this.cluster.server.replication;
    return link ? link.offset : offset;
  }

  /** How long this replica has been out of touch with its master. For ever, if it has had no link since it started. */
  get silenceMs(): number {
    const { link } = this.cluster.server.replication;
    return this.cluster.now - ((link?.state === 'connected' ? link.heardAt : link?.downSince) ?? 0);
  }

  /** A heartbeat has said whose replica its sender is. That master may be a stranger yet. */
  hear(sender: ClusterNode, masterId: string | null): void {
    const { claims, machine, members } = this.cluster;
    if (masterId === null) return this.makeMaster(sender);
    if (sender.role === 'master') {
      claims.release(sender);
      sender.role = 'replica';
      sender.wantsReplica = false;
    }
    const master = members.get(masterId);
    if (!master || master === sender.master) return;
    sender.setMaster(master);
    this.cluster.changed();
    machine.announce('cluster.roleHeard', { peer: sender.port, master: master.port });
  }

  hearShard(sender: ClusterNode, shardId: string | null): void {
    const { myself } = this.cluster;
    if (sender.shardId === shardId) return;
    sender.shardId = shardId;
    if (sender === myself.master) myself.shardId = shardId;
    this.cluster.changed();
  }

  makeMaster(node: ClusterNode): void {
    if (node.role === 'master') return;
    const { machine, myself } = this.cluster;
    node.wantsReplica ||= node.master !== null && node !== myself;
    node.setMaster(null);
    node.role = 'master';
    this.cluster.changed();
    if (node !== myself) machine.announce('cluster.roleHeard', { peer: node.port, master: null });
  }

  /** `clusterSetMaster` */
  follow(master: ClusterNode, reason: ClusterEvents['cluster.following']['reason']): void {
    const { claims, handover, machine, myself } = this.cluster;
    myself.role = 'replica';
    myself.wantsReplica = false;
    myself.setMaster(master);
    myself.shardId = master.shardId ?? myself.shardId;
    claims.migrating.clear();
    claims.importing.clear();
    this.cluster.changed();
    machine.announce('cluster.following', { master: master.port, reason });
    this.replicate(master);
    handover.end();
  }

  /** The last slot of this node's shard has gone to `owner`. */
  giveWayTo(owner: ClusterNode): void {
    this.cluster.machine.warn(
      `Configuration change detected. Reconfiguring myself as a replica of ${owner.id}`,
    );
    this.follow(owner, 'replaced');
  }

  /** In the middle of a load or a script the link must stay as it is, and `tick` sees to it afterwards. */
  replicate({ address }: ClusterNode): void {
    const { dispatcher, replication } = this.cluster.server;
    if (!dispatcher.busy && address.ip !== '') replication.follow(address.port, address.ip);
  }

  tick(): void {
    const { myself, server } = this.cluster;
    const { master } = myself;
    if (master && master.port !== server.replication.link?.port) this.replicate(master);
  }

  /** `clusterFailoverReplaceYourMaster`. Its config epoch is the highest by now. */
  replaceMaster(voted: boolean): void {
    const { claims, handover, health, heartbeats, machine, myself, server } = this.cluster;
    const old = myself.master!;
    const slots = old.slotCount;
    this.makeMaster(myself);
    claims.assign(claims.slots.rangesOf(old), myself);
    server.replication.promote();
    machine.announce('cluster.promoted', { master: old.port, epoch: myself.configEpoch, slots, voted });
    health.update();
    handover.end();
    heartbeats.proclaim();
  }
}

/** The nodes that this one knows. There is no list anywhere else: each node has only its own. */
import { randomId } from '../replication/history';
import type { Cluster } from './cluster';
import { type Address, ClusterNode } from './node';

/** Time enough to tell every other node to forget it too. */
const BAN_MS = 60_000;

export class Members {
  readonly all: ClusterNode[] = [];
  private readonly byId = new Map<string, ClusterNode>();
  private readonly bannedUntil = new Map<string, number>();

  constructor(private readonly cluster: Cluster) {}

  get(id: string): ClusterNode | undefined {
    return this.byId.get(id);
  }

  pick(): ClusterNode {
    return this.all[this.cluster.random.below(this.all.length)]!;
  }

  add(address: Address, id = randomId(this.cluster.random)): ClusterNode {
    const node = new ClusterNode(id, address, this.cluster.now);
    this.all.push(node);
    this.byId.set(id, node);
    return node;
  }

  newShardId(): string | null {
    const { machine, random } = this.cluster;
    return machine.profile.traits.shardIds ? randomId(random) : null;
  }

  rename(node: ClusterNode, id = randomId(this.cluster.random)): void {
    this.byId.delete(node.id);
    node.id = id;
    this.byId.set(id, node);
  }

  remove(node: ClusterNode): void {
    const { bus, claims } = this.cluster;
    claims.release(node);
    for (const open of [claims.migrating, claims.importing])
      for (const [slot, peer] of open) if (peer === node) open.delete(slot);
    for (const other of this.all) other.reports.delete(node);
    for (const replica of node.replicas) replica.master = null;
    node.setMaster(null);
    bus.close(node.link);
    bus.close(node.inbound);
    this.all.splice(this.all.indexOf(node), 1);
    this.byId.delete(node.id);
  }

  /** Otherwise the next gossip would bring a forgotten node back. */
  ban({ id }: ClusterNode): void {
    this.bannedUntil.set(id, this.cluster.now + BAN_MS);
  }

  isBanned(id: string): boolean {
    return this.cluster.now <= (this.bannedUntil.get(id) ?? 0);
  }
}

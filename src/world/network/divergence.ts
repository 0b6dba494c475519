/** How each data node's writes stand against the others', whoever made them. */
import type { ClusterNodeFrame } from '../../engine/inspect/cluster-frame';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import type { NetworkEvent, NodeFrame, WriteCounts } from './api';
import { Lineage, type Position } from './lineage';

export type BareNode = Omit<NodeFrame, 'writes'>;

const positionOf = ({ server }: Node): Position => {
  const { id, offset, previous } = server.replication.history;
  return { id, offset, previous };
};

/** What a cluster node believes of its own master, or of itself if it is one. */
const claimOf = ({ cluster, master, port }: BareNode): ClusterNodeFrame | undefined =>
  cluster?.nodes.find((each) => each.port === (master ?? port));

const epochOf = (node: BareNode): number => claimOf(node)?.configEpoch ?? 0;

/** The master that the Sentinels' latest epoch names for this node, or that has taken its slots. */
function successorOf(node: BareNode, kin: BareNode[], all: BareNode[]): BareNode | undefined {
  if (node.cluster) {
    const slot = claimOf(node)?.slots[0]?.[0] ?? -1;
    const later = kin.filter(
      (other) =>
        other.master === null &&
        epochOf(other) > epochOf(node) &&
        claimOf(other)?.slots.some(([first, last]) => first <= slot && slot <= last),
    );
    return later.sort((a, b) => epochOf(b) - epochOf(a))[0];
  }
  const [belief] = all
    .flatMap(({ sentinel }) => sentinel?.masters ?? [])
    .filter((master) => [master, ...master.replicas].some(({ port }) => port === node.port))
    .sort((a, b) => b.configEpoch - a.configEpoch);
  return belief?.configEpoch ? kin.find(({ port }) => port === belief.announced) : undefined;
}

export class Divergence {
  readonly lineage = new Lineage();
  /** By port: where a replica stood when it was promised a snapshot, and what its last snapshot cost it. */
  private readonly before = new Map<number, Position>();
  private readonly losses = new Map<number, WriteCounts['dropped']>();

  constructor(private readonly world: World) {}

  hear(event: NetworkEvent): void {
    const { before, lineage, losses, world } = this;
    const node = world.nodes.get(event.kind === 'repl.full' ? event.vars.replica : Number(event.site));
    if (!node) return;
    if (event.kind === 'repl.promote') lineage.noteBranch(positionOf(node));
    if (event.kind === 'repl.full') before.set(node.port, positionOf(node));
    if (event.kind !== 'repl.loaded') return;
    const [old, master] = [before.get(node.port), world.nodes.get(event.vars.master)];
    const count = old && master && lineage.missing(old, positionOf(master));
    losses.set(node.port, count ? { count, at: event.at } : null);
  }

  frame(node: BareNode, all: BareNode[]): WriteCounts | null {
    const missing = ({ replication: own }: BareNode, { replication: other }: BareNode): number | null =>
      own && other && this.lineage.missing(own, other);
    if (!node.replication) return null;
    const kin = all.filter((other) => other !== node && missing(node, other) !== null);
    const master = kin.find(({ port }) => port === node.master);
    const successor = successorOf(node, kin, all);
    const heir = successor ?? master;
    return {
      unshared: kin.length > 0 ? Math.min(...kin.map((other) => missing(node, other)!)) : 0,
      doomed: heir ? missing(node, heir)! : 0,
      behind: master ? missing(master, node)! : 0,
      successor: successor?.port ?? null,
      dropped: this.losses.get(node.port) ?? null,
    };
  }
}

import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import { topOf } from './authority';

/** Who has taken a master's place, where no Sentinel says so and replicas are promoted by hand. */
export class Succession {
  /** The first master, and every node that has been seen in one chain of replicas with it. */
  private readonly kin = new Set<Node>();

  constructor(
    private readonly world: World,
    readonly first: Node,
  ) {
    this.noteReplicas();
  }

  noteReplicas(): void {
    const { world, kin, first } = this;
    for (const node of world.nodes.values())
      if (node.kind === 'redis' && !kin.has(node) && topOf(world, node) === topOf(world, first))
        kin.add(node);
  }

  /** If no master is left, it is the replica that has come furthest. */
  get inCharge(): Node | null {
    const { world, first } = this;
    const tops = [...world.nodes.values()]
      .filter((node) => this.kin.has(node))
      .map((node) => topOf(world, node));
    const own = topOf(world, first);
    const merits: ((node: Node) => number)[] = [
      (node) => Number(node.master === null),
      (node) => Number(node.running),
      (node) => tops.filter((top) => top === node).length,
      (node) => Number(node === own),
      (node) => node.server.replication.history.offset,
    ];
    const order = (a: Node, b: Node): number => merits.reduce((by, merit) => by || merit(b) - merit(a), 0);
    return [...new Set(tops)].sort(order)[0] ?? null;
  }
}

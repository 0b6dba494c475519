/** Who is in charge, as someone who could see into every node would say. */
import { SLOTS } from '../../engine/cluster/key-slot';
import type { ClusterFrame } from '../../engine/inspect/cluster-frame';
import { frameSentinel, type MasterBelief, type SentinelFrame } from '../../engine/inspect/sentinel-frame';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import type { NodeKind } from './api';

export const nodesOf = (world: World, kind: NodeKind): Node[] =>
  [...world.nodes.values()].filter((node) => node.kind === kind);

/** Of the first master that the Sentinels watch: the belief with the highest epoch, which will prevail. */
export function prevailingAmong(frames: (SentinelFrame | null)[]): MasterBelief | null {
  return frames
    .flatMap((frame) => frame?.masters[0] ?? [])
    .reduce<MasterBelief | null>(
      (best, belief) =>
        !best || (belief.name === best.name && belief.configEpoch > best.configEpoch) ? belief : best,
      null,
    );
}

export const prevailingBelief = (world: World): MasterBelief | null =>
  prevailingAmong(nodesOf(world, 'sentinel').map(({ server }) => frameSentinel(server)));

/** The master at the top of a node's chain. Replicas that follow each other in a ring have none. */
export function topOf(world: World, start: Node): Node {
  const seen = new Set<Node>();
  let node = start;
  for (let next: Node | undefined = node; next && !seen.has(next); next = world.nodes.get(node.master ?? 0))
    seen.add((node = next));
  return node;
}

/** The one that the Sentinels name or, if there are none, the one above this node. */
export function masterFor(world: World, node: Node): Node | null {
  const named = world.nodes.get(prevailingBelief(world)?.announced ?? 0);
  const start = node.kind === 'redis' ? node : nodesOf(world, 'redis')[0];
  return named ?? (start ? topOf(world, start) : null);
}

export interface SlotOwners {
  /** By slot, the port of the master whose own claim has the highest epoch, or 0. */
  owners: Uint16Array;
  importing: { slot: number; port: number }[];
}

export function slotOwners(frames: ClusterFrame[]): SlotOwners {
  const claims = frames.flatMap(({ id, nodes }) =>
    nodes.filter((own) => own.id === id && own.role === 'master'),
  );
  const owners = new Uint16Array(SLOTS);
  for (const { port, slots } of claims.sort((a, b) => a.configEpoch - b.configEpoch))
    for (const [first, last] of slots) owners.fill(port, first, last + 1);
  return {
    owners,
    importing: frames.flatMap(({ port, importing }) => importing.map(({ slot }) => ({ slot, port }))),
  };
}

/** What the map of a server needs beyond the frames of its parts: its gauges, and the nodes around it. */
import { versionOf } from '../../engine/machine/profile';
import type { NodeStatus, Version } from '../api';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';

export interface Neighbour extends Pick<NodeStatus, 'port' | 'name' | 'state'> {
  /** How much of the stream it has. Null while it has another history, or none. */
  offset: number | null;
  linked: boolean;
}

export interface InsideFrame extends Pick<NodeStatus, 'name' | 'kind' | 'state'> {
  version: Version;
  several: boolean;
  /** As `maxmemory` counts it. A `limit` of 0 is none. */
  memory: { used: number; limit: number };
  hz: number;
  offset: number;
  backlog: { length: number; size: number } | null;
  master: Neighbour | null;
  replicas: Neighbour[];
}

export function frameInside(world: World, node: Node): InsideFrame {
  const { config, eviction, hz, machine, replication } = node.server;
  const { history, stream } = replication;
  const neighbour = (other: Node, replica: Node): Neighbour => {
    const { port, name, state } = other.status;
    const theirs = other.server.replication.history;
    const linked = replica.server.replication.link?.state === 'connected';
    return { port, name, state, linked, offset: theirs.id === history.id ? theirs.offset : null };
  };
  const master = world.nodes.get(node.master ?? 0);
  const replicas = [...world.nodes.values()].filter((other) => other.master === node.port);
  const { name, kind, state } = node.status;
  return {
    name,
    kind,
    state,
    version: versionOf(machine.profile),
    several: world.nodes.size > 1,
    memory: { used: eviction.counted, limit: Number(config.values.maxmemory) },
    hz,
    offset: history.offset,
    backlog: stream.backlog && { length: stream.backlog.length, size: stream.size },
    master: master ? neighbour(master, node) : null,
    replicas: replicas.map((replica) => neighbour(replica, replica)),
  };
}

/** Where each replica stands in one master's stream. It takes both their words for it, since neither knows alone. */
import type { ReplicaFrame, ReplicationFrame } from '../../../engine/inspect/replication-frame';
import type { NetworkFrame, NodeFrame } from '../../../world/network/api';

export type DataNode = NodeFrame & { replication: ReplicationFrame };

export type Standing =
  'level' | 'behind' | 'away' | 'lapsed' | 'ahead' | 'stranger' | 'waiting' | 'receiving';

export interface Place {
  node: DataNode;
  /** Null if the master has no connection to it. */
  seen: ReplicaFrame | null;
  standing: Standing;
  /** The last byte of this master's stream that it has, or that its snapshot covers. Null if there is none. */
  offset: number | null;
  /** The figure that goes with its standing. */
  bytes: number;
}

const holdsData = (node: NodeFrame): node is DataNode => node.replication !== null;

function followersOf(frame: NetworkFrame, { port }: NodeFrame): DataNode[] {
  return frame.nodes.filter(holdsData).filter(({ master }) => master === port);
}

/** The nodes whose backlog is worth a look: masters, and the middle of a chain. */
export function sourcesIn(frame: NetworkFrame): DataNode[] {
  const all = frame.nodes.filter(holdsData);
  const sources = all.filter((node) => node.role === 'master' || followersOf(frame, node).length > 0);
  return sources.length > 0 ? sources : all;
}

/** The chosen node, or its master, or else the running one with the most replicas. */
export function sourceFor(frame: NetworkFrame, site: string): DataNode | undefined {
  const sources = sourcesIn(frame);
  const chosen = frame.nodes.find((node) => node.site === site);
  const weight = (node: DataNode): number =>
    (node.state === 'up' ? 100 : 0) + followersOf(frame, node).length;
  const inUse = sources.filter((node) => weight(node) > 0);
  return (
    inUse.find((node) => node === chosen) ??
    inUse.find(({ port }) => port === chosen?.master) ??
    sources.toSorted((a, b) => weight(b) - weight(a))[0]
  );
}

export function placesIn(frame: NetworkFrame, source: DataNode): Place[] {
  return followersOf(frame, source).map((node) => {
    const seen = source.replication.replicas.findLast(({ port }) => port === node.port) ?? null;
    return { node, seen, ...standingOf(node.replication, source.replication, seen) };
  });
}

function standingOf(
  own: ReplicationFrame,
  { backlog, id, offset, previous }: ReplicationFrame,
  seen: ReplicaFrame | null,
): Pick<Place, 'standing' | 'offset' | 'bytes'> {
  const { resumable, state, transfer } = own.link!;
  if (seen && state !== 'connected' && (transfer || seen.state !== 'online')) {
    const snapshot = seen.sent;
    return { standing: transfer ? 'receiving' : 'waiting', offset: snapshot, bytes: transfer?.received ?? 0 };
  }
  const shared = own.id === id ? offset : own.id === previous?.id ? previous.upTo - 1 : null;
  if (!resumable || shared === null) return { standing: 'stranger', offset: null, bytes: 0 };
  const linked = state === 'connected' && seen?.state === 'online';
  // In the past the two were not looked at in the same instant.
  if (own.offset > shared && !linked)
    return { standing: 'ahead', offset: shared, bytes: own.offset - shared };
  const place = Math.min(own.offset, offset);
  const bytes = offset - place;
  if (linked) return { standing: bytes === 0 ? 'level' : 'behind', offset: place, bytes };
  return { standing: backlog && place + 1 >= backlog.first ? 'away' : 'lapsed', offset: place, bytes };
}

/** The writes that set a node apart from the others. */
import type { NodeFrame } from '../../../../world/api';
import { type Context, isFed, isNews } from './context';

export interface Pile {
  /** `unshared` writes are nowhere else, `doomed` ones go at the next resync, and those `behind` have yet to come. */
  kind: 'unshared' | 'doomed' | 'lost' | 'behind';
  count: number;
}

/** Whether both are running masters, of which one was promoted from the other. */
export function areRivals(a: NodeFrame, b: NodeFrame): boolean {
  const follows = (x: NodeFrame, y: NodeFrame): boolean =>
    x.replication !== null && x.replication.id === y.replication?.previous?.id;
  return (
    [a, b].every(({ master, state }) => master === null && state === 'up') && (follows(a, b) || follows(b, a))
  );
}

/** Writes that are only on their way to a replica make no pile. */
export function pileOf(node: NodeFrame, context: Context): Pile | null {
  const { master, port, replication, state, writes } = node;
  if (!writes) return null;
  const { behind, doomed, dropped, unshared } = writes;
  const isStreamed = (replica: NodeFrame): boolean =>
    isFed(replica, context) && replica.replication?.link?.state === 'connected';
  if (doomed > 0) return { kind: state === 'down' || state === 'off' ? 'lost' : 'doomed', count: doomed };
  if (dropped && isNews(dropped.at, context)) return { kind: 'lost', count: dropped.count };
  if (master === null) {
    const { nodes } = context.frame;
    const replicas = nodes.filter((other) => other.master === port);
    // A master that is simply the last of its kind has not parted from anyone.
    const isApart =
      replicas.length > 0 ? !replicas.some(isStreamed) : nodes.some((other) => areRivals(node, other));
    return unshared > 0 && isApart ? { kind: 'unshared', count: unshared } : null;
  }
  // The master's own pile tells of the same writes.
  const source = context.nodeAt(master);
  if (source?.master === null && pileOf(source, context)) return null;
  const isSlow = context.frame.links.some(
    ({ from, to }) => from === String(replication?.link?.master) && to === node.site,
  );
  return behind > 0 && (isSlow || !isStreamed(node)) ? { kind: 'behind', count: behind } : null;
}

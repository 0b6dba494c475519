/** What the matrix shows, worked out from each node's own view. Nothing here knows the truth but who is running. */
import type { ClusterFrame, ClusterNodeFrame } from '../../../engine/inspect/cluster-frame';
import type { NetworkEvent, NetworkFrame, NodeState } from '../../../world/network/api';

/** A ping on a healthy link is answered sooner than this, and would only flicker. */
const WORTH_SHOWING_MICROS = 100_000;

export interface Observer {
  port: number;
  state: NodeState;
  running: boolean;
  view: ClusterFrame;
  self: ClusterNodeFrame;
}

export interface Opinion {
  kind: 'unknown' | 'waiting' | 'pfail' | 'fail';
  /** How long its ping has gone unanswered. */
  silentMs: number | null;
  /** The masters that it knows to suspect the node, itself included. */
  reports: number[];
}

export function observersOf({ nodes }: NetworkFrame): Observer[] {
  return nodes.flatMap(({ port, state, cluster: view }) => {
    const self = view?.nodes.find(({ id }) => id === view.id);
    return view && self ? [{ port, state, running: state === 'up' || state === 'paused', view, self }] : [];
  });
}

/** Null if all is well. */
export function opinionOf({ port, self, view }: Observer, subject: number, at: number): Opinion | null {
  const node = view.nodes.find((other) => other.port === subject && other.role);
  if (!node) return { kind: 'unknown', silentMs: null, reports: [] };
  const silence = at - (node.pingSentAt ?? at);
  if (node.health === 'ok' && silence < WORTH_SHOWING_MICROS) return null;
  const own = node.health !== 'ok' && self.role === 'master' ? [port] : [];
  return {
    kind: node.health === 'ok' ? 'waiting' : node.health,
    silentMs: node.pingSentAt === null ? null : silence / 1000,
    reports: [...own, ...node.reports].sort((a, b) => a - b),
  };
}

export function ownerOf({ view }: Observer, slot: number): ClusterNodeFrame | undefined {
  return view.nodes.find(({ slots }) => slots.some(([first, last]) => first <= slot && slot <= last));
}

/** The slot whose owner is most worth comparing: one that is in danger, or else the last to change hands. */
export function slotInQuestion(observers: Observer[], events: NetworkEvent[]): number {
  const moved = events.findLast((event) => event.kind === 'cluster.slotsLearned' && event.vars.from !== null);
  const doubted = observers
    .filter(({ running }) => running)
    .flatMap(({ view }) => view.nodes)
    .filter(({ health, slotCount }) => health !== 'ok' && slotCount > 0);
  // A node that is cut off doubts all the others, so it is the most doubted that counts.
  const doubts = (node: ClusterNodeFrame): number => doubted.filter(({ id }) => id === node.id).length;
  const [worst] = doubted.toSorted((a, b) => doubts(b) - doubts(a));
  const lastMoved = moved?.kind === 'cluster.slotsLearned' ? moved.vars.first : 0;
  const disputed = new Set(
    observers.filter(({ running }) => running).map((one) => ownerOf(one, lastMoved)?.id),
  );
  return worst && disputed.size < 2 ? worst.slots[0]![0] : lastMoved;
}

/** What one cluster node believes. Times are the world's, in microseconds. */
import { label } from '../data/display';
import type { Server } from '../server/server';

/** Both ends are included. */
export type SlotRange = readonly [first: number, last: number];

/** One line of `CLUSTER NODES`. */
export interface ClusterNodeFrame {
  id: string;
  /** 0 once a different node has answered at its address. */
  port: number;
  /** Null until the handshake has ended. Until then `id` is a placeholder. */
  role: 'master' | 'replica' | null;
  /** Its master's port. */
  master: number | null;
  health: 'ok' | 'pfail' | 'fail';
  /** A replica shows its master's. */
  configEpoch: number;
  slots: readonly SlotRange[];
  slotCount: number;
  /** The ports of the masters whose gossip has lately said that it seems down. */
  reports: readonly number[];
  /** When the ping that it has yet to answer was sent. */
  pingSentAt: number | null;
  /** When the silence that the node timeout measures began. Null if no answer is owed. */
  silentSince: number | null;
}

/** A replica's bid for its master's place. It stays, as `won`, for as long as the winner is a master. */
export interface ElectionFrame {
  phase: 'waiting' | 'voting' | 'expired' | 'won';
  master: number;
  /** How many of its siblings have more of the master's data. */
  rank: number;
  startsAt: number;
  /** Null while it waits. */
  epoch: number | null;
  /** The ports of the masters whose votes have arrived. */
  votes: readonly number[];
  needed: number;
}

export interface ClusterFrame {
  id: string;
  port: number;
  state: 'ok' | 'fail';
  currentEpoch: number;
  /** The last epoch in which it voted. Whom it voted for is forgotten in a restart. */
  lastVote: { epoch: number; candidate: number | null };
  /** A majority of the masters that own slots. */
  quorum: number;
  nodeTimeoutMs: number;
  /** Itself too, in the order of their ports. */
  nodes: readonly ClusterNodeFrame[];
  migrating: readonly { slot: number; to: number }[];
  importing: readonly { slot: number; from: number }[];
  election: ElectionFrame | null;
}

/** Both by slot. */
export interface SlotLoad {
  keys: Uint32Array;
  /** The requests that this process has accepted since it started. One that it redirects is not counted. */
  requests: Uint32Array;
}

/** Null unless the server is a cluster node. */
export function frameCluster(server: Server): ClusterFrame | null {
  return server.cluster?.frame() ?? null;
}

export function slotLoad(server: Server): SlotLoad | null {
  return server.cluster?.load() ?? null;
}

/** The first `limit` of a slot's keys, as labels, in the order of `CLUSTER GETKEYSINSLOT`. */
export function slotKeys(server: Server, slot: number, limit: number): { keys: string[]; total: number } {
  const index = server.cluster?.keys;
  return { keys: index?.list(slot, limit).map(label) ?? [], total: index?.count(slot) ?? 0 };
}

/** One slot, by ports. */
export function slotState(
  { cluster }: Server,
  slot: number,
): { owner: number | null; mine: boolean; migratingTo: number | null; importingFrom: number | null } | null {
  if (!cluster) return null;
  const { slots, migrating, importing } = cluster.claims;
  const owner = slots.ownerOf(slot);
  return {
    owner: owner?.port ?? null,
    mine: owner === cluster.myself,
    migratingTo: migrating.get(slot)?.port ?? null,
    importingFrom: importing.get(slot)?.port ?? null,
  };
}

import type { ClusterFrame, ClusterNodeFrame, ElectionFrame } from '../inspect/cluster-frame';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

function worldTime({ machine }: Cluster, date: number): number {
  return (date - machine.clock.startDate) * 1000;
}

function frameNode(cluster: Cluster, node: ClusterNode): ClusterNodeFrame {
  return {
    id: node.id,
    port: node.port,
    role: node.role,
    master: node.master?.port ?? null,
    health: node.health,
    configEpoch: node.shardMaster.configEpoch,
    slots: cluster.claims.slots.rangesOf(node),
    slotCount: node.slotCount,
    reports: cluster.failures.reporters(node).map(({ port }) => port),
    pingSentAt: node.pingSent ? worldTime(cluster, node.pingSent) : null,
    silentSince: node.pingSent ? worldTime(cluster, Math.max(node.pingSent, node.dataReceived)) : null,
  };
}

function frameElection(cluster: Cluster): ElectionFrame | null {
  const { election, health, myself, now } = cluster;
  const { bid } = election;
  if (!bid || (bid.won ? myself.role !== 'master' : election.target !== bid.master)) return null;
  const open = bid.epoch === null ? 'waiting' : 'voting';
  return {
    phase: bid.won ? 'won' : now - bid.startsAt > election.limit ? 'expired' : open,
    master: bid.master.port,
    rank: bid.rank,
    startsAt: worldTime(cluster, bid.startsAt),
    epoch: bid.epoch,
    votes: bid.votes.map(({ port }) => port),
    needed: health.quorum,
  };
}

export function frameOf(cluster: Cluster): ClusterFrame {
  const { claims, health, members, myself, voter } = cluster;
  return {
    id: myself.id,
    port: myself.port,
    state: health.up ? 'ok' : 'fail',
    currentEpoch: claims.currentEpoch,
    lastVote: { epoch: voter.lastVoteEpoch, candidate: voter.lastCandidate?.port ?? null },
    quorum: health.quorum,
    nodeTimeoutMs: cluster.nodeTimeout,
    nodes: members.all.map((node) => frameNode(cluster, node)).sort((a, b) => a.port - b.port),
    migrating: [...claims.migrating].map(([slot, { port }]) => ({ slot, to: port })),
    importing: [...claims.importing].map(([slot, { port }]) => ({ slot, from: port })),
    election: frameElection(cluster),
  };
}

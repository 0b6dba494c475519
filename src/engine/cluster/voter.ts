/** A master's part in an election (`clusterSendFailoverAuthIfNeeded`). A refusal is logged, and never sent. */
import type { VoteRefusal } from './event-kinds';
import type { Cluster } from './cluster';
import type { BusMessage } from './messages';
import type { ClusterNode } from './node';

/** In node time-outs: time for the winner to tell its siblings before one of them wins too. */
const QUIET_AFTER_VOTE = 2;

export class Voter {
  /** Kept on disk, or a restart would allow a second vote in one epoch. */
  lastVoteEpoch = 0;
  lastCandidate: ClusterNode | null = null;

  constructor(private readonly cluster: Cluster) {}

  consider(candidate: ClusterNode, request: BusMessage): void {
    const { bus, machine, myself, now } = this.cluster;
    if (!myself.ownsSlots) return;
    const ballot = { candidate: candidate.port, epoch: request.currentEpoch };
    const refusal = this.refusalOf(candidate, request);
    if (refusal) {
      machine.warn(`Failover auth denied to ${candidate.id}: ${refusal[1]}`);
      return machine.announce('cluster.voteRefused', { ...ballot, reason: refusal[0] });
    }
    this.lastVoteEpoch = ballot.epoch;
    this.lastCandidate = candidate;
    candidate.master!.votedAt = now;
    this.cluster.changed();
    machine.warn(`Failover auth granted to ${candidate.id} for epoch ${ballot.epoch}`);
    machine.announce('cluster.voteGranted', ballot);
    bus.send(candidate.link, { type: 'auth-ack' });
  }

  /** It does not compare offsets. That the best replica asks first is left to the replicas. */
  private refusalOf({ master, role }: ClusterNode, request: BusMessage): [VoteRefusal, string] | null {
    const { claims, nodeTimeout, now } = this.cluster;
    const { currentEpoch } = claims;
    if (request.currentEpoch < currentEpoch)
      return ['oldEpoch', `reqEpoch (${request.currentEpoch}) < curEpoch(${currentEpoch})`];
    if (this.lastVoteEpoch === currentEpoch) return ['voted', `already voted for epoch ${currentEpoch}`];
    if (!master) return ['notReplica', role === 'master' ? 'it is a master node' : "I don't know its master"];
    if (master.health !== 'fail' && !request.manual) return ['masterUp', 'its master is up'];
    const wait = master.votedAt + QUIET_AFTER_VOTE * nodeTimeout - now;
    if (wait > 0) return ['tooSoon', `can't vote about this master before ${wait} milliseconds`];
    const newer = claims.newerThan(request.configEpoch, request.slots);
    if (!newer) return null;
    return [
      'oldSlots',
      `slot ${newer.first} epoch (${newer.owner!.configEpoch}) > reqEpoch (${request.configEpoch})`,
    ];
  }
}

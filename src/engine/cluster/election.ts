/** A replica's bid for the place of its failed master (`clusterHandleSlaveFailover`). */
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

/** The fixed part lets the FAIL reach every voter, and the random part keeps siblings from splitting the vote. */
const DELAY_MS = { fixed: 500, random: 500, perRank: 1000 };
const MIN_LIMIT_MS = 2000;

const OBSTACLES = {
  stale:
    "Disconnected from master for longer than allowed. Please check the 'cluster-replica-validity-factor' configuration option.",
  delay: 'Waiting the delay before I can start a new failover.',
  expired: 'Failover attempt expired.',
  votes: 'Waiting for votes, but majority still not reached.',
};
/** An obstacle is logged only once a failover is overdue, and the same one seldom. */
const OVERDUE_MS = 5000;
const RELOG_MS = 300_000;

interface Bid {
  readonly master: ClusterNode;
  rank: number;
  startsAt: number;
  /** Null until it has asked for votes. */
  epoch: number | null;
  readonly votes: ClusterNode[];
  won: boolean;
}

export class Election {
  /** The latest. No other is planned until it has been over for as long as it may last. */
  bid: Bid | null = null;
  /** It is to be looked at again in this pass of the event loop. */
  due = false;
  private obstacle: keyof typeof OBSTACLES | null = null;
  private loggedAt = 0;

  constructor(private readonly cluster: Cluster) {}

  /** How long a bid may wait for its votes. */
  get limit(): number {
    return Math.max(2 * this.cluster.nodeTimeout, MIN_LIMIT_MS);
  }

  /** The master that this node has reason to replace. */
  get target(): ClusterNode | null {
    const { handover, myself } = this.cluster;
    const { master } = myself;
    if (!master || master.slotCount === 0) return null;
    return handover.ready || (master.health === 'fail' && !myself.noFailover) ? master : null;
  }

  proceed(): void {
    const { handover, health, now } = this.cluster;
    const { bid, limit, target: master } = this;
    this.due = false;
    if (!master) return void (this.obstacle = null);
    if (!handover.ready && this.isStale()) return this.stall(master, 'stale');
    if (!bid || now - bid.startsAt > 2 * limit) return this.plan(master);
    if (bid.epoch === null && !handover.active) this.yieldToSiblings(bid, master);
    if (now < bid.startsAt) return this.stall(master, 'delay');
    if (now - bid.startsAt > limit) return this.stall(master, 'expired');
    if (bid.epoch === null) return this.askForVotes(bid, master);
    if (bid.votes.length < health.quorum) return this.stall(master, 'votes');
    this.win(bid, bid.epoch);
  }

  countVote(voter: ClusterNode, epoch: number): void {
    const { health, machine } = this.cluster;
    const { bid } = this;
    if (!bid?.epoch || bid.won || epoch < bid.epoch || !voter.ownsSlots) return;
    bid.votes.push(voter);
    this.due = true;
    machine.announce('cluster.voteCounted', {
      from: voter.port,
      votes: bid.votes.length,
      needed: health.quorum,
    });
  }

  /** The time that it takes to notice a failure is not held against it. */
  private isStale(): boolean {
    const { nodeTimeout, roles, settings } = this.cluster;
    const factor = settings['cluster-replica-validity-factor'];
    const allowed = settings['repl-ping-replica-period'] * 1000 + nodeTimeout * factor;
    return factor > 0 && roles.silenceMs - nodeTimeout > allowed;
  }

  /** How many siblings have more of the master's data. */
  private rank({ replicas }: ClusterNode): number {
    const { myself, roles } = this.cluster;
    return replicas.filter((node) => node !== myself && !node.noFailover && node.offset > roles.offset)
      .length;
  }

  private plan(master: ClusterNode): void {
    const { handover, heartbeats, machine, now, random, roles } = this.cluster;
    const { active: manual } = handover;
    const rank = manual ? 0 : this.rank(master);
    const delayMs = manual ? 0 : DELAY_MS.fixed + random.below(DELAY_MS.random) + rank * DELAY_MS.perRank;
    const { offset } = roles;
    this.bid = { master, rank, startsAt: now + delayMs, epoch: null, votes: [], won: false };
    this.due = manual;
    machine.warn(`Start of election delayed for ${delayMs} milliseconds (rank #${rank}, offset ${offset}).`);
    machine.announce('cluster.electionPlanned', { master: master.port, delayMs, rank, offset });
    heartbeats.proclaim(master.replicas);
  }

  private yieldToSiblings(bid: Bid, master: ClusterNode): void {
    const { machine, now, roles } = this.cluster;
    const rank = this.rank(master);
    if (rank <= bid.rank) return;
    const added = (rank - bid.rank) * DELAY_MS.perRank;
    bid.startsAt += added;
    bid.rank = rank;
    machine.warn(`Replica rank updated to #${rank}, added ${added} milliseconds of delay.`);
    const delayMs = bid.startsAt - now;
    machine.announce('cluster.electionPlanned', { master: master.port, delayMs, rank, offset: roles.offset });
  }

  private askForVotes(bid: Bid, master: ClusterNode): void {
    const { bus, claims, health, machine } = this.cluster;
    bid.epoch = ++claims.currentEpoch;
    this.cluster.changed();
    machine.warn(`Starting a failover election for epoch ${bid.epoch}.`);
    machine.announce('cluster.electionStarted', {
      master: master.port,
      epoch: bid.epoch,
      needed: health.quorum,
    });
    bus.broadcast({ type: 'auth-req' });
  }

  private win(bid: Bid, epoch: number): void {
    const { machine, myself, roles } = this.cluster;
    bid.won = true;
    machine.warn("Failover election won: I'm the new master.");
    if (myself.configEpoch < epoch) {
      myself.configEpoch = epoch;
      machine.warn(`configEpoch set to ${epoch} after successful failover`);
    }
    roles.replaceMaster(true);
  }

  private stall(master: ClusterNode, reason: keyof typeof OBSTACLES): void {
    const { machine, nodeTimeout, now } = this.cluster;
    const isNews = reason !== this.obstacle;
    this.obstacle = reason;
    if (isNews && (reason === 'stale' || reason === 'expired'))
      machine.announce('cluster.electionStalled', { master: master.port, reason });
    if (!isNews && now - this.loggedAt < RELOG_MS) return;
    if (master.health === 'fail' && now - master.failedAt < nodeTimeout + OVERDUE_MS) return;
    this.loggedAt = now;
    machine.warn(`Currently unable to failover: ${OBSTACLES[reason]}`);
  }
}

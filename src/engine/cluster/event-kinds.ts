/** Why a master keeps its vote, in the order in which it checks. */
export type VoteRefusal = 'oldEpoch' | 'voted' | 'notReplica' | 'masterUp' | 'tooSoon' | 'oldSlots';

/** What a cluster node announces, after the change. Other nodes are named by their ports. */
export interface ClusterEvents {
  /** A handshake has ended, or else `via` has gossiped about a stranger. */
  'cluster.met': { peer: number; via: number | null };
  'cluster.forgot': { peer: number };

  'cluster.pfail': { peer: number; silentMs: number };
  'cluster.pfailCleared': { peer: number };
  /** A master's gossip says for the first time that `peer` seems down. `reports` includes this node's, if it counts. */
  'cluster.report': { peer: number; from: number; reports: number; needed: number };
  'cluster.fail': { peer: number; reports: number; needed: number };
  'cluster.failHeard': { peer: number; from: number };
  'cluster.failCleared': { peer: number };
  /** `cause` is null when the cluster is up. */
  'cluster.state': { cause: 'uncovered' | 'minority' | null; reachable: number; masters: number };

  'cluster.electionPlanned': { master: number; delayMs: number; rank: number; offset: number };
  'cluster.electionStarted': { master: number; epoch: number; needed: number };
  'cluster.voteGranted': { candidate: number; epoch: number };
  'cluster.voteRefused': { candidate: number; epoch: number; reason: VoteRefusal };
  'cluster.voteCounted': { from: number; votes: number; needed: number };
  'cluster.electionStalled': { master: number; reason: 'stale' | 'expired' };
  /** It has taken the place of `master`: after a vote, unless by `CLUSTER FAILOVER TAKEOVER`. */
  'cluster.promoted': { master: number; epoch: number; slots: number; voted: boolean };
  /** `CLUSTER FAILOVER`: the master stops writes, and the replica catches up with it or runs out of time. */
  'cluster.handover': { stage: 'paused' | 'caughtUp' | 'timedOut' };

  /** A message has raised its current epoch. */
  'cluster.epochHeard': { epoch: number; from: number };
  /** It now believes that `owner` has `slots` more slots, the lowest being `first`, which was `from`'s. */
  'cluster.slotsLearned': { owner: number; epoch: number; slots: number; first: number; from: number | null };
  /** It has told `peer` that its claim is out of date. */
  'cluster.updateSent': { peer: number; owner: number; epoch: number };
  /** It has taken a new config epoch without a vote. */
  'cluster.epochTaken': { epoch: number; reason: 'collision' | 'import' | 'command' };
  /** It has heard that `peer` is now a replica of `master`, or else a master. */
  'cluster.roleHeard': { peer: number; master: number | null };
  /** It has become a replica of `master`. */
  'cluster.following': { master: number; reason: 'command' | 'replaced' | 'orphan' };
  /** It has deleted the keys of slots that it lost. */
  'cluster.keysDropped': { keys: number; owner: number };

  /** `CLUSTER SETSLOT`. `peer` is the other side, or the new owner. */
  'cluster.setSlot': {
    slot: number;
    state: 'migrating' | 'importing' | 'node' | 'stable';
    peer: number | null;
  };
}

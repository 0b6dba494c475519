/**
 * What a Sentinel reports. Nodes and Sentinels are named by their ports. Every event has the `name` under which
 * the master is watched, and the `line` that the Sentinel logs for it, such as `+sdown master mymaster …`.
 */

export type InstanceKind = 'master' | 'replica' | 'sentinel';

/** Why a replica may not be promoted, in the order in which that is checked. */
export type Exclusion = 'down' | 'disconnected' | 'silent' | 'priorityZero' | 'staleInfo' | 'longCutOff';

/** What put one fit replica ahead of another, in the order in which they are compared. */
export type Preference = 'priority' | 'offset' | 'runId';

export interface SentinelFacts {
  'sentinel.monitor': { master: number; quorum: number };
  /** Learnt from the master's `INFO`. */
  'sentinel.found-replica': { port: number };
  /** Learnt from its hello. `known` counts the Sentinels, with this one. */
  'sentinel.found-peer': { port: number; known: number };
  /** `why`: no good reply to `PING`; a master that calls itself a replica; a master that restarted and is not back. */
  'sentinel.sdown': {
    port: number;
    kind: InstanceKind;
    downAfter: number;
    why: 'silent' | 'role' | 'reboot';
  };
  'sentinel.sdown-end': { port: number; kind: InstanceKind };
  /** `agree` counts this Sentinel too. */
  'sentinel.odown': { master: number; agree: number; quorum: number };
  'sentinel.odown-end': { master: number };
  /** It stands for election. `needed` is the larger of the quorum and a majority of the `voters`. */
  'sentinel.try': { epoch: number; voters: number; needed: number };
  /** `leader` is null if it does not know the Sentinel that asked. */
  'sentinel.vote': { epoch: number; leader: number | null; self: boolean };
  /** It is `forced` by `SENTINEL FAILOVER`, which needs no votes. */
  'sentinel.elected': { epoch: number; votes: number; voters: number; needed: number; forced: boolean };
  /** The vote was `split` if it knows of a vote for another. */
  'sentinel.not-elected': { epoch: number; votes: number; voters: number; needed: number; split: boolean };
  /** It has tried or voted too lately to try now. */
  'sentinel.wait': { waitMs: number };
  /** `rule` is what put it ahead of the next best, or `only`. */
  'sentinel.selected': { port: number; rule: Preference | 'only'; priority: number; offset: number };
  'sentinel.no-replica': { replicas: number };
  /** It has sent `SLAVEOF NO ONE`. */
  'sentinel.promote': { port: number };
  /** The replica's `INFO` says that it is a master. */
  'sentinel.promoted': { port: number; epoch: number };
  'sentinel.promotion-timeout': { port: number };
  /** It has told another replica to follow the new master. */
  'sentinel.repoint': { port: number; master: number };
  'sentinel.repointed': { port: number; master: number };
  'sentinel.end': { timedOut: boolean };
  /** `toldBy` is the Sentinel whose hello had the higher epoch, or null for the leader itself. */
  'sentinel.switch': { from: number; to: number; epoch: number; toldBy: number | null };
  /** A node that should be a replica says that it is a master, and is told otherwise. */
  'sentinel.demote': { port: number; master: number };
  /** A replica follows the wrong master, and is told the right one. */
  'sentinel.correct': { port: number; master: number };
  /** The node has a new run ID. */
  'sentinel.reboot': { port: number; kind: InstanceKind };
  /** `name` is empty for these two. */
  'sentinel.tilt': { gapMs: number; forMs: number };
  'sentinel.tilt-end': { afterMs: number };
}

export type SentinelEvents = {
  [Kind in keyof SentinelFacts]: SentinelFacts[Kind] & { name: string; line: string };
};

/**
 * What one Sentinel believes. Nodes are named by their ports. Moments are the world's virtual microseconds, so a
 * view can run a timer on from a frame. Lengths of time are milliseconds, as in the settings.
 */
import type { Exclusion, Preference } from '../sentinel/event-kinds';
import type { Sentinel } from '../sentinel/sentinel';
import type { Server } from '../server/server';

export type FailoverState =
  'wait_start' | 'select_slave' | 'send_slaveof_noone' | 'wait_promotion' | 'reconf_slaves' | 'update_config';

export interface InstanceBelief {
  port: number;
  connected: boolean;
  /** When the silence that `down-after-milliseconds` measures began. Null if no answer is owed. */
  silentSince: number | null;
  sdown: boolean;
}

export interface ReplicaBelief extends InstanceBelief {
  /** As its last `INFO` had it. */
  reports: 'master' | 'replica';
  follows: number | null;
  linkUp: boolean;
  priority: number;
  /** How far the failover has got with it. */
  stage: 'promoted' | 'sent' | 'syncing' | 'done' | null;
}

/** `leader` is null for a Sentinel that this one does not know. */
export interface Vote {
  leader: number | null;
  epoch: number;
}

export interface PeerBelief extends InstanceBelief {
  /** Its last answer, if that is under five seconds old, was that the master is down. */
  saysDown: boolean;
  vote: Vote | null;
}

export interface Candidate {
  port: number;
  priority: number;
  offset: number;
  runId: string | null;
  excluded: Exclusion | null;
  /** For a fit replica other than the best, the rule by which the best is ahead of it. */
  beatenOn: Preference | null;
}

export interface FailoverBelief {
  state: FailoverState;
  epoch: number;
  forced: boolean;
  /** When it gives up on this state. */
  deadline: number | null;
}

/** The best first, and the excluded last. */
export interface Choice {
  candidates: Candidate[];
  /** When the leader made it, and in which epoch. Null if this is only what it would choose now. */
  made: { at: number; epoch: number } | null;
}

export interface MasterBelief extends InstanceBelief {
  name: string;
  /** The port that clients are given. It is the promoted replica's a little before `port` is. */
  announced: number;
  configEpoch: number;
  downAfter: number;
  failoverTimeout: number;
  quorum: number;
  /** Of all the Sentinels that it has ever known, and itself. */
  majority: number;
  /** How many hold the master to be down, with this one. None unless this one does. */
  agree: number;
  odown: boolean;
  /** Its own latest vote. */
  vote: Vote | null;
  /** The votes for it that it knows of, in the latest epoch in which it stood. */
  election: { epoch: number; votes: number; won: boolean; forced: boolean } | null;
  failover: FailoverBelief | null;
  /** It will start no failover before this. */
  notBefore: number | null;
  replicas: ReplicaBelief[];
  peers: PeerBelief[];
  /** The leader's choice stays for half a minute. */
  choice: Choice;
}

export interface SentinelFrame {
  port: number;
  id: string;
  /** When it was framed. */
  at: number;
  epoch: number;
  tiltUntil: number | null;
  masters: MasterBelief[];
}

/** Null for a server that is no Sentinel. */
export function frameSentinel({ mode, part }: Server): SentinelFrame | null {
  return mode === 'sentinel' ? (part as Sentinel).frame() : null;
}

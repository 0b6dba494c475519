/** What a node is doing or waiting for, by its own lights. */
import type { ClusterFrame } from '../../../../engine/inspect/cluster-frame';
import type { MasterBelief, SentinelFrame } from '../../../../engine/inspect/sentinel-frame';
import type { NodeFrame } from '../../../../world/api';
import { byteSize } from '../../../kit/drawing/format';
import type { EventTone } from '../../../../narrative/caption';
import type { Wordings } from '../common/words';
import { type Context, isFed, isNews } from './context';

export interface Line {
  says: Wordings;
  tone: EventTone;
  /** Most nodes come to say it, so a crowd leaves it unsaid. */
  common?: boolean;
  forecast?: boolean;
}

/** A timer fills between two moments. Anything else has a fixed share. */
export type Ring = { tone: EventTone } & ({ from: number; until: number } | { share: number });

export interface Standing extends Line {
  ring?: Ring;
  /** A dot for each voter, of which `cast` have voted for it. */
  votes?: { cast: number; voters: number };
}

/** Every ping is unanswered for a round trip, and nothing should flicker with that. */
const NOTICEABLE = 250_000;

const full = (tone: EventTone): Ring => ({ tone, share: 1 });

function silence(who: string, from: number, limit: number, { frame, text }: Context): Standing {
  const says = text.silent(who, Math.min(frame.at - from, limit) / 1e6, limit / 1e6);
  return { says, tone: 'doubt', common: true, ring: { tone: 'doubt', from, until: from + limit } };
}

/** The master that a Sentinel has most reason to think about. */
export function concernOf({ masters }: SentinelFrame): MasterBelief | undefined {
  return masters.find(({ failover }) => failover) ?? masters.find(({ sdown }) => sdown) ?? masters[0];
}

export function timerOf({ downAfter, port, sdown, silentSince }: MasterBelief, context: Context): Standing {
  const { frame, name, text } = context;
  if (sdown) return { says: text.thinksDown(name(port)), tone: 'doubt', ring: full('doubt') };
  if (silentSince !== null && frame.at - silentSince > Math.min(NOTICEABLE, downAfter * 500))
    return silence(name(port), silentSince, downAfter * 1000, context);
  return { says: text.watches(name(port)), tone: 'plain' };
}

export function ballotOf(own: SentinelFrame, belief: MasterBelief, context: Context): Standing | null {
  const { frame, events, name, text } = context;
  const { configEpoch, election, failover, majority, notBefore, peers, quorum, sdown, vote } = belief;
  const [voters, needed] = [peers.length + 1, Math.max(majority, quorum)];
  const ended = events.findLast(({ kind }) => kind === 'sentinel.end');
  const justLed = election?.won && election.epoch === configEpoch && ended && isNews(ended.at, context);
  if (election && (failover || justLed)) {
    const ring = failover ? full('vote') : undefined;
    if (election.forced) return { says: text.forced, tone: 'vote', ring };
    const says = election.won ? text.leader(election.votes, voters) : text.standing(election.votes, needed);
    return { says, tone: 'vote', ring, votes: { cast: election.votes, voters } };
  }
  if (!vote || vote.epoch <= configEpoch) return null;
  const stands = context.nodeAt(vote.leader)?.sentinel?.masters.some((other) => other.failover);
  if (vote.leader !== own.port && stands) return { says: text.votedFor(name(vote.leader)), tone: 'vote' };
  return sdown && notBefore !== null
    ? { says: text.retries(Math.ceil((notBefore - frame.at) / 1e6)), tone: 'bad' }
    : null;
}

function ofSentinel(own: SentinelFrame, context: Context): Standing {
  const { name, text } = context;
  const belief = concernOf(own);
  if (own.tiltUntil !== null) return { says: text.tilt, tone: 'bad' };
  if (!belief) return { says: text.idle, tone: 'plain' };
  const view: Standing = belief.odown
    ? { says: text.agreed(name(belief.port), belief.agree), tone: 'bad', ring: full('bad') }
    : timerOf(belief, context);
  const ballot = ballotOf(own, belief, context);
  return ballot ? { ...ballot, ring: ballot.ring ?? view.ring } : view;
}

function ofElection({ election, nodes, port }: ClusterFrame, context: Context): Standing | null {
  const { events, frame, text } = context;
  if (!election) return null;
  const { needed, phase, startsAt } = election;
  const latest = (kind: string): number | undefined =>
    events.findLast((event) => event.kind === kind && event.site === String(port))?.at;
  const votes = {
    cast: election.votes.length,
    voters: nodes.filter(({ slotCount }) => slotCount > 0).length,
  };
  if (phase === 'waiting') {
    const ring: Ring = { tone: 'vote', from: latest('cluster.electionPlanned') ?? frame.at, until: startsAt };
    return { says: text.standsIn(Math.max(0, startsAt - frame.at) / 1e6), tone: 'vote', ring };
  }
  if (phase === 'voting')
    return { says: text.standing(votes.cast, needed), tone: 'vote', ring: full('vote'), votes };
  if (phase === 'expired') return { says: text.notElected(votes.cast, needed), tone: 'bad', votes };
  const won = isNews(latest('cluster.promoted') ?? -Infinity, context);
  return won ? { says: text.elected(votes.cast, votes.voters), tone: 'vote', votes } : null;
}

function ofMember(own: ClusterFrame, context: Context): Standing | null {
  const { frame, name, nodeAt, text } = context;
  const { lastVote, nodes, nodeTimeoutMs, state } = own;
  const bid = nodeAt(lastVote.candidate)?.cluster?.election;
  if (bid?.phase === 'voting' && bid.epoch === lastVote.epoch) {
    // The candidate counts a vote only when it arrives.
    const says = bid.votes.includes(own.port) ? text.votedFor : text.voteSent;
    return { says: says(name(lastVote.candidate)), tone: 'vote' };
  }
  const owners = nodes.filter(({ slotCount }) => slotCount > 0);
  if (nodes.length === 1 && owners.length === 0) return { says: text.alone, tone: 'plain' };
  if (state === 'fail' && owners.filter(({ health }) => health === 'ok').length < own.quorum)
    return { says: text.minority, tone: 'bad', ring: full('bad') };
  const failed = owners.find(({ health }) => health === 'fail');
  if (failed)
    return { says: text.knowsFailed(name(failed.port)), common: true, tone: 'bad', ring: full('bad') };
  const suspect = [...owners, ...nodes].find(({ health }) => health === 'pfail');
  if (suspect)
    return { says: text.thinksDown(name(suspect.port)), common: true, tone: 'doubt', ring: full('doubt') };
  const [quiet] = nodes
    .filter(({ health, silentSince }) => health === 'ok' && frame.at - (silentSince ?? Infinity) > NOTICEABLE)
    .sort((a, b) => a.silentSince! - b.silentSince!);
  if (quiet) return silence(name(quiet.port), quiet.silentSince!, nodeTimeoutMs * 1000, context);
  return state === 'fail' ? { says: text.clusterDown, common: true, tone: 'bad' } : null;
}

function ofReplica(node: NodeFrame, context: Context): Standing | null {
  const { name, text } = context;
  const link = node.replication?.link;
  if (!link) return null;
  const master = name(link.master);
  if (link.state === 'connect' || link.state === 'connecting')
    return { says: text.unlinked(master), tone: 'plain' };
  if (!isFed(node, context)) {
    const timer = silence(master, link.heardAt, link.timeout, context);
    // Where there are Sentinels, it is their timers that matter.
    const isAside = context.frame.nodes.some(({ sentinel }) => sentinel);
    return isAside ? { ...timer, tone: 'plain', ring: { ...timer.ring!, tone: 'plain' } } : timer;
  }
  if (link.state === 'connected') return null;
  if (!link.transfer) return { says: text.asksToSync(master), tone: 'doubt' };
  const { received, total } = link.transfer;
  if (!total) return { says: text.copying(byteSize(received)), tone: 'good' };
  const share = received / total;
  return { says: text.copying(`${Math.floor(100 * share)}%`), tone: 'good', ring: { tone: 'good', share } };
}

/** Null if there is nothing to say. */
export function standingOf(node: NodeFrame, context: Context): Standing | null {
  const { cluster, port, sentinel, state } = node;
  const { frame, text } = context;
  if (state !== 'up')
    return sentinel && { says: text.states[state], tone: state === 'paused' ? 'doubt' : 'bad' };
  if (sentinel) return ofSentinel(sentinel, context);
  const own = cluster && (ofElection(cluster, context) ?? ofMember(cluster, context));
  if (own) return own;
  const good = node.replication?.goodReplicas;
  if (node.master === null && good && good.count < good.wanted) return { says: text.refusing, tone: 'bad' };
  const isChosen = frame.nodes.some((other) =>
    other.sentinel?.masters.some(
      ({ choice, failover }) => failover && choice.made && choice.candidates[0]?.port === port,
    ),
  );
  if (isChosen) return { says: text.chosen, tone: 'good', ring: full('good') };
  const slots = cluster?.nodes.find((each) => each.port === port)?.slotCount;
  return ofReplica(node, context) ?? (slots ? { says: text.slots(slots), tone: 'plain' } : null);
}

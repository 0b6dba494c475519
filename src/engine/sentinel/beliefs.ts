/** Turns a live Sentinel into its frame. It stands here, not in `inspect/`, so as to be loaded with the rest. */
import type { Choice, InstanceBelief, MasterBelief, SentinelFrame, Vote } from '../inspect/sentinel-frame';
import { bytes } from '../data/bytes';
import { show } from '../data/display';
import { deadlineOf } from './failover';
import type { Instance, Master, Peer } from './instances';
import { select } from './selection';
import type { Sentinel } from './sentinel';

/** In microseconds: long enough to be read, and short enough that a change of priority soon shows. */
const CHOICE_KEPT = 30_000_000;

export function frameOf(sentinel: Sentinel): SentinelFrame {
  const { epoch, id, machine, masters, periods, port, tiltedAt } = sentinel;
  return {
    port,
    id,
    at: machine.clock.now,
    epoch,
    tiltUntil: moment(sentinel, tiltedAt === null ? null : tiltedAt + periods['tilt-period']),
    masters: Array.from(masters.values(), (master) => beliefOf(sentinel, master)),
  };
}

function moment({ machine }: Sentinel, date: number | null): number | null {
  return date === null ? null : (date - machine.clock.startDate) * 1000;
}

function basics(sentinel: Sentinel, { address, link, sdown }: Instance): InstanceBelief {
  return {
    port: address.port,
    connected: link.connected,
    silentSince: moment(sentinel, link.silentSince),
    sdown,
  };
}

function voteOf(sentinel: Sentinel, { master, vote }: Master | Peer): Vote | null {
  return vote.leader === null ? null : { leader: sentinel.portOf(master, vote.leader), epoch: vote.epoch };
}

function choiceOf(sentinel: Sentinel, master: Master): Choice {
  const { choice, failover } = master;
  if (choice?.made && (failover || sentinel.machine.clock.now - choice.made.at < CHOICE_KEPT)) return choice;
  return { candidates: select(sentinel, master).candidates, made: null };
}

function beliefOf(sentinel: Sentinel, master: Master): MasterBelief {
  const { failover, notBefore, options } = master;
  return {
    name: show(bytes(master.name)),
    ...basics(sentinel, master),
    announced: master.announced.port,
    configEpoch: master.configEpoch,
    downAfter: options['down-after-milliseconds'],
    failoverTimeout: options['failover-timeout'],
    quorum: options.quorum,
    majority: master.majority,
    agree: master.agree,
    odown: master.odown,
    vote: voteOf(sentinel, master),
    election: master.election,
    failover: failover && {
      state: failover.state,
      epoch: failover.epoch,
      forced: failover.forced,
      deadline: moment(sentinel, deadlineOf(sentinel, master, failover)),
    },
    notBefore: moment(sentinel, notBefore > sentinel.now ? notBefore : null),
    replicas: master.replicas.map((replica) => ({
      reports: replica.reports === 'master' ? 'master' : 'replica',
      follows: replica.reports === 'master' ? null : (replica.follows?.port ?? null),
      linkUp: replica.linkUp,
      priority: replica.priority,
      stage: replica.stage,
      ...basics(sentinel, replica),
    })),
    peers: master.peers.map((peer) => ({
      saysDown: peer.saysDown,
      vote: voteOf(sentinel, peer),
      ...basics(sentinel, peer),
    })),
    choice: choiceOf(sentinel, master),
  };
}

/** Turns a live Sentinel into its frame. It stands here, not in `inspect/`, so as to be loaded with the rest. */
import type { InstanceBelief, MasterBelief, SentinelFrame, Vote } from '../inspect/sentinel-frame';
import { bytes } from '../data/bytes';
import { show } from '../data/display';
import { deadlineOf } from './failover';
import type { Instance, Master, Peer } from './instances';
import { select } from './selection';
import type { Sentinel } from './sentinel';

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

function beliefOf(sentinel: Sentinel, master: Master): MasterBelief {
  const { failover, notBefore, options } = master;
  return {
    ...basics(sentinel, master),
    name: show(bytes(master.name)),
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
      ...basics(sentinel, replica),
      reports: replica.reports === 'master' ? 'master' : 'replica',
      follows: replica.reports === 'master' ? null : (replica.follows?.port ?? null),
      linkUp: replica.linkUp,
      priority: replica.priority,
      stage: replica.stage,
    })),
    peers: master.peers.map((peer) => ({
      ...basics(sentinel, peer),
      saysDown: peer.saysDown,
      vote: voteOf(sentinel, peer),
    })),
    choice: master.choice ?? { candidates: select(sentinel, master).candidates, made: null },
  };
}

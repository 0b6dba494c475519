/**
 * Two counts stand between a silent master and a failover. A quorum of Sentinels must agree that it is down. Then
 * one of them must win the votes of a majority, in an epoch in which each votes once. One request serves for both.
 */
import type { Reply } from '../protocol/reply';
import type { Master, Peer } from './instances';
import type { Sentinel } from './sentinel';

/** `sentinelCheckObjectivelyDown` */
export function checkOdown({ events }: Sentinel, master: Master, now: number): void {
  const { address, agree, options } = master;
  const { quorum } = options;
  if (master.odown === agree >= quorum) return;
  master.odown = !master.odown;
  if (!master.odown)
    return events.warn('-odown', master).announce('sentinel.odown-end', { master: address.port });
  master.odownAt = now;
  events
    .warn('+odown', master, `${events.describe(master)} #quorum ${agree}/${quorum}`)
    .announce('sentinel.odown', { master: address.port, agree, quorum });
}

/** `sentinelAskMasterStateToOtherSentinels`. A candidate puts its ID in the question, and so asks for a vote. */
export function askPeers(sentinel: Sentinel, master: Master, now: number, atOnce = false): void {
  const period = sentinel.periods['ask-period'];
  for (const peer of master.peers) {
    const age = now - peer.answeredAt;
    if (age > 5 * period) {
      peer.saysDown = false;
      peer.vote.leader = null;
    }
    if (!master.sdown || !peer.link.connected || (age < period && !atOnce)) continue;
    const { address, failover } = master;
    const question = [
      sentinel.hostOf(address),
      `${address.port}`,
      `${sentinel.epoch}`,
      failover ? sentinel.id : '*',
    ];
    peer.link.commands!.send([master.command('SENTINEL'), 'is-master-down-by-addr', ...question], (reply) =>
      hearAnswer(sentinel, peer, reply),
    );
  }
}

function hearAnswer({ machine, now }: Sentinel, peer: Peer, reply: Reply): void {
  const [down, leader, epoch] = reply.type === 'array' ? reply.items : [];
  if (down?.type !== 'integer' || leader?.type !== 'bulk' || epoch?.type !== 'integer') return;
  peer.answeredAt = now;
  peer.saysDown = down.value === 1;
  if (leader.text === '*') return;
  if (peer.vote.epoch !== Number(epoch.value))
    machine.warn(`${peer.name} voted for ${leader.text} ${epoch.value}`);
  peer.vote.leader = leader.text;
  peer.vote.epoch = Number(epoch.value);
}

/** `sentinelVoteLeader`: the first to ask in an epoch gets the vote, which is on disk before anyone hears of it. */
export function vote(sentinel: Sentinel, master: Master, epoch: number, candidate: string): void {
  sentinel.adoptEpoch(master, epoch);
  if (master.vote.epoch >= epoch || sentinel.epoch > epoch) return;
  master.vote.leader = candidate;
  master.vote.epoch = epoch;
  sentinel.save();
  const self = candidate === sentinel.id;
  // Having voted for another, it leaves that one the time to finish.
  if (!self) sentinel.noteAttempt(master);
  sentinel.events
    .warn('+vote-for-leader', master, `${candidate} ${epoch}`)
    .announce('sentinel.vote', { epoch, leader: sentinel.portOf(master, candidate), self });
}

/**
 * `sentinelGetLeader`: how many votes this Sentinel has. If it has not voted yet, it joins whoever is ahead, or else
 * votes for itself.
 */
export function countVotes(sentinel: Sentinel, master: Master, epoch: number): number {
  const tally = new Map<string, number>();
  for (const { leader, epoch: cast } of master.peers.map((peer) => peer.vote))
    if (leader !== null && cast === sentinel.epoch) tally.set(leader, (tally.get(leader) ?? 0) + 1);
  const [ahead] = [...tally].sort((a, b) => b[1] - a[1]);
  vote(sentinel, master, epoch, ahead?.[0] ?? sentinel.id);
  const own = master.vote.leader === sentinel.id && master.vote.epoch === epoch;
  return (tally.get(sentinel.id) ?? 0) + Number(own);
}

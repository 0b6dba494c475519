/**
 * A failover, as its leader runs it, one state to a tick: win the election, choose a replica, tell it to be a master,
 * see in its `INFO` that it is one, point the other replicas at it, and switch. No order is taken to have worked
 * until `INFO` shows it.
 */
import type { FailoverState } from '../inspect/sentinel-frame';
import type { Address } from './address';
import { countVotes } from './election';
import { hastenHellos } from './hello';
import type { Failover, Master, Replica } from './instances';
import { select } from './selection';
import type { Sentinel } from './sentinel';

/** `sentinelStartFailoverIfNeeded` */
export function startIfDue(sentinel: Sentinel, master: Master, now: number): boolean {
  if (!master.odown || master.failover) return false;
  if (now >= master.notBefore) {
    start(sentinel, master, false);
    return true;
  }
  if (master.delayLoggedFor !== master.attemptAt) {
    master.delayLoggedFor = master.attemptAt;
    sentinel.events
      .log(master, `Next failover delay: I will not start a failover before ${ctime(master.notBefore)}`)
      .announce('sentinel.wait', { waitMs: master.notBefore - now });
  }
  return false;
}

/** As `Tue Jan  1 00:06:05 2030`. */
function ctime(date: number): string {
  const [weekday, day, month, year, time] = new Date(date).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day?.replace(/^0/, ' ')} ${time} ${year}`;
}

export function start(sentinel: Sentinel, master: Master, forced: boolean): void {
  const { events, now } = sentinel;
  const epoch = ++sentinel.epoch;
  master.failover = { state: 'wait_start', since: now, epoch, forced, chosen: null };
  master.election = { epoch, votes: 0, won: false, forced };
  master.choice = null;
  sentinel.noteAttempt(master);
  events.warn('+new-epoch', master, String(epoch));
  events
    .warn('+try-failover', master)
    .announce('sentinel.try', { epoch, voters: master.voters, needed: master.votesNeeded });
}

/** When the present state is given up, if it is one that waits. */
export function deadlineOf({ periods }: Sentinel, master: Master, { since, state }: Failover): number | null {
  const timeout = master.options['failover-timeout'];
  if (state === 'wait_start') return master.attemptAt + Math.min(periods['election-timeout'], timeout);
  return state === 'select_slave' || state === 'update_config' ? null : since + timeout;
}

/** `sentinelFailoverStateMachine` */
export function advance(sentinel: Sentinel, master: Master, failover: Failover): void {
  const late = sentinel.now > (deadlineOf(sentinel, master, failover) ?? Infinity);
  const { chosen, state } = failover;
  if (state === 'wait_start') awaitVotes(sentinel, master, failover, late);
  else if (state === 'select_slave') choose(sentinel, master, failover);
  else if (state === 'reconf_slaves') {
    repointSome(sentinel, master, chosen!);
    endIfDone(sentinel, master, failover, late);
  } else if (state === 'send_slaveof_noone' && chosen!.link.connected) promote(sentinel, failover, chosen!);
  else if (late) {
    abort(master);
    sentinel.events
      .warn('-failover-abort-slave-timeout', master)
      .announce('sentinel.promotion-timeout', { port: chosen!.address.port });
  }
}

function enter({ now }: Sentinel, failover: Failover, state: FailoverState): void {
  failover.state = state;
  failover.since = now;
}

function abort(master: Master): void {
  const { chosen } = master.failover!;
  if (chosen) chosen.stage = null;
  master.failover = null;
}

function awaitVotes(sentinel: Sentinel, master: Master, failover: Failover, late: boolean): void {
  const { events } = sentinel;
  const { epoch, forced } = failover;
  const votes = countVotes(sentinel, master, epoch);
  const count = { epoch, votes, voters: master.voters, needed: master.votesNeeded };
  const won = forced || votes >= count.needed;
  master.election = { epoch, votes, won, forced };
  if (won) {
    enter(sentinel, failover, 'select_slave');
    events.warn('+elected-leader', master).announce('sentinel.elected', { ...count, forced });
    if (!sentinel.crashIfAsked('crash-after-election')) events.warn('+failover-state-select-slave', master);
  } else if (late) {
    const split = master.peers.some(
      ({ vote }) => vote.epoch >= epoch && vote.leader !== null && vote.leader !== sentinel.id,
    );
    abort(master);
    events.warn('-failover-abort-not-elected', master).announce('sentinel.not-elected', { ...count, split });
  }
}

function choose(sentinel: Sentinel, master: Master, failover: Failover): void {
  const { events, machine } = sentinel;
  const { best, candidates } = select(sentinel, master);
  master.choice = { candidates, made: { at: machine.clock.now, epoch: failover.epoch } };
  if (!best) {
    abort(master);
    return events
      .warn('-failover-abort-no-good-slave', master)
      .announce('sentinel.no-replica', { replicas: candidates.length });
  }
  best.stage = 'promoted';
  failover.chosen = best;
  enter(sentinel, failover, 'send_slaveof_noone');
  const { address, offset, priority } = best;
  const rule = candidates[1]?.beatenOn ?? 'only';
  events
    .warn('+selected-slave', best)
    .announce('sentinel.selected', { port: address.port, rule, priority, offset });
  events.notice('+failover-state-send-slaveof-noone', best);
}

function promote(sentinel: Sentinel, failover: Failover, chosen: Replica): void {
  sendReplicaOf(sentinel, chosen, null);
  enter(sentinel, failover, 'wait_promotion');
  sentinel.events
    .notice('+failover-state-wait-promotion', chosen)
    .announce('sentinel.promote', { port: chosen.address.port });
}

/** The chosen replica says that it is a master. From here on the failover cannot be undone. */
export function confirmPromotion(sentinel: Sentinel, chosen: Replica): void {
  const { address, master } = chosen;
  const { failover } = master;
  if (failover?.state !== 'wait_promotion') return;
  master.configEpoch = failover.epoch;
  enter(sentinel, failover, 'reconf_slaves');
  sentinel.save();
  sentinel.events
    .warn('+promoted-slave', chosen)
    .announce('sentinel.promoted', { port: address.port, epoch: failover.epoch });
  if (sentinel.crashIfAsked('crash-after-promotion')) return;
  sentinel.events.warn('+failover-state-reconf-slaves', master);
  hastenHellos(master);
}

const isBusy = ({ stage }: Replica): boolean => stage === 'sent' || stage === 'syncing';
const isSettled = ({ stage, overdue }: Replica): boolean =>
  overdue || stage === 'promoted' || stage === 'done';

/** No more than `parallel-syncs` at a time, since a replica that syncs may be unable to serve reads. */
function repointSome(sentinel: Sentinel, master: Master, chosen: Replica): void {
  const { events, now, periods } = sentinel;
  let busy = master.replicas.filter(isBusy).length;
  for (const replica of master.replicas) {
    if (busy >= master.options['parallel-syncs']) return;
    if (isSettled(replica)) continue;
    if (replica.stage === 'sent' && now - replica.repointedAt > periods['slave-reconf-timeout']) {
      // It is told once more, but no longer waited for.
      replica.stage = 'done';
      replica.overdue = true;
      events.notice('-slave-reconf-sent-timeout', replica);
    }
    if (isBusy(replica) || !replica.link.connected) continue;
    repoint(sentinel, replica, chosen, '+slave-reconf-sent');
    busy++;
  }
}

function repoint(sentinel: Sentinel, replica: Replica, { address }: Replica, event: string): void {
  sendReplicaOf(sentinel, replica, address);
  replica.stage = 'sent';
  replica.repointedAt = sentinel.now;
  sentinel.events
    .notice(event, replica)
    .announce('sentinel.repoint', { port: replica.address.port, master: address.port });
}

/** After a replica's `INFO`. */
export function followRepointing(sentinel: Sentinel, replica: Replica): void {
  const target = replica.master.failover?.chosen?.address;
  if (!target) return;
  if (replica.stage === 'sent' && sentinel.follows(replica, target)) {
    replica.stage = 'syncing';
    sentinel.events.notice('+slave-reconf-inprog', replica);
  }
  if (replica.stage !== 'syncing' || !replica.linkUp) return;
  replica.stage = 'done';
  sentinel.events
    .notice('+slave-reconf-done', replica)
    .announce('sentinel.repointed', { port: replica.address.port, master: target.port });
}

/** A replica that is down is not waited for. When time is up, all the rest are told at once. */
function endIfDone(sentinel: Sentinel, master: Master, failover: Failover, timedOut: boolean): void {
  const chosen = failover.chosen!;
  const left = master.replicas.filter((replica) => !isSettled(replica));
  if (chosen.sdown || (!timedOut && left.some(({ sdown }) => !sdown))) return;
  if (timedOut) sentinel.events.warn('+failover-end-for-timeout', master);
  enter(sentinel, failover, 'update_config');
  sentinel.events.warn('+failover-end', master).announce('sentinel.end', { timedOut });
  for (const replica of timedOut ? left : [])
    if (replica.stage !== 'sent' && replica.link.connected)
      repoint(sentinel, replica, chosen, '+slave-reconf-sent-be');
}

/** With no address, it makes a master. The node's clients are thrown off, so that they ask a Sentinel again. */
export function sendReplicaOf(sentinel: Sentinel, { link, master }: Replica, address: Address | null): void {
  const requests = [
    ['MULTI'],
    ['SLAVEOF', ...(address ? [sentinel.hostOf(address), String(address.port)] : ['NO', 'ONE'])],
    ['CONFIG', 'REWRITE'],
    ['CLIENT', 'KILL', 'TYPE', 'normal'],
    ['CLIENT', 'KILL', 'TYPE', 'pubsub'],
    ['EXEC'],
  ];
  link.commands!.pipeline(requests.map(([name, ...args]) => [master.command(name!), ...args]));
}

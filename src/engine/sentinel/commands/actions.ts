/** The commands that make a Sentinel do something, whether a person sends them or another Sentinel. */
import { error, int64, long, wordOf } from '../../commands/arguments';
import { bytes } from '../../data/bytes';
import { matchGlob } from '../../data/glob';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import { addressOf, resolve, sameAddress } from '../address';
import { vote } from '../election';
import { start } from '../failover';
import { HELLO_CHANNEL, hearHello } from '../hello';
import { Master } from '../instances';
import { select } from '../selection';
import { FAILURES } from '../sentinel';
import { masterOptions } from '../settings';
import { masterOf, saveAndReply, sentinelOf } from './context';

/** It votes whether or not it thinks the master down, and even in TILT. */
function isMasterDown(call: Call): void {
  const { args, reply } = call;
  const sentinel = sentinelOf(call);
  const [address, epoch, candidate] = [sentinel.locate(args[2]!, long(args[3]!)), long(args[4]!), args[5]!];
  const master = address && [...sentinel.masters.values()].find((each) => sameAddress(each.address, address));
  const votes = master && candidate !== '*';
  if (votes) vote(sentinel, master, epoch, candidate);
  reply.array(3);
  reply.integer(Number(sentinel.tiltedAt === null && master?.sdown === true));
  reply.bulk((votes ? master.vote.leader : null) ?? '*');
  reply.integer(votes ? master.vote.epoch : 0);
}

function failover(call: Call): void {
  const sentinel = sentinelOf(call);
  const master = masterOf(call);
  if (master.failover) throw new ReplyError('INPROG Failover already in progress');
  if (!select(sentinel, master).best) throw new ReplyError('NOGOODSLAVE No suitable replica to promote');
  sentinel.machine.warn(`Executing user requested FAILOVER of '${master.name}'`);
  start(sentinel, master, true);
  call.reply.ok();
}

function monitor(call: Call): void {
  const sentinel = sentinelOf(call);
  const [name, host] = [call.args[2]!, call.args[3]!];
  const quorum = Number(int64(call.args[5]!, 'Invalid quorum'));
  const port = Number(int64(call.args[4]!, 'Invalid port'));
  const byName = sentinel.options['resolve-hostnames'];
  if (quorum <= 0) throw error('Quorum must be 1 or greater.');
  if (resolve(host, byName) === null) throw error('Invalid IP address or hostname specified');
  const address = addressOf(host, port, byName);
  if (typeof address === 'string') throw error(address);
  if (sentinel.masters.has(name)) throw error('Duplicate master name.');
  const master = new Master(name, address, masterOptions(quorum, sentinel.periods), sentinel.now);
  sentinel.masters.set(name, master);
  sentinel.reportMonitoring(master);
  saveAndReply(call);
}

function remove(call: Call): void {
  const { events, masters, now } = sentinelOf(call);
  const master = masterOf(call);
  events.warn('-monitor', master);
  master.reset(now);
  master.forgetPeers();
  masters.delete(master.name);
  saveAndReply(call);
}

function reset(call: Call): void {
  const { events, masters, now } = sentinelOf(call);
  const matching = [...masters.values()].filter(({ name }) => matchGlob(call.args[2]!, bytes(name)));
  for (const master of matching) {
    master.reset(now);
    master.forgetPeers();
    master.election = master.choice = null;
    events.warn('+reset-master', master);
  }
  call.reply.integer(matching.length);
}

function simulateFailure(call: Call): void {
  const { failures, machine } = sentinelOf(call);
  failures.clear();
  for (const word of call.args.slice(2).map(wordOf)) {
    if (word === 'help') return call.reply.bulks(FAILURES);
    const failure = FAILURES.find((name) => name === word);
    if (!failure) throw error('Unknown failure simulation specified');
    failures.add(failure);
    const when =
      failure === 'crash-after-election'
        ? 'being successfully elected as failover leader'
        : 'promoting the selected replica to master';
    machine.warn(`Failure simulation: this Sentinel will crash after ${when}`);
  }
  call.reply.ok();
}

export const actionCommands: Handlers = {
  'sentinel|is-master-down-by-addr': isMasterDown,
  'sentinel|failover': failover,
  'sentinel|monitor': monitor,
  'sentinel|remove': remove,
  'sentinel|reset': reset,
  'sentinel|flushconfig': saveAndReply,
  'sentinel|simulate-failure': simulateFailure,

  publish: (call) => {
    if (call.args[1] !== HELLO_CHANNEL)
      throw error('Only HELLO messages are accepted by Sentinel instances.');
    hearHello(sentinelOf(call), call.args[2]!);
    call.reply.integer(1);
  },
};

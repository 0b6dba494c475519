/** The commands that ask a Sentinel what it believes. */
import { SECTIONS, replyWithSections } from '../../commands/info';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import type { Instance } from '../instances';
import { masterOf, sentinelOf } from './context';
import { ageOf, describe, sentinelInfo } from './describe';

function writeOne(call: Call, instance: Instance): void {
  const fields = describe(sentinelOf(call), instance);
  call.reply.map(fields.length);
  for (const text of fields.flat()) call.reply.bulk(text);
}

function writeAll(call: Call, instances: readonly Instance[]): void {
  call.reply.array(instances.length);
  for (const instance of instances) writeOne(call, instance);
}

function replicas(call: Call): void {
  const announced = masterOf(call).replicas.filter(({ announces }) => announces);
  writeAll(call, announced);
}

function checkQuorum(call: Call): void {
  const { majority, options, peers } = masterOf(call);
  const usable = 1 + peers.filter(({ sdown }) => !sdown).length;
  const lacks = [
    usable < options.quorum && 'the specified quorum for this master',
    usable < majority && 'the majority and authorize a failover',
  ].flatMap((what) => (what ? [`Not enough available Sentinels to reach ${what}`] : []));
  if (lacks.length > 0) throw new ReplyError(`NOQUORUM ${usable} usable Sentinels. ${lacks.join('. ')}`);
  call.reply.status(`OK ${usable} usable Sentinels. Quorum and failover authorization can be reached`);
}

function infoCache(call: Call): void {
  const { args, reply } = call;
  const { masters, now } = sentinelOf(call);
  const named = [...new Set(args.slice(2))].flatMap((name) => masters.get(name) ?? []);
  reply.array(named.length * 2);
  for (const master of named) {
    reply.bulk(master.name);
    reply.array(master.replicas.length + 1);
    for (const { info, infoAt } of [master, ...master.replicas]) {
      reply.array(2);
      reply.integer(ageOf(infoAt, now));
      reply.bulkOrNil(info);
    }
  }
}

export const queryCommands: Handlers = {
  'sentinel|master': (call) => writeOne(call, masterOf(call)),
  'sentinel|masters': (call) => writeAll(call, [...sentinelOf(call).masters.values()]),
  'sentinel|replicas': replicas,
  'sentinel|slaves': replicas,
  'sentinel|sentinels': (call) => writeAll(call, masterOf(call).peers),
  'sentinel|myid': (call) => call.reply.bulk(sentinelOf(call).id),
  'sentinel|ckquorum': checkQuorum,
  'sentinel|info-cache': infoCache,
  // No script can be set, so none ever waits.
  'sentinel|pending-scripts': ({ reply }) => reply.array(0),

  'sentinel|get-master-addr-by-name': (call) => {
    const sentinel = sentinelOf(call);
    const address = sentinel.masters.get(call.args[2]!)?.announced;
    if (address) call.reply.bulks([sentinel.hostOf(address), String(address.port)]);
    else call.reply.nilArray();
  },

  role: (call) => {
    call.reply.array(2);
    call.reply.bulk('sentinel');
    call.reply.bulks([...sentinelOf(call).masters.keys()]);
  },

  info: (call) => {
    const shared = Object.entries(SECTIONS).filter(([name]) => /^(Server|Clients|Stats|CPU)$/.test(name));
    // A Sentinel sends a plain string even in RESP3.
    const { protocol } = call.reply;
    call.reply.protocol = 2;
    replyWithSections(call, {
      ...Object.fromEntries(shared),
      Sentinel: () => sentinelInfo(sentinelOf(call)),
    });
    call.reply.protocol = protocol;
  },
};

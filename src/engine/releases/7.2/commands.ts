/** 7.2's command table: 7.0's, with what was added to it. */

import { arityError, cString, error, keyword, wordOf } from '../../commands/arguments';
import { defineGroup } from '../../commands/specs/define';
import { readSorted, replyWithScore } from '../../commands/zset';
import { type Bytes, bytes, detach } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import type { Handlers } from '../../server/call';
import type { Client } from '../../server/client';
import type { ClientFields } from '../parts';
import { type CommandChanges, type Revision, type Revisions, each, first } from '../revise';
import { ACL_REVISIONS } from './acl';
import { waitAof } from './wait-aof';
import { COMMAND_SPECS } from '../../commands/specs';

const libraries = new WeakMap<Client, Partial<Record<'lib-name' | 'lib-ver', Bytes>>>();

const HANDLERS: Handlers = {
  waitaof: waitAof,

  'cluster|myshardid': ({ reply, server: { cluster } }) => {
    if (!cluster) throw error('This instance has cluster support disabled');
    reply.bulk(cluster.myself.shardId!);
  },

  'client|no-touch': ({ args, client, reply }) => {
    client.noTouch = keyword(args[2]!, 'on', 'off') === 'on';
    reply.ok();
  },

  'client|setinfo': ({ args, client, reply }) => {
    const name = wordOf(args[2]!);
    if (name !== 'lib-name' && name !== 'lib-ver') throw error(`Unrecognized option '${cString(args[2]!)}'`);
    if (/[^!-~]/.test(cString(args[3]!)))
      throw error(`${cString(args[2]!)} cannot contain spaces, newlines or special characters.`);
    libraries.set(client, { ...libraries.get(client), [name]: detach(args[3]!) });
    reply.ok();
  },
};

// prettier-ignore
const ADDED = [
  ...defineGroup('generic', '@connection', [
    { name: 'waitaof', usage: 'numlocal:int numreplicas:int timeout:int',
      summary: "Wait until this connection's writes have been synced to the AOF.",
      since: '7.2.0', arity: 4, flags: 'noscript' },
  ]),
  ...defineGroup('cluster', '', [
    { name: 'cluster|myshardid',
      summary: 'Show the ID that this node shares with its master or its replicas.',
      since: '7.2.0', arity: 2, flags: 'stale' },
  ]),
  ...defineGroup('connection', '@connection', [
    { name: 'client|no-touch', usage: '(ON|OFF)',
      summary: "Keep this connection's commands from counting as uses of a key.",
      since: '7.2.0', arity: 3, flags: 'noscript loading stale' },
    { name: 'client|setinfo', usage: '(LIB-NAME name)|(LIB-VER version)',
      summary: 'Say which client library this connection uses.',
      since: '7.2.0', arity: 4, flags: 'noscript loading stale' },
  ]),
];

function rankWithScore(reverse: boolean): Revision {
  return (call, usual) => {
    const { args, name, reply, server } = call;
    if (args.length === 3) return usual(call);
    if (args.length > 4) throw arityError(name);
    keyword(args[3]!, 'withscore');
    const zset = readSorted(call);
    const rank = zset?.rank(args[2]!) ?? null;
    if (!zset || rank === null) return reply.nilArray();
    reply.array(2);
    reply.integer(reverse ? zset.length - 1 - rank : rank);
    replyWithScore(
      call,
      server.machine.untraced(() => zset.score(args[2]!)),
    );
  };
}

const REVISIONS: Revisions = {
  ...ACL_REVISIONS,
  zrank: rankWithScore(false),
  zrevrank: rankWithScore(true),
  // The index passes through a 32-bit integer.
  lset: (call, usual) => {
    const index = parseInt64(call.args[2]!);
    if (index === null) return usual(call);
    return usual({ ...call, args: call.args.with(2, bytes(String(BigInt.asIntN(32, BigInt(index))))) });
  },
  reset: first(({ client }) => (client.noTouch = false)),
};

/** A script may use these now. They do not wait there. */
const SCRIPTABLE = [...COMMAND_SPECS.values()]
  .filter(({ name, flags, group }) => name === 'wait' || (flags.includes('blocking') && group !== 'stream'))
  .map(
    ({ name, flags }) => [name, { flags: flags.filter((flag) => flag !== 'noscript').join(' ') }] as const,
  );

export const commands: CommandChanges = {
  added: ADDED,
  specs: {
    ...Object.fromEntries(SCRIPTABLE),
    ...each('command|getkeys command|getkeysandflags', { arity: -3 }),
    ...each('zrank zrevrank', { arity: -3, usage: 'key member [WITHSCORE]' }),
  },
  handlers: HANDLERS,
  revisions: REVISIONS,
};

export function clientFields(fields: ClientFields, client: Client): ClientFields {
  return { ...fields, 'lib-name': '', 'lib-ver': '', ...libraries.get(client) };
}

/** 7.2's command table: 7.0's, with what was added to it. */

import { arityError, cString, error, keyword, wordOf } from '../../commands/arguments';
import { defineGroup } from '../../commands/specs/define';
import { formatHint, parseUsage } from '../../commands/specs/usage';
import { type Command, join } from '../../commands/table';
import { readSorted, replyWithScore } from '../../commands/zset';
import { type Bytes, bytes, detach } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import type { Client } from '../../server/client';
import type { ClientFields } from '../parts';
import { type Revision, type Revisions, first, revise, takeText, withSpec, withSubcommands } from '../revise';
import { ACL_REVISIONS } from './acl';
import { lastWrites, waitAof } from './wait-aof';

const noTouch = new WeakSet<Client>();
const libraries = new WeakMap<Client, Partial<Record<'lib-name' | 'lib-ver', Bytes>>>();

const HANDLERS: Handlers = {
  waitaof: waitAof,

  'cluster|myshardid': ({ reply, server: { cluster } }) => {
    if (!cluster) throw error('This instance has cluster support disabled');
    reply.bulk(cluster.myself.shardId!);
  },

  'client|no-touch': ({ args, client, reply }) => {
    if (keyword(args[2]!, 'on', 'off') === 'on') noTouch.add(client);
    else noTouch.delete(client);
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
const [WAITAOF, MYSHARDID, ...CLIENT_SUBCOMMANDS] = [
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
].map((spec) => join(spec, HANDLERS));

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

/** `DEBUG HTSTATS` and `HTSTATS-KEY` count the chains only when asked for `FULL`. */
const debug: Revision = (call, usual) => {
  const { args, reply } = call;
  if (!/^htstats(-key)?$/.test(wordOf(args[1]!))) return usual(call);
  const mark = reply.size;
  usual({ ...call, args: args.slice(0, 3) });
  const text = takeText(reply, mark).replace(
    /(?<!:\n)^No stats/gm,
    'Hash table 0 stats (main hash table):\n$&',
  );
  const full = args.length > 3 && wordOf(args[3]!) === 'full';
  reply.verbatim(full ? text : text.replace(/^ (?!table size|number of).*\n/gm, ''));
};

const REVISIONS: Revisions = {
  ...ACL_REVISIONS,
  debug,
  zrank: rankWithScore(false),
  zrevrank: rankWithScore(true),
  // The index passes through a 32-bit integer.
  lset: (call, usual) => {
    const index = parseInt64(call.args[2]!);
    if (index === null) return usual(call);
    return usual({ ...call, args: call.args.with(2, bytes(String(BigInt.asIntN(32, BigInt(index))))) });
  },
  reset: first(({ client }) => noTouch.delete(client)),
};

/** Around every command: whether it counts as a use of its keys, and whether it is its client's latest write. */
function onBehalf(call: Call, usual: Parameters<Revision>[1]): ReturnType<Revision> {
  const { client, name, server } = call;
  if (!client.inScript) server.noTouch = noTouch.has(client) && name !== 'touch';
  const { dirty } = server.events;
  const note = (): void => {
    if (server.events.dirty !== dirty) lastWrites.set(client, server.propagation.ledger.count + 1);
  };
  const rest = usual(call);
  if (!rest) return note();
  return (function* () {
    yield* rest;
    note();
  })();
}

function newer(command: Command): Command {
  const { name, flags, group } = command.spec;
  if (name === 'client')
    return withSubcommands(command, [...command.subcommands!.values(), ...CLIENT_SUBCOMMANDS]);
  if (name === 'command') return withSubcommands(command, Array.from(command.subcommands!.values(), newer));
  if (name.startsWith('command|getkeys')) return withSpec(command, { arity: -3 });
  if (name === 'cluster') return withSubcommands(command, [...command.subcommands!.values(), MYSHARDID!]);
  if (name === 'zrank' || name === 'zrevrank') {
    const list = parseUsage('key member [WITHSCORE]');
    return withSpec(command, { arity: -3, arguments: list, syntax: formatHint(list) });
  }
  // A script may use these now. They do not wait there.
  const waits = name === 'wait' || (flags.includes('blocking') && group !== 'stream');
  return waits ? withSpec(command, { flags: flags.filter((flag) => flag !== 'noscript') }) : command;
}

export function commands(table: readonly Command[]): Command[] {
  return table
    .flatMap((command) => (command.spec.name === 'wait' ? [command, WAITAOF!] : command))
    .map((command) => revise(revise(newer(command), REVISIONS), { [command.spec.name]: onBehalf }));
}

export function clientFields(fields: ClientFields, client: Client): ClientFields {
  const flags = noTouch.has(client) ? `${String(fields.flags).replace('N', '')}T` : fields.flags;
  return { ...fields, flags, 'lib-name': '', 'lib-ver': '', ...libraries.get(client) };
}

export function reword(refusal: ReplyError, args: readonly Bytes[]): ReplyError {
  const { text } = refusal;
  if (text.startsWith('ERR Unbalanced XREAD')) {
    const name = wordOf(args[0]!);
    return new ReplyError(
      text.replace('XREAD', `'${name}'`).replace("'$'", () => (name === 'xread' ? "'$'" : "'>'")),
    );
  }
  return text.startsWith('NOAUTH HELLO')
    ? new ReplyError(text.replace('HELLO AUTH', 'HELLO <proto> AUTH'))
    : refusal;
}

/** 6.2's command table: 7.0's, less what that added. */

import { NO_SUCH_KEY, error, int64, long, refuseIf, wordOf, wrongSubcommand } from '../../commands/arguments';
import { increment } from '../../commands/counter';
import { replyWithHelp } from '../../commands/help';
import { formatHint, parseUsage } from '../../commands/specs/usage';
import { requireSubcommandGroup, strictId } from '../../commands/stream/arguments';
import { requireStream } from '../../commands/stream/groups';
import type { Command } from '../../commands/table';
import { EMPTY, bytes, foldCase } from '../../data/bytes';
import { INT64_MIN } from '../../data/integer';
import { ReplyError } from '../../protocol/error';
import type { Call } from '../../server/call';
import { type Revision, type Revisions, first, revise, withSpec, withSubcommands } from '../revise';
import { ACL_REVISIONS } from './acl';
import { chooseLists } from './older-lists';
import { describeCommands, info } from './reports';
import { evaluate, refuseShebang } from './scripts';
import { STRALGO } from './stralgo';

/** Of the commands that 7.0 gave more options. */
const ARITIES: Partial<Record<string, number>> = {
  expire: 3,
  expireat: 3,
  pexpire: 3,
  pexpireat: 3,
  xsetid: 3,
  pfdebug: -3,
  'command|getkeys': -3,
  'config|get': 3,
  'config|set': 4,
  'xgroup|setid': 5,
};

/** The same for hints, completion and help. */
const USAGES: Partial<Record<string, string>> = {
  expire: 'key seconds:int',
  expireat: 'key unix-time-seconds:time',
  pexpire: 'key milliseconds:int',
  pexpireat: 'key unix-time-milliseconds:time',
  bitcount: 'key [start:int end:int]',
  bitpos: 'key bit:int [start:int [end:int]]',
  info: '[section]',
  shutdown: '[NOSAVE|SAVE]',
  xsetid: 'key last-id',
  'config|get': 'parameter',
  'config|set': 'parameter value',
  'xgroup|create': 'key groupname (id|$) [MKSTREAM]',
  'xgroup|setid': 'key groupname (id|$)',
};

export const LATER_DEBUG = new Set([
  'quicklist-packed-threshold',
  'set-disable-deny-scripts',
  'listpack',
  'replicate',
  'quicklist',
  'replybuffer',
  'client-eviction',
]);

/** The command's own check of its arguments, which has its own words. */
function countedAs(name: string): Revision {
  return (call, usual) => {
    try {
      return usual(call);
    } catch (thrown) {
      const counted = thrown instanceof ReplyError && thrown.text.startsWith('ERR wrong number of arguments');
      throw counted ? error(`wrong number of arguments for ${name}`) : thrown;
    }
  };
}

function isGiven({ args }: Call, from: number, option: string): boolean {
  return args.slice(from).some((word) => wordOf(word) === option);
}

/** There is no `BIT` or `BYTE`, so the word for it is one too many: a fault that 7.0 finds if there are two. */
function inBytes(most: number): Revision {
  return (call, usual) => usual(call.args.length > most ? { ...call, args: [...call.args, EMPTY] } : call);
}

const popSorted: Revision = (call, usual) =>
  call.args.length === 3 && long(call.args[2]!) <= 0 ? call.reply.array(0) : usual(call);

/** `XGROUP` looks for the key and the group before it looks at the subcommand. */
function checkGroup(call: Call): void {
  const { args } = call;
  const subcommand = wordOf(args[1]!);
  if (subcommand === 'create' && args.length === 6) {
    if (wordOf(args[5]!) !== 'mkstream') throw wrongSubcommand(args);
  } else if (args.length >= 4) {
    const stream = requireStream(call);
    if (/^(setid|createconsumer|delconsumer)$/.test(subcommand)) requireSubcommandGroup(call, stream);
    if (args.length > 6) throw wrongSubcommand(args);
  }
}

/** Replicas and the AOF need the scripts too, since an `EVALSHA` may follow. */
const passedOn: Revision = function* (call, usual) {
  yield* usual(call) ?? [];
  call.server.propagation.also(call.client.db, call.args);
};

const REVISIONS: Revisions = {
  ...ACL_REVISIONS,
  set: first((call) => refuseIf(isGiven(call, 3, 'nx') && isGiven(call, 3, 'get'))),
  mset: countedAs('MSET'),
  msetnx: countedAs('MSET'),
  // The lowest integer is its own negative.
  decrby: (call, usual) => (int64(call.args[2]!) === INT64_MIN ? increment(call, INT64_MIN) : usual(call)),
  bitcount: inBytes(4),
  bitpos: inBytes(5),
  zpopmin: popSorted,
  zpopmax: popSorted,
  pfdebug: (call, usual) => {
    const { args } = call;
    if (args.length === 3) return usual(call);
    // Its faults of key and subcommand come first.
    usual({
      ...call,
      args: args.with(1, /^(getreg|decode|encoding|todense)$/i.test(args[1]!) ? bytes('encoding') : args[1]!),
    });
    throw error(`Wrong number of arguments for the '${args[1]}' subcommand`);
  },
  xadd: countedAs('XADD'),
  xgroup: first(checkGroup),
  'xgroup|delconsumer': (call, usual) => {
    usual(call);
    call.effect = call.args;
  },
  'script|flush': passedOn,
  xinfo: first(({ args, db }) => {
    if (args.length > 2 && wordOf(args[1]!) !== 'help' && !db.read(args[2]!, 'stream')) throw NO_SUCH_KEY;
  }),
  xsetid: first(({ args, db }) => {
    if (!db.edit(args[1]!, 'stream')) throw NO_SUCH_KEY;
    strictId(args[2]!);
  }),
  exec: function* (call, usual) {
    const {
      client,
      server: { propagation },
    } = call;
    yield* usual(call) ?? [];
    const [effect] = propagation.held;
    propagation.enclose(effect ? { from: 0, first: effect.db, last: client.db, exec: call.args } : null);
  },
  spop: (call, usual) => {
    const {
      client,
      server: { propagation },
    } = call;
    const from = propagation.held.length;
    usual(call);
    if (propagation.held.length > from + 1) propagation.enclose({ from, first: client.db, last: client.db });
  },
  flushdb: (call, usual) => {
    const wasEmpty = call.db.keys.size === 0;
    usual(call);
    if (wasEmpty) call.effect = undefined;
  },
  eval: evaluate,
  evalsha: evaluate,
  'client|kill': first(({ args }) => {
    if (args.length > 3 && wordOf(args[2]!) === 'id') int64(args[3]!);
  }),
  'script|load': (call, usual) => {
    refuseShebang(call.args[2]!);
    return passedOn(call, usual);
  },
  'config|get': (call, usual) => usual({ ...call, args: call.args.with(2, bytes(foldCase(call.args[2]!))) }),
  debug: (call, usual) => {
    const name = wordOf(call.args[1]!);
    if (LATER_DEBUG.has(name)) throw wrongSubcommand(call.args);
    return name === 'redscope-lists' && call.args.length === 3 ? chooseLists(call) : usual(call);
  },
  shutdown: first(({ args }) =>
    refuseIf(args.length > 2 || !/^((no)?save)?$/.test(wordOf(args[1] ?? EMPTY))),
  ),
  info: (call, usual) => {
    refuseIf(call.args.length > 2);
    return info(call, usual);
  },
  'slowlog|get': (call, usual) =>
    usual(
      call.args.length === 3 && long(call.args[2]!) < 0
        ? { ...call, args: call.args.with(2, bytes('-1')) }
        : call,
    ),
  'command|info': describeCommands,
  command: (call, usual) => (call.args.length === 1 ? describeCommands(call) : usual(call)),
};

function existed({ spec }: Command): boolean {
  return !spec.since.startsWith('7.');
}

function older(command: Command): Command {
  const { name, arity, flags } = command.spec;
  const usage = USAGES[name];
  const list = usage === undefined ? null : parseUsage(usage);
  const own = withSpec(command, {
    ...(list && { arguments: list, syntax: formatHint(list) }),
    arity: ARITIES[name] ?? arity,
    flags: flags.filter((flag) => flag !== 'no_multi' && (flag !== 'no_auth' || name !== 'reset')),
  });
  if (name === 'ping' || name === 'echo') return { ...own, needsFreshData: name === 'echo' };
  if (!command.subcommands) return own;
  const container = withSubcommands(own, [...command.subcommands.values()].filter(existed).map(older));
  const helped = revise(container, {
    [`${name}|help`]: ({ reply }) => replyWithHelp(reply, name, container.spec.subcommands!),
  });
  // Subcommands are a command's own business, so `MULTI` queues one that does not exist.
  const otherwise: Command = {
    ...own,
    subcommands: undefined,
    handler: ({ args }) => {
      throw wrongSubcommand(args);
    },
  };
  return { ...helped, otherwise };
}

export function commands(table: readonly Command[]): Command[] {
  return table
    .map((command) => (command.spec.name === 'lcs' ? STRALGO : command))
    .filter(existed)
    .map((command) => revise(older(command), REVISIONS));
}

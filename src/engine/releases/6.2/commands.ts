/** 6.2's command table: 7.0's, less what that added. */

import { NO_SUCH_KEY, error, int64, long, refuseIf, wordOf, wrongSubcommand } from '../../commands/arguments';
import { increment } from '../../commands/counter';
import { requireSubcommandGroup, strictId } from '../../commands/stream/arguments';
import { requireStream } from '../../commands/stream/groups';
import { EMPTY, bytes, foldCase } from '../../data/bytes';
import { INT64_MIN } from '../../data/integer';
import type { Call } from '../../server/call';
import { type CommandChanges, type Revision, type Revisions, each, first } from '../revise';
import { ACL_REVISIONS } from './acl';
import { chooseLists } from './older-lists';
import { describeCommands } from './reports';
import { evaluate, refuseShebang } from './scripts';
import { STRALGO, stralgo } from './stralgo';

/** Those that 7.0 gave more options or other flags. */
const SPECS: CommandChanges['specs'] = {
  expire: { arity: 3, usage: 'key seconds:int' },
  expireat: { arity: 3, usage: 'key unix-time-seconds:time' },
  pexpire: { arity: 3, usage: 'key milliseconds:int' },
  pexpireat: { arity: 3, usage: 'key unix-time-milliseconds:time' },
  bitcount: { usage: 'key [start:int end:int]' },
  bitpos: { usage: 'key bit:int [start:int [end:int]]' },
  info: { usage: '[section]' },
  shutdown: { usage: '[NOSAVE|SAVE]', flags: 'admin noscript loading stale allow_busy' },
  xsetid: { arity: 3, usage: 'key last-id' },
  pfdebug: { arity: -3 },
  ...each('save sync psync', { flags: 'admin noscript no_async_loading' }),
  reset: { flags: 'noscript loading stale fast allow_busy' },
  ping: { flags: 'stale fast' },
  echo: { flags: 'loading fast' },
  'command|getkeys': { arity: -3 },
  'config|get': { arity: 3, usage: 'parameter' },
  'config|set': { arity: 4, usage: 'parameter value' },
  'xgroup|create': { usage: 'key groupname (id|$) [MKSTREAM]' },
  'xgroup|setid': { arity: 5, usage: 'key groupname (id|$)' },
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
  info: first(({ args }) => refuseIf(args.length > 2)),
  'slowlog|get': (call, usual) =>
    usual(
      call.args.length === 3 && long(call.args[2]!) < 0
        ? { ...call, args: call.args.with(2, bytes('-1')) }
        : call,
    ),
  'command|info': describeCommands,
  command: (call, usual) => (call.args.length === 1 ? describeCommands(call) : usual(call)),
};

export const commands: CommandChanges = {
  removed: ({ since }) => since.startsWith('7.'),
  added: STRALGO,
  specs: SPECS,
  handlers: { stralgo },
  revisions: REVISIONS,
  // Subcommands are a command's own business, so `MULTI` queues one that does not exist.
  otherwise: ({ args }) => {
    throw wrongSubcommand(args);
  },
};

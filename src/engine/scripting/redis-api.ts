/** The `redis` table. */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, toArray } from '../data/bytes';
import { replyDouble } from '../releases/doubles';
import type { Server } from '../server/server';
import type { LibraryFunction } from './lua/lua';
import { LUA_COST } from './lua/meter';
import { RAISED } from './lua/stack';
import type { Thread } from './lua/thread';
import { errorTable, pushReply } from './replies';
import type { Run } from './run';
import type { Api } from './sandbox';
import { fault } from '../protocol/errors';
import { redisVersionOf } from '../machine/profile';

const SHA1_NANOS_PER_BYTE = 10;
const LOG_WORD = 1024;

export function sha1Hex(text: Bytes): string {
  return bytesToHex(sha1(toArray(text)));
}

/** To be thrown. Unlike Lua's own errors, Redis's are tables. */
export function apiError(thread: Thread, message: string): symbol {
  return thread.raise(errorTable(message));
}

/** The arguments as a command, or what is wrong with them. */
function commandOf({ machine }: Server, thread: Thread): Bytes[] | string {
  const args: Bytes[] = [];
  const say = (name: 'argumentTypeInScript' | 'noArgumentsInScript'): string =>
    fault(name).in(machine.profile.parts.errors).slice('ERR '.length);
  let size = 0;
  for (let index = 1, { top } = thread; index <= top; index++) {
    if (!thread.isText(index)) return say('argumentTypeInScript');
    // Lua would print only 14 digits of a number.
    const word =
      thread.type(index) === 'number' ? replyDouble(machine, thread.number(index)) : thread.string(index);
    thread.meter.charge(LUA_COST.value + word.length * LUA_COST.byte);
    thread.meter.requireRoom((size += word.length));
    args.push(word);
  }
  return args.length > 0 ? args : say('noArgumentsInScript');
}

function replyMaker(make: (text: string) => Record<string, string>): LibraryFunction {
  return (thread) => {
    const valid = thread.top === 1 && thread.type(1) === 'string';
    return thread.results(valid ? make(thread.string(1)) : errorTable('wrong number or type of arguments'));
  };
}

/** What a library can use while it is loading, too. */
export function basicApi({ machine }: Server): Api {
  const release = redisVersionOf(machine.profile);
  const number = release.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
  return {
    alias: machine.profile.traits.product === 'Valkey' ? 'server' : undefined,
    constants: {
      LOG_DEBUG: 0,
      LOG_VERBOSE: 1,
      LOG_NOTICE: 2,
      LOG_WARNING: 3,
      REDIS_VERSION: release,
      REDIS_VERSION_NUM: number,
    },
    functions: {
      log(thread) {
        if (thread.top < 2) throw apiError(thread, 'redis.log() requires two arguments or more.');
        if (!thread.isNumeric(1)) throw apiError(thread, 'First argument must be a number (log level).');
        const level = thread.checkInteger(1);
        if (level < 0 || level > 3) throw apiError(thread, 'Invalid debug level.');
        const words: string[] = [];
        for (let index = 2; index <= thread.top; index++)
          if (thread.isText(index)) words.push(thread.string(index).slice(0, LOG_WORD));
        if (level === 2) machine.notice(words.join(' '));
        else if (level === 3) machine.warn(words.join(' '));
        return 0;
      },
    },
  };
}

export function scriptApi(server: Server, current: () => Run | null): Api {
  function runOf(thread: Thread, name: string): Run {
    const run = current();
    if (!run) throw apiError(thread, `redis.${name} can only be called inside a script invocation`);
    return run;
  }

  const caller = (raises: boolean): LibraryFunction =>
    function* (thread) {
      const run = runOf(thread, 'call/pcall');
      const args = commandOf(server, thread);
      let failed = true;
      thread.top = 0;
      if (typeof args === 'string') thread.push(errorTable(args));
      else {
        run.narrator.calling(thread, args);
        const reply = yield* run.command(args);
        failed = reply.type === 'error';
        pushReply(thread, reply, run.client.reply.protocol);
        run.narrator.replied(thread, failed);
      }
      if (failed && raises) throw RAISED;
      return 1;
    };

  const { alias, constants, functions } = basicApi(server);
  return {
    alias,
    constants: { ...constants, REPL_NONE: 0, REPL_AOF: 1, REPL_SLAVE: 2, REPL_REPLICA: 2, REPL_ALL: 3 },
    functions: {
      ...functions,
      call: caller(true),
      pcall: caller(false),
      status_reply: replyMaker((ok) => ({ ok })),
      error_reply: replyMaker((text) => errorTable(text.startsWith('-') ? text : `-${text}`)),
      sha1hex(thread) {
        if (thread.top !== 1) throw apiError(thread, 'wrong number of arguments');
        const text = thread.string(1);
        thread.meter.spend((text.length + 200) * SHA1_NANOS_PER_BYTE);
        return thread.results(sha1Hex(text));
      },
      setresp(thread) {
        const { reply } = runOf(thread, 'setresp').client;
        if (thread.top !== 1) throw apiError(thread, 'redis.setresp() requires one argument.');
        const protocol = Math.trunc(thread.number(1));
        if (protocol !== 2 && protocol !== 3) throw apiError(thread, 'RESP version must be 2 or 3.');
        reply.protocol = protocol;
        return 0;
      },
      set_repl(thread) {
        runOf(thread, 'set_repl');
        if (thread.top !== 1) throw apiError(thread, 'redis.set_repl() requires two arguments.');
        if (thread.number(1) & ~3)
          throw apiError(
            thread,
            'Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.',
          );
        server.propagation.targets = thread.number(1) & 3;
        return 0;
      },
      acl_check_cmd(thread) {
        const { client } = runOf(thread, 'acl_check_cmd');
        const args = commandOf(server, thread);
        if (typeof args === 'string') throw apiError(thread, args);
        const command = server.dispatcher.lookup(args);
        if (!command) throw apiError(thread, 'Invalid command passed to redis.acl_check_cmd()');
        return thread.results(server.acl?.allows(client, command.spec, args) ?? true);
      },
    },
  };
}

/**
 * Scripts before 7.0. Errors are plain text. With `lua-replicate-commands no` the script itself is passed on, in
 * place of its effects, and must then do the same wherever it runs.
 */

import { error } from '../../commands/arguments';
import { foldCase } from '../../data/bytes';
import { TO_ALL } from '../../persistence/propagation';
import { READ_ONLY } from '../../replication/replication';
import type { LibraryFunction } from '../../scripting/lua/lua';
import type { Pausing } from '../../scripting/lua/meter';
import type { Thread } from '../../scripting/lua/thread';
import type { Run } from '../../scripting/run';
import type { Api } from '../../scripting/sandbox';
import type { Server } from '../../server/server';
import type { Revision } from '../revise';
import { WORDINGS } from '../../protocol/errors';
import { OBEYED } from './settings';

/** Another server would answer these in another way. */
const RANDOM = new Set(
  (
    'client cluster command dump hgetall hrandfield hscan info lastsave memory migrate object pttl pubsub randomkey ' +
    'scan slowlog spop srandmember sscan time ttl xack xadd xautoclaim xclaim xinfo xpending xtrim zrandmember zscan'
  ).split(' '),
);

/** And these in another order, so their replies are sorted. */
const UNORDERED = new Set(['hkeys', 'hvals', 'keys', 'sdiff', 'sinter', 'smembers', 'sunion']);

const AFTER_RANDOM =
  'Write commands not allowed after non deterministic commands. Call redis.replicate_commands() at the start of ' +
  'your script in order to switch to single commands replication mode.';

/** What the script's own `redis.call` refuses, by 7.0's words for it. */
const REFUSALS = new Map([
  [READ_ONLY.text, `-${READ_ONLY.text}`],
  [WORDINGS.unknownInScript(), 'Unknown Redis command called from Lua script'],
  [WORDINGS.arityInScript(), 'Wrong number of args calling Redis command From Lua script'],
  [WORDINGS.deniedInScript(), 'This Redis command is not allowed from scripts'],
  [WORDINGS.argumentTypeInScript(), 'Lua redis() command arguments must be strings or integers'],
  [WORDINGS.noArgumentsInScript(), 'Please specify at least one argument for redis.call()'],
]);

/** Of the script that is running. */
interface Conduct {
  /** It is to be passed on as it is. */
  whole: boolean;
  usedChance: boolean;
  /** Its text, once it has written. */
  written: string | null;
  /** Where its effects' `MULTI` goes: before its first write command, even if that changed nothing. */
  opened: number | null;
}

const conducts = new WeakMap<Server, Conduct>();

/** There were no shebangs, so Lua sees the `#`. */
export function refuseShebang(source: string): void {
  if (source.startsWith('#!'))
    throw error("Error compiling script (new function): user_script:1: unexpected symbol near '#'");
}

export const evaluate: Revision = function* (call, usual) {
  const { args, client, server } = call;
  if (call.name === 'eval') refuseShebang(args[1]!);
  const conduct: Conduct = {
    whole: !server.config.read(OBEYED, 'lua-replicate-commands'),
    usedChance: false,
    written: null,
    opened: null,
  };
  conducts.set(server, conduct);
  try {
    yield* usual(call) ?? [];
  } finally {
    const { opened: from } = conduct;
    server.propagation.enclose(from === null ? null : { from, first: client.db, last: client.db });
    if (conduct.whole && conduct.written !== null)
      server.propagation.also(client.db, [
        call.name === 'eval' ? args[0]! : 'EVAL',
        conduct.written,
        ...args.slice(2),
      ]);
  }
};

function refusal(thread: Thread, text: string): string {
  const place = thread.place();
  return place ? `${place.source}: ${place.line}: ${text}` : `=[C]: -1: ${text}`;
}

function replyMaker(field: 'err' | 'ok'): LibraryFunction {
  return (thread) => {
    const valid = thread.top === 1 && thread.type(1) === 'string';
    return thread.results(
      valid ? { [field]: thread.string(1) } : { err: refusal(thread, 'wrong number or type of arguments') },
    );
  };
}

function sortArray(thread: Thread): void {
  const texts = Array.from({ length: thread.length(-1) }, (_, at) => {
    thread.item(-1, at + 1);
    const text = thread.string(-1);
    thread.pop();
    return text;
  });
  thread.pop();
  thread.push(texts.sort());
}

export function scriptApi({ constants, functions }: Api, server: Server, current: () => Run | null): Api {
  const { dispatcher, events, propagation, stats } = server;
  const conduct = (): Conduct => conducts.get(server)!;

  /** Leaves the reply on the stack, and returns its text if it is an error. */
  function* attempt(thread: Thread): Pausing<string | null> {
    const { whole, usedChance } = conduct();
    const name = thread.isText(1) ? foldCase(thread.string(1)) : '';
    const writes = thread.isText(1) && dispatcher.lookup([thread.string(1)])?.writes;
    if (whole && usedChance && writes) return refusal(thread, AFTER_RANDOM);
    if (RANDOM.has(name)) conduct().usedChance = true;
    if (whole) propagation.targets = 0;
    const [{ dirty }, { length: held }, { commands }] = [events, propagation.held, stats.count];
    yield* functions.pcall!(thread) as Pausing<number>;
    if (writes && propagation.targets !== 0 && stats.count.commands > commands) conduct().opened ??= held;
    if (whole) propagation.targets = TO_ALL;
    if (events.dirty !== dirty) conduct().written = current()!.script.source;
    if (thread.type(-1) !== 'table') return null;
    const text = thread.field(-1, 'err') === 'string' ? thread.string(-1) : null;
    thread.pop();
    if (text?.startsWith('ERR The user executing the script'))
      return refusal(thread, text.slice('ERR '.length));
    if (text !== null) return REFUSALS.has(text) ? refusal(thread, REFUSALS.get(text)!) : text;
    if (whole && UNORDERED.has(name) && thread.length(-1) > 0) sortArray(thread);
    return null;
  }

  const caller = (raises: boolean): LibraryFunction =>
    function* (thread) {
      const failure = yield* attempt(thread);
      if (failure === null) return 1;
      if (raises) throw thread.raise(failure);
      return thread.results({ err: failure });
    };

  const { acl_check_cmd: _, ...older } = functions;
  return {
    constants: Object.fromEntries(
      Object.entries(constants).filter(([name]) => !name.startsWith('REDIS_VERSION')),
    ),
    functions: {
      ...older,
      call: caller(true),
      pcall: caller(false),
      error_reply: replyMaker('err'),
      status_reply: replyMaker('ok'),
      replicate_commands: (thread) => {
        const inTime = conduct().written === null;
        if (inTime) conduct().whole = false;
        return thread.results(inTime);
      },
      set_repl: (thread) => {
        if (!conduct().whole) return functions.set_repl!(thread);
        throw thread.raise(
          'You can set the replication behavior only after turning on single commands replication with ' +
            'redis.replicate_commands().',
        );
      },
    },
  };
}

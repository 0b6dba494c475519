import { foldCase } from '../../data/bytes';
import { error } from '../arguments';
import { isFlushMode, keysAndArguments, type ScriptingHandler, type ScriptingHandlers } from './arguments';
import { fault } from '../../protocol/errors';

const NO_SCRIPT = fault('noScript');
const SHA1_LENGTH = 40;

const evaluate: ScriptingHandler = (call, scripting) => {
  const { args, client, server } = call;
  server.monitors.feed(client, args);
  const inputs = keysAndArguments(args);
  return scripting.run(call, scripting.openCache().pass(args[1]!, server), ...inputs);
};

const evaluateCached: ScriptingHandler = (call, scripting) => {
  const { args, client, server } = call;
  server.monitors.feed(client, args);
  if (args[1]!.length !== SHA1_LENGTH) throw NO_SCRIPT;
  const inputs = keysAndArguments(args);
  const script = scripting.cache?.scripts.get(foldCase(args[1]!));
  if (!script) throw NO_SCRIPT;
  return scripting.run(call, scripting.cache!.used(script), ...inputs);
};

export const evalCommands: ScriptingHandlers = {
  eval: evaluate,
  eval_ro: evaluate,
  evalsha: evaluateCached,
  evalsha_ro: evaluateCached,
  'script|load': ({ args, reply }, scripting) => reply.bulk(scripting.openCache().keep(args[2]!).name),
  'script|exists': ({ args, reply }, { cache }) => {
    reply.array(args.length - 2);
    for (const sha of args.slice(2)) reply.integer(cache?.scripts.has(foldCase(sha)) ? 1 : 0);
  },
  'script|flush': ({ args, reply }, scripting) => {
    if (!isFlushMode(args.slice(2))) throw error('SCRIPT FLUSH only support SYNC|ASYNC option');
    scripting.cache?.memory.free();
    scripting.cache = null;
    reply.ok();
  },
  'script|kill': ({ reply }, scripting) => {
    scripting.kill('script');
    reply.ok();
  },
};

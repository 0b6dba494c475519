import { type Bytes, foldCase } from '../../data/bytes';
import { matchGlob } from '../../data/glob';
import type { ReplyError } from '../../protocol/error';
import { FLAGS } from '../../scripting/flags';
import { dumpLibraries, readLibraries } from '../../scripting/function-dump';
import { error } from '../arguments';
import { isFlushMode, keysAndArguments, type ScriptingHandler, type ScriptingHandlers } from './arguments';
import { fault } from '../../protocol/errors';

function syntaxError(subcommand: Bytes): ReplyError {
  return fault('wrongSubcommand', 'FUNCTION', subcommand);
}

const callFunction: ScriptingHandler = (call, scripting) => {
  const { args, client, server } = call;
  server.monitors.feed(client, args);
  const found = scripting.libraries?.functions.get(foldCase(args[1]!));
  if (!found) throw error('Function not found');
  return scripting.run(call, found, ...keysAndArguments(args, 'Bad number of keys provided'));
};

const load: ScriptingHandler = function* ({ args, reply, server }, scripting) {
  const options = args.slice(2, -1);
  const unknown = options.find((option) => foldCase(option) !== 'replace');
  if (unknown !== undefined) throw error(`Unknown option given: ${unknown}`);
  const policy = options.length > 0 ? 'replace' : 'append';
  const [name] = yield* scripting
    .openLibraries()
    .load(args.slice(-1), policy, (name) => `Library '${name}' already exists`);
  server.events.dirty++;
  reply.bulk(name!);
};

const restore: ScriptingHandler = function* ({ args, reply, server }, scripting) {
  if (args.length > 4) throw syntaxError(args[1]!);
  const policy = args[3] === undefined ? 'append' : foldCase(args[3]);
  if (policy !== 'append' && policy !== 'replace' && policy !== 'flush')
    throw error('Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.');
  const sources = readLibraries(args[2]!, server.machine);
  yield* scripting.openLibraries().load(sources, policy, (name) => `Library ${name} already exists`);
  server.events.dirty++;
  reply.ok();
};

const list: ScriptingHandler = ({ args, reply }, scripting) => {
  let withCode = false;
  let pattern: Bytes | undefined;
  for (let i = 2; i < args.length; i++) {
    const option = foldCase(args[i]!);
    if (option === 'withcode' && !withCode) withCode = true;
    else if (option === 'libraryname' && pattern === undefined) {
      pattern = args[++i];
      if (pattern === undefined) throw error('library name argument was not given');
    } else throw error(`Unknown argument ${args[i]}`);
  }
  const all = [...(scripting.libraries?.libraries.values() ?? [])];
  const shown = all.filter(({ name }) => pattern === undefined || matchGlob(pattern, name, true));
  const words = (...texts: (string | null)[]): void => texts.forEach((text) => reply.bulkOrNil(text));
  reply.array(shown.length);
  for (const library of shown) {
    reply.map(withCode ? 4 : 3);
    words('library_name', library.name, 'engine', 'LUA', 'functions');
    reply.array(library.functions.size);
    for (const { name, description, flags } of library.functions.values()) {
      reply.map(3);
      words('name', name, 'description', description, 'flags');
      reply.set(flags.length);
      for (const flag of FLAGS) if (flags.includes(flag)) reply.status(flag);
    }
    if (withCode) words('library_code', library.source);
  }
};

const stats: ScriptingHandler = ({ reply }, { running, libraries }) => {
  if (running?.script.kind === 'script') throw running.busyError;
  reply.map(2);
  reply.bulk('running_script');
  if (running) {
    reply.map(3);
    for (const text of ['name', running.script.name, 'command']) reply.bulk(text);
    reply.bulks(running.call.args);
    reply.bulk('duration_ms');
    reply.integer(running.elapsedMs);
  } else reply.nil();
  reply.bulk('engines');
  reply.map(1);
  reply.bulk('LUA');
  reply.map(2);
  reply.bulk('libraries_count');
  reply.integer(libraries?.libraries.size ?? 0);
  reply.bulk('functions_count');
  reply.integer(libraries?.functions.size ?? 0);
};

export const functionCommands: ScriptingHandlers = {
  fcall: callFunction,
  fcall_ro: callFunction,
  'function|load': load,
  'function|restore': restore,
  'function|dump': ({ reply, server }, { libraries }) =>
    reply.bulk(dumpLibraries(libraries?.sources ?? [], server.config.values.rdbcompression, server.machine)),
  'function|list': list,
  'function|stats': stats,
  'function|delete': ({ args, reply, server }, { libraries }) => {
    const library = libraries?.libraries.get(args[2]!);
    if (!library) throw error('Library not found');
    libraries!.delete(library);
    server.events.dirty++;
    reply.ok();
  },
  'function|flush': ({ args, reply, server }, scripting) => {
    if (args.length > 3) throw syntaxError(args[1]!);
    if (!isFlushMode(args.slice(2))) throw error('FUNCTION FLUSH only supports SYNC|ASYNC option');
    scripting.libraries?.memory.free();
    scripting.libraries = null;
    server.events.dirty++;
    reply.ok();
  },
  'function|kill': ({ reply }, scripting) => {
    scripting.kill('function');
    reply.ok();
  },
};

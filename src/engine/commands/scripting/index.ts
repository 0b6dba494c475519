/** Scripting's commands. Their code and Lua itself are fetched when the first of them is run. */
import { type Bytes, foldCase } from '../../data/bytes';
import { type Flag, shebangFlags } from '../../scripting/flags';
import type { Script } from '../../scripting/run';
import type { Scripting } from '../../scripting/scripting';
import type { Call, Handlers, Suspension } from '../../server/call';
import type { Server } from '../../server/server';
import { error } from '../arguments';
import { SCRIPTING } from '../specs/groups/scripting';
import type { Command } from '../table';

type Loaded = typeof import('./handlers');

const NOT_LOADED = 'Lua could not be loaded. Check the connection and try again';

let loaded: Loaded | undefined;
const states = new WeakMap<Server, Scripting>();

/** For a server that will never run again: its interpreter's memory may serve another. */
export function recycleLua(server: Server): void {
  states.get(server)?.cache?.sandbox.lua.wasm.recycle();
  states.delete(server);
}

async function load(): Promise<void> {
  if (loaded) return;
  try {
    const module = await import('./handlers');
    await module.compileLua();
    loaded = module;
  } catch (cause) {
    throw new Error(NOT_LOADED, { cause });
  }
}

function* handle(call: Call): Suspension {
  const { server } = call;
  if (!states.has(server)) {
    // Every server waits once, even if Lua is here already, so that a replay takes the same course.
    yield { micros: 0, progress: null, until: load() };
    if (!loaded) throw error(NOT_LOADED);
    states.set(server, new loaded.Scripting(server));
  }
  yield* loaded!.HANDLERS[call.name]!(call, states.get(server)!) ?? [];
}

function declaredFlags(server: Server, name: string, script: Bytes): readonly Flag[] | null | undefined {
  const { cache, libraries } = states.get(server) ?? {};
  if (name.startsWith('evalsha')) return cache?.scripts.get(foldCase(script))?.flags;
  if (name.startsWith('eval')) return shebangFlags(script);
  return name.startsWith('fcall') ? libraries?.functions.get(foldCase(script))?.flags : null;
}

/** `getCommandFlags`: a script that declares flags is admitted, queued and paused as those say. */
export function asDeclared(server: Server, command: Command, args: readonly Bytes[]): Command {
  const { group, name } = command.spec;
  const flags = group === 'scripting' && args.length > 2 && declaredFlags(server, name, args[1]!);
  if (!flags) return command;
  const writes = !flags.includes('no-writes');
  return {
    ...command,
    writes,
    mayWrite: writes,
    needsFreshData: !flags.includes('allow-stale'),
    growsMemory: writes && !flags.includes('allow-oom'),
    touchesData: writes || command.spec.flags.includes('readonly'),
  };
}

export function cachedScript(server: Server, sha: Bytes): Script | undefined {
  return states.get(server)?.cache?.scripts.get(foldCase(sha));
}

export function librarySources(server: Server): Bytes[] {
  return states.get(server)?.libraries?.sources ?? [];
}

/** For `INFO memory`. */
export function scriptingCounts(
  server: Server,
): Record<
  'scripts' | 'functions' | 'libraries' | 'scriptBytes' | 'functionBytes' | 'scriptCache' | 'functionCache',
  number
> {
  const { cache, libraries } = states.get(server) ?? {};
  return {
    scripts: cache?.scripts.size ?? 0,
    functions: libraries?.functions.size ?? 0,
    libraries: libraries?.libraries.size ?? 0,
    scriptCache: cache?.memory.bytes ?? 0,
    functionCache: libraries?.memory.bytes ?? 0,
    scriptBytes: cache?.sandbox.lua.meter.memory ?? 0,
    functionBytes: libraries?.sandbox.lua.meter.memory ?? 0,
  };
}

/** The command table answers `HELP`, and says that Redis's debugger is not modelled. */
const NOT_HERE = new Set(['script|help', 'script|debug', 'function|help']);

export const scriptingCommands: Handlers = Object.fromEntries(
  SCRIPTING.flatMap((spec) => (spec.subcommands ? [...spec.subcommands.values()] : spec))
    .filter(({ name }) => !NOT_HERE.has(name))
    .map(({ name }) => [name, handle]),
);

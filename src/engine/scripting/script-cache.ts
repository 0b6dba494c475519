/** The scripts of `EVAL` and `SCRIPT LOAD` (`eval.c`), which share one interpreter. */
import { error } from '../commands/arguments';
import { type Bytes, detach } from '../data/bytes';
import type { Machine } from '../machine/machine';
import { CacheMemory } from './cache-memory';
import { parseScript } from './flags';
import type { Rand48 } from './libraries/random';
import type { Library } from './lua/lua';
import { untilNul } from './lua/stack';
import { sha1Hex } from './redis-api';
import { trimLines } from './replies';
import type { Script } from './run';
import { type Api, Sandbox } from './sandbox';
import type { Server } from '../server/server';

/** What functions lack. The first two do this much unless Redis's debugger is on. */
const EVAL_ONLY: Library = {
  breakpoint: (thread) => thread.results(false),
  debug: () => 0,
  replicate_commands: (thread) => thread.results(true),
};

export class ScriptCache {
  /** By SHA-1, in lower case. */
  readonly scripts = new Map<string, Script>();
  /** Those that came by `EVAL` and may be dropped, the longest unused first. */
  private readonly passing = new Set<Script>();
  readonly sandbox: Sandbox;
  readonly memory: CacheMemory;

  constructor(machine: Machine, random: Rand48, api: Api) {
    this.memory = new CacheMemory(machine);
    this.sandbox = new Sandbox(machine.cpu, random, {
      ...api,
      functions: { ...EVAL_ONLY, ...api.functions },
    });
  }

  /** `SCRIPT LOAD`: the script stays until the cache is flushed. */
  keep(source: Bytes): Script {
    const script = this.load(source);
    this.passing.delete(script);
    return script;
  }

  /** `EVAL`: a new script may push out another. */
  pass(source: Bytes, { machine, stats }: Server): Script {
    const { size } = this.scripts;
    const script = this.load(source);
    if (this.scripts.size > size) this.passing.add(script);
    if (this.passing.size > (machine.profile.traits.keptScripts ?? Infinity)) {
      this.drop(this.passing.values().next().value!);
      stats.count.evictedScripts++;
    }
    return this.used(script);
  }

  used(script: Script): Script {
    if (this.passing.delete(script)) this.passing.add(script);
    return script;
  }

  private drop(script: Script): void {
    const { lua } = this.sandbox;
    this.passing.delete(script);
    this.scripts.delete(script.name);
    this.memory.delete(script);
    lua.main.release(script.reference);
    lua.meter.memory -= script.source.length;
  }

  private load(source: Bytes): Script {
    const name = sha1Hex(source);
    const known = this.scripts.get(name);
    if (known) return known;
    const { lua } = this.sandbox;
    const { flags, code } = parseScript(source);
    if (!lua.compile(code, '@user_script'))
      throw error(trimLines(`Error compiling script (new function): ${untilNul(lua.main.string(-1))}`));
    const script: Script = {
      kind: 'script',
      name,
      source: detach(source),
      flags,
      reference: lua.main.retain(),
    };
    lua.meter.memory += source.length;
    this.scripts.set(name, script);
    this.memory.addScript(script);
    return script;
  }
}

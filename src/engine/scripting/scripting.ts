/** One server's scripting. Each of its two interpreters is made when it is first needed. */
import type { Bytes } from '../data/bytes';
import { TO_ALL } from '../persistence/propagation';
import { ReplyError } from '../protocol/error';
import type { Call, Suspension } from '../server/call';
import type { Server } from '../server/server';
import { FunctionLibraries } from './function-libraries';
import { Rand48 } from './libraries/random';
import { REGISTRY } from './lua/stack';
import { basicApi, scriptApi } from './redis-api';
import { Run, type Script, type ScriptKind } from './run';
import type { Api } from './sandbox';
import { ScriptCache } from './script-cache';

export class Scripting {
  running: Run | null = null;
  /** To flush either is to free its memory and set it to null. */
  cache: ScriptCache | null = null;
  libraries: FunctionLibraries | null = null;
  private readonly random = new Rand48();
  private readonly api: Api;

  constructor(private readonly server: Server) {
    const current = (): Run | null => this.running;
    const api = scriptApi(server, current);
    this.api = server.machine.profile.parts.scriptApi?.(api, server, current) ?? api;
  }

  openCache(): ScriptCache {
    return (this.cache ??= new ScriptCache(this.server.machine, this.random, this.api));
  }

  openLibraries(): FunctionLibraries {
    const { server, random, api } = this;
    return (this.libraries ??= new FunctionLibraries(server.machine, random, api, basicApi(server)));
  }

  *run(call: Call, script: Script, keys: readonly Bytes[], args: readonly Bytes[]): Suspension {
    const { sandbox } = script.kind === 'script' ? this.openCache() : this.openLibraries();
    const { lua } = sandbox;
    const run = new Run(call, script, lua);
    lua.reset();
    if (script.kind === 'script') {
      sandbox.setGlobal('KEYS', keys);
      sandbox.setGlobal('ARGV', args);
    }
    lua.main.item(REGISTRY, script.reference);
    if (script.kind === 'function') lua.main.results(keys, args);
    this.running = run;
    this.server.scriptSince = this.server.machine.cpu.now;
    try {
      yield* run.execute(keys, args);
    } finally {
      this.running = this.server.scriptSince = null;
      this.server.propagation.targets = TO_ALL;
    }
  }

  kill(kind: ScriptKind): void {
    if (!this.running) throw new ReplyError('NOTBUSY No scripts in execution right now.');
    this.running.kill(kind);
  }
}

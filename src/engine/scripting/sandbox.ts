/** An interpreter with the globals that Redis gives a script, none of which it can change. */
import type { Cpu } from '../machine/cpu';
import { BIT } from './libraries/bit';
import { pushCjson } from './libraries/cjson';
import { CMSGPACK } from './libraries/cmsgpack';
import { controlFunctions, coroutineFunctions } from './libraries/control';
import { wideBaseFunctions, wideStringFunctions } from './libraries/integers';
import { type Rand48, randomFunctions } from './libraries/random';
import { ReadOnlyTables } from './libraries/read-only';
import { stringFunctions } from './libraries/strings';
import { STRUCT } from './libraries/struct';
import { tableFunctions } from './libraries/tables';
import { type Library, Lua } from './lua/lua';
import { LUA_COST } from './lua/meter';
import { GLOBALS, type Plain, REGISTRY } from './lua/stack';

/** A table of functions and constants. */
export interface Api {
  functions: Library;
  constants: Record<string, Plain>;
  /** A second name for the table. */
  alias?: string;
}

export class Sandbox {
  readonly lua = new Lua();
  private readonly readOnly = new ReadOnlyTables(this.lua);
  /** The real table of globals. */
  private readonly globals: number;

  constructor(cpu: Cpu, random: Rand48, redis: Api) {
    const { lua, readOnly } = this;
    const { main } = lua;
    const { api } = lua.wasm;
    for (const open of [api.luaopen_base, api.luaopen_table, api.luaopen_string, api.luaopen_math]) {
      // They expect to be called by Lua, which gives them an environment.
      const pointer = api.__indirect_function_table.grow(1);
      api.__indirect_function_table.set(pointer, open);
      api.lua_pushcclosure(main.state, pointer, 0);
      api.lua_call(main.state, 0, 0);
    }
    main.copy(GLOBALS);
    this.adaptBase();
    this.adapt('coroutine', () => coroutineFunctions(lua));
    this.adapt('table', () => tableFunctions(lua, readOnly));
    this.adapt('string', () => ({ ...stringFunctions(lua), ...wideStringFunctions(lua) }));
    this.adapt('math', () => randomFunctions(random));
    this.add('bit', { functions: BIT, constants: {} });
    this.add('struct', { functions: STRUCT, constants: {} });
    this.add('cmsgpack', {
      functions: CMSGPACK,
      constants: { _NAME: 'cmsgpack', _VERSION: 'lua-cmsgpack 0.4.0' },
    });
    this.add('redis', redis);
    if (redis.alias) this.add(redis.alias, redis);
    pushCjson(lua);
    readOnly.protect();
    main.setField(-2, 'cjson');

    // `getmetatable('').__index` must not lead to the real `string`.
    main.push('');
    api.lua_getmetatable(main.state, -1);
    main.field(GLOBALS, 'string');
    main.setField(-2, '__index');
    main.pop(2);

    readOnly.makeStrict();
    main.copy(-1);
    this.globals = main.retain();
    readOnly.protect();
    main.copy(-1);
    main.setField(GLOBALS, '_G');
    main.replace(GLOBALS);
    lua.meter.attach(cpu);
  }

  setGlobal(name: string, value: Plain): void {
    const { main } = this.lua;
    main.item(REGISTRY, this.globals);
    main.setField(-1, name, value);
    main.pop();
  }

  /** Makes a set of globals that has nothing but this `redis` table, for `useGlobals`. */
  bareGlobals({ functions, constants, alias }: Api): number {
    const { main } = this.lua;
    main.push({});
    main.push(constants);
    this.lua.register(functions);
    this.readOnly.makeStrict();
    this.readOnly.protect();
    if (alias) {
      main.copy(-1);
      main.setField(-3, alias);
    }
    main.setField(-2, 'redis');
    this.readOnly.makeStrict();
    return main.retain();
  }

  /** Changes what all code finds among the globals, or changes it back. */
  useGlobals(reference = this.globals): void {
    const { main, wasm } = this.lua;
    wasm.api.lua_getmetatable(main.state, GLOBALS);
    main.item(REGISTRY, reference);
    main.setField(-2, '__index');
    main.pop();
  }

  private adaptBase(): void {
    const { lua, readOnly } = this;
    const { main, wasm } = lua;
    // `newproxy` would allow finalizers, in which Lua turns hooks off: nothing could stop an endless one.
    for (const name of ['print', 'dofile', 'loadfile', 'newproxy']) main.setField(-1, name, null);
    const collect = lua.original('collectgarbage');
    const tostring = lua.original('tostring');
    lua.register({
      ...controlFunctions(lua),
      ...wideBaseFunctions(lua),
      ...readOnly.readers('next', 'rawget', 'getmetatable'),
      ...readOnly.writers('rawset', 'setmetatable'),
      // glibc prints a null pointer so, and WebAssembly's C library does not.
      tostring: (thread) => (thread.isNull(1) ? thread.results('userdata: (nil)') : tostring(thread)),
      collectgarbage(thread) {
        if (thread.string(1) !== 'count') thread.meter.spend(thread.meter.memory * LUA_COST.byte);
        return collect(thread);
      },
    });

    // `pairs` keeps `next` in an upvalue.
    main.field(-1, 'pairs');
    main.field(-2, 'next');
    wasm.api.lua_setupvalue(main.state, -2, 1);
    main.pop();
  }

  /** Replaces some functions of a standard library, which is on top of the stack while they are made. */
  private adapt(name: string, replacements: () => Library): void {
    const { main } = this.lua;
    main.field(-1, name);
    this.lua.register(replacements());
    this.readOnly.protect();
    main.setField(-2, name);
  }

  private add(name: string, { functions, constants }: Api): void {
    this.lua.main.setField(-1, name, constants);
    this.adapt(name, () => functions);
  }
}

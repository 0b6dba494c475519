/**
 * Lua 5.1 compiled to WebAssembly, linked without Emscripten's runtime. It is given memory and `longjmp`,
 * and nothing else: files, clocks and the environment do not exist for it.
 */
import { readLuaBinary } from '#lua-binary';
import { type Bytes, bytes, copyInto, fromArray } from '../../data/bytes';

// Every host has this, but the engine compiles with neither the DOM's types nor Node's.
declare const WebAssembly: {
  compile(binary: Uint8Array): Promise<object>;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** Pointers, integers and doubles are all numbers. */
type CFunction = (...args: number[]) => number;

// prettier-ignore
type CoreName =
  | 'checkstack' | 'createtable' | 'error' | 'gc' | 'getinfo' | 'getlocal' | 'getmetatable' | 'getstack' | 'gettable'
  | 'gettop' | 'insert' | 'iscfunction' | 'isnumber' | 'newstate' | 'newthread' | 'next' | 'objlen' | 'pushboolean'
  | 'pushcclosure' | 'pushlightuserdata' | 'pushlstring' | 'pushnil' | 'pushnumber' | 'pushthread' | 'pushvalue'
  | 'rawget' | 'rawgeti' | 'rawset' | 'rawseti' | 'remove' | 'replace' | 'resume' | 'sethook' | 'setmetatable'
  | 'settop' | 'setupvalue' | 'status' | 'toboolean' | 'tocfunction' | 'tolstring' | 'tonumber' | 'topointer'
  | 'tothread' | 'type' | 'xmove' | 'yield' | 'call';
// prettier-ignore
type AuxiliaryName =
  'argerror' | 'checkany' | 'checklstring' | 'checknumber' | 'checktype' | 'loadbuffer' | 'ref' | 'unref' | 'where';
type RuntimeName =
  '__wasm_call_ctors' | 'malloc' | 'realloc' | 'free' | 'setThrew' | 'stackSave' | 'stackRestore';
type Opener = `luaopen_${'base' | 'table' | 'string' | 'math'}`;

type Api = Record<`lua_${CoreName}` | `luaL_${AuxiliaryName}` | RuntimeName | Opener, CFunction> & {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  __indirect_function_table: {
    get(pointer: number): CFunction;
    set(pointer: number, value: unknown): void;
    grow(count: number): number;
  };
};

/** What Lua calls back: any function of ours, the debug hook, and the allocator. */
interface Callbacks {
  call: (state: number) => number;
  hook: (state: number, record: number) => void;
  allocate: (unused: number, block: number, oldSize: number, size: number) => number;
}

/** `copied` hears of every large `memcpy`. */
type Owner = Callbacks & { copied: (size: number) => void };

/** Thrown through C frames and ours when Lua raises an error. */
export const LONGJMP = Symbol('longjmp');

const PAGE = 65_536;
const SCRATCH_BYTES = 4096;
const MOST_SPARES = 5;

const spares: Wasm[] = [];

/** C can point only at WebAssembly functions, so this module imports the callbacks and exports them again. */
function adapterBinary(): Uint8Array {
  const I32 = 0x7f;
  const vector = (items: number[][]): number[] => [items.length, ...items.flat()];
  const name = (text: string): number[] => vector(text.split('').map((letter) => [letter.charCodeAt(0)]));
  const integers = (count: number): number[] => [count, ...Array<number>(count).fill(I32)];
  const section = (id: number, items: number[][]): number[] => [id, vector(items).length, ...vector(items)];
  const functions = [
    ['call', 1, 1],
    ['hook', 2, 0],
    ['allocate', 4, 1],
  ] as const;
  const types = functions.map(([, takes, gives]) => [0x60, ...integers(takes), ...integers(gives)]);
  const imports = functions.map(([text], index) => [...name('host'), ...name(text), 0, index]);
  const exports = functions.map(([text], index) => [...name(text), 0, index]);
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  return Uint8Array.from([...header, ...section(1, types), ...section(2, imports), ...section(7, exports)]);
}

let modules: [lua: object, adapter: object] | undefined;

export async function compileLua(): Promise<void> {
  const binary = await readLuaBinary();
  modules = await Promise.all([WebAssembly.compile(binary), WebAssembly.compile(adapterBinary())]);
}

/** One instance, with a memory of its own. The same calls always give the same addresses. */
export class Wasm {
  readonly api: Api;
  readonly pointers: Record<keyof Callbacks, number>;
  /** Both views are replaced when the memory grows. */
  heap!: Uint8Array;
  view!: DataView;
  /** Room for what a C function returns through a pointer. */
  readonly out: number;
  private readonly scratch: number;

  /** What it was like when it was new. Above `low` lies only heap that has yet to be handed out. */
  private readonly fresh: { low: Uint8Array; stack: number; size: number };

  static for(owner: Owner): Wasm {
    const wasm = spares.pop() ?? new Wasm(owner);
    wasm.owner = owner;
    return wasm;
  }

  private constructor(private owner: Owner | null) {
    const [lua, adapter] = modules!;
    const provided: Record<string, (...args: number[]) => unknown> = {
      emscripten_memcpy_js: (to, from, size) => {
        this.heap.copyWithin(to, from, from + size);
        this.owner!.copied(size);
      },
      emscripten_resize_heap: (size) => this.grow(size),
      invoke_vii: (target, a, b) => this.catchJump(target, a, b),
      _emscripten_throw_longjmp: () => {
        throw LONGJMP;
      },
      environ_sizes_get: () => 0,
      environ_get: () => 0,
    };
    const refuse = (name: string) => (): never => {
      throw new Error(`Lua called ${name}, which it is not given`);
    };
    const env = new Proxy(provided, { get: (_, name: string) => provided[name] ?? refuse(name) });
    this.api = new WebAssembly.Instance(lua, { env, wasi_snapshot_preview1: env }).exports as Api;
    this.renewViews();
    this.api.__wasm_call_ctors();
    this.out = this.api.malloc(128);
    this.scratch = this.api.malloc(SCRATCH_BYTES);

    this.fresh = {
      low: this.heap.slice(0, this.scratch + 2 * SCRATCH_BYTES),
      stack: this.api.stackSave(),
      size: this.heap.length,
    };

    const callbacks: Callbacks = {
      call: (state) => this.owner!.call(state),
      hook: (state, record) => this.owner!.hook(state, record),
      allocate: (unused, block, oldSize, size) => this.owner!.allocate(unused, block, oldSize, size),
    };
    const adapted = new WebAssembly.Instance(adapter, { host: callbacks }).exports as Callbacks;
    const table = this.api.__indirect_function_table;
    const install = (callback: unknown): number => {
      const pointer = table.grow(1);
      table.set(pointer, callback);
      return pointer;
    };
    this.pointers = {
      call: install(adapted.call),
      hook: install(adapted.hook),
      allocate: install(adapted.allocate),
    };
  }

  /**
   * For an owner that will never run again. Work that makes hundreds of servers gives their instances back, since each
   * new memory costs a garbage collection.
   */
  recycle(): void {
    const { low, stack, size } = this.fresh;
    this.owner = null;
    if (this.heap.length > size || spares.length === MOST_SPARES) return;
    this.heap.set(low);
    this.api.stackRestore(stack);
    spares.push(this);
  }

  int(address: number): number {
    return this.view.getInt32(address, true);
  }

  read(address: number, length: number): Bytes {
    return fromArray(this.heap, address, address + length);
  }

  readTerminated(address: number): Bytes {
    return this.read(address, this.heap.indexOf(0, address) - address);
  }

  /** Lends C a copy of the text, with a NUL after it. */
  lend<T>(text: string, borrow: (address: number) => T): T {
    const address = text.length < SCRATCH_BYTES ? this.scratch : this.api.malloc(text.length + 1);
    if (address === 0) throw new Error('Lua has no memory left');
    copyInto(this.heap, address, bytes(text));
    this.heap[address + text.length] = 0;
    try {
      return borrow(address);
    } finally {
      if (address !== this.scratch) this.api.free(address);
    }
  }

  private grow(size: number): number {
    this.api.memory.grow(Math.ceil((size * 1.25 - this.heap.length) / PAGE));
    this.renewViews();
    return 1;
  }

  private renewViews(): void {
    this.heap = new Uint8Array(this.api.memory.buffer);
    this.view = new DataView(this.api.memory.buffer);
  }

  /** The other half of `setjmp`, as Emscripten compiles it. */
  private catchJump(target: number, a: number, b: number): void {
    const stack = this.api.stackSave();
    try {
      this.api.__indirect_function_table.get(target)(a, b);
    } catch (thrown) {
      if (thrown !== LONGJMP) throw thrown;
      this.api.stackRestore(stack);
      this.api.setThrew(1, 0);
    }
  }
}

/**
 * QuickJS, in a WebAssembly instance of its own. It has one function to call, and so no network, storage or clock.
 * Nothing else shares its memory, so it runs out at the same place in every replay, and is freed with its world.
 */
import variant from '@jitl/quickjs-wasmfile-release-sync';
import loadGlue from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import {
  DefaultIntrinsics,
  newQuickJSWASMModuleFromVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { readLabScript, readSandboxBinary } from '#lab-files';
import type { Localized } from '../frame';
import { say } from '../lab';
import { LIBRARY } from './library';
import { CAUSES, LIMITS } from './limits';
import { metered } from './meter';

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

interface Fuel {
  value: number;
}

// Every host has this, but the labs compile with neither the DOM's types nor Node's.
declare const WebAssembly: {
  compile(binary: Uint8Array): Promise<object>;
  Instance: new (module: object, imports: object) => { exports: { fuel: Fuel } };
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
};

type Glue = Awaited<ReturnType<typeof loadGlue>>;

/** Why the code was stopped, and where. */
export interface Halt {
  line: number | null;
  cause: Localized;
}

const FILE = 'app.js';
const FRAME = /\bapp\.js:(\d+)/;
/** The build's own 16 MB: its constants, a stack of 5 MB, and then the heap. */
const PAGES = 256;
const CONSTANTS_END = 256 * 1024;
const STACK_BYTES = 5 * 1024 * 1024;
/** Of that stack. Much more would overflow the host's own, whose size differs between browsers. */
const USABLE_STACK = 64 * 1024;
/** Fuel for winding up: the code is interrupted when this much is left, and torn down if it goes on regardless. */
const RESERVE = 5_000_000;
const MOST_SPARES = 4;

const spares: Sandbox[] = [];
let parts: Promise<[module: object, guest: string]> | undefined;

export function lineIn(stack: string): number | null {
  const found = FRAME.exec(stack);
  return found && Number(found[1]);
}

export class Sandbox {
  /** Once this is set, no more of the code runs than it takes to learn the line. */
  halt: Halt | null = null;
  /** Takes a message from `guest.js`, and gives the answer. */
  listener: ((message: string) => string) | null = null;
  /** It has grown, or was left half way through a call. */
  private spoiled = false;
  private readonly receive: QuickJSHandle;
  /** The parts of its memory that are in use before any lab's code has run. */
  private readonly fresh: [start: number, data: Uint8Array][];

  static async open(): Promise<Sandbox> {
    const spare = spares.pop();
    if (spare) return spare;
    parts ??= Promise.all([
      readSandboxBinary().then((binary) => WebAssembly.compile(metered(binary))),
      readLabScript('kit/sandbox/guest.js'),
    ]).catch((error: unknown) => {
      parts = undefined;
      throw error;
    });
    const [module, guest] = await parts;
    const memory = new WebAssembly.Memory({ initial: PAGES, maximum: 2 * PAGES });
    let fuel!: Fuel;
    const glue = await loadGlue({
      wasmMemory: memory as never,
      instantiateWasm(imports, done) {
        const instance = new WebAssembly.Instance(module, imports);
        fuel = instance.exports.fuel;
        fuel.value = LIMITS.fuel.most;
        done(instance as never);
        return {};
      },
    });
    const quickJs = await newQuickJSWASMModuleFromVariant({
      ...variant,
      importModuleLoader: async () => async () => glue,
    });
    const context = quickJs.newContext({ intrinsics: { ...DefaultIntrinsics, Date: false } });
    return new Sandbox(memory, fuel, glue, context, guest);
  }

  private constructor(
    private readonly memory: Memory,
    private readonly fuel: Fuel,
    glue: Glue,
    private readonly context: QuickJSContext,
    guest: string,
  ) {
    const host = context.newFunction('host', (message) =>
      context.newString(this.listener!(context.getString(message))),
    );
    const names = context.newString(JSON.stringify(Object.keys(LIBRARY)));
    const setUp = context.evalCode(guest, 'guest.js', { type: 'global' }).unwrap();
    this.receive = context.callFunction(setUp, context.undefined, host, names).unwrap();

    context.runtime.setMaxStackSize(USABLE_STACK);
    context.runtime.setInterruptHandler(() => this.poll());
    // QuickJS's memory limit counts no bytes in this build. The first growth is the limit, and gives room to report it.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.spoiled = true;
      this.stop(CAUSES.memory);
      return grow(pages);
    };

    const top = glue._malloc(CONSTANTS_END);
    glue._free(top);
    const copy = (start: number, end: number): [number, Uint8Array] => [start, glue.HEAPU8.slice(start, end)];
    this.fresh = [copy(0, CONSTANTS_END), copy(STACK_BYTES, top + 2 * CONSTANTS_END)];
  }

  /** Compiles the code as the body of a function that gives `names`. Each worker's process calls that once. */
  load(source: string, names: string[]): void {
    const { context } = this;
    const exported = names.map((name) => `${name}: typeof ${name} === 'function' && ${name}`);
    const wrapped = `(function () { ${source}\n;return { ${exported.join()} }; })`;
    const compile = (text: string, compileOnly: boolean): QuickJSHandle | null => {
      const result = context.evalCode(text, FILE, { type: 'global', strict: true, compileOnly });
      if (!result.error) return result.value;
      const { message, stack } = context.dump(result.error) as Record<string, string>;
      this.stop(say(`Syntax error: ${message}`, `语法错误：${message}`), lineIn(stack ?? ''));
      return null;
    };
    this.enter(LIMITS.fuel.most, () => {
      // Alone first, so that a stray brace cannot pair with the wrapper's.
      const compiled = compile(source, true) && compile(wrapped, false);
      if (compiled) context.callFunction(this.receive, context.undefined, context.null, compiled);
    });
  }

  /** Hands `guest.js` a message, and runs the code until all of it waits. Gives the fuel that it has used. */
  send(message: string, fuel: number): number {
    const { context } = this;
    return this.enter(fuel, () => {
      context
        .newString(message)
        .consume((text) => context.callFunction(this.receive, context.undefined, text))
        .dispose();
      context.runtime.executePendingJobs().dispose();
    });
  }

  /** The first cause stands. */
  stop(cause: Localized, line: number | null = null): void {
    this.halt ??= { cause, line };
    this.fuel.value = Math.min(this.fuel.value, RESERVE);
  }

  /** For work that the host does on the code's behalf. */
  burn(fuel: number): void {
    this.fuel.value -= fuel;
  }

  /** It must not be used again. Putting its memory back is many times cheaper than making another. */
  close(): void {
    if (this.spoiled || spares.length >= MOST_SPARES) return;
    const bytes = new Uint8Array(this.memory.buffer);
    for (const [start, data] of this.fresh) bytes.set(data, start);
    this.halt = this.listener = null;
    spares.push(this);
  }

  private enter(fuel: number, work: () => void): number {
    if (this.halt) return 0;
    const tank = (this.fuel.value = Math.floor(fuel) + RESERVE);
    try {
      work();
      if (this.fuel.value < RESERVE) this.stop(CAUSES.endless);
    } catch (error) {
      this.spoiled = true;
      // Firefox's name for an overflow of the host's stack is InternalError.
      const overflowed = error instanceof Error && ['RangeError', 'InternalError'].includes(error.name);
      if (this.fuel.value < 0) this.stop(CAUSES.endless);
      else if (overflowed) this.stop(CAUSES.recursion);
      if (!this.halt) throw error;
      this.locateInWreck();
    }
    return tank - this.fuel.value;
  }

  private poll(): boolean {
    if (this.fuel.value < RESERVE) this.stop(CAUSES.endless);
    if (this.halt) this.locate(this.halt);
    return this.halt !== null;
  }

  private locate(halt: Halt): void {
    if (halt.line !== null) return;
    const { context } = this;
    const where = context.callFunction(this.receive, context.undefined, context.newString('where'));
    if (!where.error) halt.line = lineIn(context.getString(where.value));
  }

  /** After a trap, QuickJS still has the frames of the calls that were under way. */
  private locateInWreck(): void {
    this.fuel.value = RESERVE;
    try {
      this.locate(this.halt!);
    } catch {
      // It was trapped half way through something that this needs. The line stays unknown.
    }
  }
}

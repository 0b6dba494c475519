/**
 * One Lua interpreter that can be paused. Code runs in a thread that yields from a count hook. A yield cannot
 * cross a C function, so the library functions that call back into Lua (`pcall`, `table.sort`) are generators:
 * each runs its callee in a further thread, and passes that thread's pauses outward.
 */
import { LUA_COST, Meter, OUT_OF_MEMORY, type Pausing, SLICE } from './meter';
import { RAISED, upvalue } from './stack';
import { HOOK, type Place, STATUS, Thread } from './thread';
import { LONGJMP, Wasm } from './wasm';

/** Finds its arguments on the stack, pushes its results, and returns how many there are. */
export type LibraryFunction = (thread: Thread) => number | Pausing<number>;
export type Library = Record<string, LibraryFunction>;

const EVENT = { line: 2, count: 3 };
const COLLECT = 2;

/** The line hook can make Lua allocate, so it runs for this many lines whether or not anyone is watching. */
const HOOKED_LINES = 200;

export class Lua {
  readonly meter = new Meter();
  readonly wasm = Wasm.for({
    call: (state) => this.onCall(state),
    hook: (_, record) => this.onHook(this.wasm.int(record)),
    allocate: (_, block, oldSize, size) => this.allocate(block, oldSize, size),
    copied: (size) => this.chargeNative(size * LUA_COST.byte),
  });
  /** Runs no scripts. It holds the values that go to and from them. */
  readonly main: Thread;
  /** The threads that are at work, outermost first. */
  readonly active: { thread: Thread; isCoroutine: boolean }[] = [];
  /** Where the error that is on its way out was raised. */
  failedAt: Place | null = null;
  onLine: ((thread: Thread) => void) | null = null;

  private readonly functions: LibraryFunction[] = [];
  private readonly idle: { thread: Thread; reference: number }[] = [];
  /** Why the thread that has just yielded did so, unless its code asked to. */
  private interruption: Pausing<number> | 'slice' | null = null;
  /** Ends the script, whatever `pcall` it is in. */
  private fatal: unknown = null;
  /** Whether Lua's own code is running, which can recover from a failed allocation. Ours asks beforehand. */
  private native = false;
  /** Above zero while an outer thread cannot yield, so that there is no use in an inner one doing so. */
  private pinned = 0;
  private linesLeft = 0;

  constructor() {
    this.main = this.threadAt(this.wasm.api.lua_newstate(this.wasm.pointers.allocate, 0));
  }

  threadAt(state: number): Thread {
    return new Thread(this.wasm, this.meter, state);
  }

  /** Pushes a function, which takes `upvalues` values off the stack. They are its upvalues from 2 on. */
  pushFunction(thread: Thread, body: LibraryFunction, upvalues = 0): void {
    const known = this.functions.indexOf(body);
    thread.push(known >= 0 ? known : this.functions.push(body) - 1);
    thread.insert(-1 - upvalues);
    this.wasm.api.lua_pushcclosure(thread.state, this.wasm.pointers.call, upvalues + 1);
  }

  /** Adds functions to the table on top of the stack. */
  register(library: Library, thread = this.main): void {
    for (const [name, body] of Object.entries(library)) {
      this.pushFunction(thread, body);
      thread.setField(-2, name);
    }
  }

  /** Lua's own function of this name in the table on top of the stack, for a replacement to fall back on. */
  original(name: string): (thread: Thread) => number {
    const { api } = this.wasm;
    this.main.field(-1, name);
    const body = api.__indirect_function_table.get(api.lua_tocfunction(this.main.state, -1));
    this.main.pop();
    return (thread) => this.natively(() => body(thread.state));
  }

  natively<T>(work: () => T): T {
    const { native } = this;
    this.native = true;
    try {
      return work();
    } finally {
      this.native = native;
    }
  }

  /** Clears away the last script, however it ended. */
  reset(): void {
    this.main.top = 0;
    if (this.fatal || !this.meter.hasRoom(this.meter.memory))
      this.wasm.api.lua_gc(this.main.state, COLLECT, 0);
    this.fatal = this.failedAt = this.interruption = this.onLine = null;
    this.linesLeft = HOOKED_LINES;
    this.meter.startSlice();
  }

  /** Starts afresh, with the compiled function on the main stack. False if it is the compiler's message. */
  compile(source: string, name: string): boolean {
    this.reset();
    const compiled = this.natively(() => this.main.compile(source, name));
    if (this.fatal) throw this.fatal;
    return compiled;
  }

  /** Replaces a function and its arguments with its results, or else with its error, and returns false. */
  *protectedCall(caller: Thread, argumentCount: number): Pausing<boolean> {
    const worker = this.idle.pop() ?? this.newWorker(caller);
    const { thread } = worker;
    let returned = false;
    try {
      caller.moveTo(thread, argumentCount + 1);
      const succeeded = (yield* this.resume(thread, argumentCount, false)) === STATUS.ok;
      if (!succeeded) this.failedAt ??= thread.place();
      thread.moveTo(caller, succeeded ? thread.top : 1);
      return (returned = succeeded);
    } finally {
      if (returned) this.idle.push(worker);
      else this.main.release(worker.reference);
    }
  }

  /** Replaces a function and its arguments with its first result. An error goes on outward. */
  *call(caller: Thread, argumentCount: number): Pausing<void> {
    const slot = caller.top - argumentCount;
    if (!(yield* this.protectedCall(caller, argumentCount))) throw RAISED;
    caller.top = slot;
  }

  /** Runs a thread until its code returns, yields or fails. */
  *resume(thread: Thread, argumentCount: number, isCoroutine: boolean): Pausing<number> {
    const depth = this.active.at(-1)?.thread.depth ?? 0;
    let status = STATUS.failed;
    this.active.push({ thread, isCoroutine });
    try {
      for (let count = argumentCount; ;) {
        if (this.meter.due && this.pinned === 0) yield SLICE;
        thread.depth = depth;
        const outcome = this.enter(thread, count);
        // While it waits for a library function, it still counts as a level of nesting.
        thread.depth = depth + 1;
        const { interruption } = this;
        this.interruption = null;
        if (!interruption) return (status = outcome);
        count = interruption === 'slice' ? 0 : yield* interruption;
      }
    } catch (thrown) {
      if (thrown !== RAISED) throw thrown;
      return status;
    } finally {
      if (status >= STATUS.failed) thread.markDead();
      this.active.pop();
    }
  }

  private newWorker(caller: Thread): { thread: Thread; reference: number } {
    const thread = this.threadAt(this.wasm.api.lua_newthread(caller.state));
    return { thread, reference: caller.retain() };
  }

  private get hookMask(): number {
    return this.linesLeft > 0 ? HOOK.count | HOOK.line : HOOK.count;
  }

  private enter(thread: Thread, argumentCount: number): number {
    this.meter.spend(LUA_COST.call);
    thread.startCounting(this.hookMask);
    const status = this.natively(() => this.wasm.api.lua_resume(thread.state, argumentCount));
    thread.chargeInstructions();
    if (this.fatal) throw this.fatal;
    return status;
  }

  private onCall(state: number): number {
    const { api } = this.wasm;
    const thread = this.active.at(-1)!.thread;
    const { native } = this;
    this.native = false;
    try {
      this.meter.charge(LUA_COST.call);
      const work = this.functions[thread.number(upvalue(1))]!(thread);
      const count = typeof work === 'number' ? work : this.advance(thread, work);
      if (this.meter.due) thread.chargeInstructions(1);
      return count;
    } catch (thrown) {
      if (thrown === LONGJMP) throw thrown;
      if (thrown !== RAISED) this.abort(thread, thrown);
      return api.lua_error(state);
    } finally {
      this.native = native;
    }
  }

  /** Runs a library function up to its first pause, and leaves the rest to `resume`. */
  private advance(thread: Thread, work: Pausing<number>): number {
    let step = work.next();
    if (step.done) return step.value;
    // Lua cannot resume a thread that has no function of its own.
    if (this.pinned === 0 && thread.canYield && thread.hasFrame(1)) {
      this.interruption = prefixed(step.value, work);
      return this.wasm.api.lua_yield(thread.state, thread.top);
    }
    this.pinned++;
    try {
      for (; !step.done; step = work.next()) {
        if (step.value === SLICE) this.meter.spend(0);
        else this.meter.charge(step.value.micros * 1000);
      }
      return step.value;
    } finally {
      this.pinned--;
      work.return(0);
    }
  }

  private onHook(event: number): void {
    const thread = this.active.at(-1)!.thread;
    if (event === EVENT.line) {
      // After a yield the same line is announced again.
      if (thread.status === STATUS.yielded) return;
      if (this.linesLeft-- > 0) this.onLine?.(thread);
      else thread.hookOn(HOOK.count);
    } else if (event === EVENT.count) this.onCount(thread);
    else thread.chargeInstructions(1);
  }

  private onCount(thread: Thread): void {
    thread.chargePeriod();
    try {
      if (this.fatal) throw this.fatal;
      if (!this.meter.due) return;
      if (this.pinned > 0 || !thread.canYield) {
        // Look again whenever a function returns.
        if (this.pinned === 0) thread.hookOn(this.hookMask | HOOK.return);
        return this.meter.spend(0);
      }
    } catch (thrown) {
      this.abort(thread, thrown);
    }
    this.interruption = 'slice';
    thread.interruptedAt = thread.place();
    this.wasm.api.lua_yield(thread.state, 0);
  }

  private abort(thread: Thread, reason: unknown): void {
    this.fatal = reason;
    thread.push(null);
    this.wasm.api.lua_error(thread.state);
  }

  private allocate(block: number, oldSize: number, size: number): number {
    const { meter, wasm } = this;
    const growth = (size >>> 0) - oldSize;
    if (growth > 0 && this.native && !meter.hasRoom(growth)) {
      this.fatal = OUT_OF_MEMORY;
      return 0;
    }
    meter.memory += growth;
    if (size === 0) {
      wasm.api.free(block);
      return 0;
    }
    this.chargeNative(LUA_COST.allocation + Math.max(0, growth) * LUA_COST.byte);
    return wasm.api.realloc(block, size);
  }

  /** One instruction can join two huge strings, so the count alone would bring the pause too late. */
  private chargeNative(nanos: number): void {
    this.meter.charge(nanos);
    if (this.meter.due) this.active.at(-1)?.thread.chargeInstructions(1);
  }
}

/** Puts back the pause that has been taken from a generator. */
function* prefixed(first: typeof SLICE, rest: Pausing<number>): Pausing<number> {
  try {
    yield first;
    return yield* rest;
  } finally {
    rest.return(0);
  }
}

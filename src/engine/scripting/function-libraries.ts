/** The libraries of `FUNCTION LOAD` (`functions.c`), which share an interpreter of their own. */
import { error } from '../commands/arguments';
import { type Bytes, detach, foldCase } from '../data/bytes';
import type { Machine } from '../machine/machine';
import { CacheMemory } from './cache-memory';
import { parseLibrary } from './flags';
import type { Rand48 } from './libraries/random';
import type { Pausing } from './lua/meter';
import { untilNul } from './lua/stack';
import type { Thread } from './lua/thread';
import { apiError } from './redis-api';
import { type Registration, readRegistration } from './register-function';
import { readError, type Script } from './run';
import { type Api, Sandbox } from './sandbox';

type LibraryFunction = Script & Registration;

interface FunctionLibrary {
  readonly name: Bytes;
  readonly source: Bytes;
  /** By name in lower case. */
  readonly functions: Map<string, LibraryFunction>;
}

/** What happens to the libraries that are there: all stay, those of the same name go, or all go. */
export type Policy = 'append' | 'replace' | 'flush';

const LOAD_TIMEOUT_NANOS = 500e6;
/** Our own record of a function, counted as Lua's memory. */
const FUNCTION_BYTES = 500;
const VALID_NAME = /^\w+$/;
const INVALID_NAME =
  'Library names can only contain letters, numbers, or underscores(_) and must be at least one character long';

export class FunctionLibraries {
  readonly libraries = new Map<Bytes, FunctionLibrary>();
  /** Of every library, by name in lower case. */
  readonly functions = new Map<string, LibraryFunction>();
  readonly sandbox: Sandbox;
  readonly memory: CacheMemory;
  private readonly loadingGlobals: number;
  private loading: FunctionLibrary | null = null;

  constructor(
    private readonly machine: Machine,
    random: Rand48,
    api: Api,
    { constants, functions }: Api,
  ) {
    this.memory = new CacheMemory(machine);
    this.sandbox = new Sandbox(machine.cpu, random, api);
    const register_function = (thread: Thread): number => this.register(thread);
    this.loadingGlobals = this.sandbox.bareGlobals({
      alias: api.alias,
      constants,
      functions: { ...functions, register_function },
    });
  }

  get sources(): Bytes[] {
    return Array.from(this.libraries.values(), ({ source }) => source);
  }

  /** Adds all of these libraries or none, and returns their names. */
  *load(sources: readonly Bytes[], policy: Policy, clash: (name: Bytes) => string): Pausing<Bytes[]> {
    const added: FunctionLibrary[] = [];
    try {
      for (const source of sources) {
        const { engine, name, code } = parseLibrary(source);
        if (!VALID_NAME.test(name)) throw error(INVALID_NAME);
        if (foldCase(engine) !== 'lua') throw error(`Engine '${engine}' not found`);
        if (added.some((other) => other.name === name) || (policy === 'append' && this.libraries.has(name)))
          throw error(clash(name));
        const library = { name: detach(name), source: detach(source), functions: new Map() };
        added.push(library);
        this.sandbox.lua.meter.memory += source.length;
        yield* this.build(library, code);
      }
      this.link(added, policy);
    } catch (thrown) {
      for (const library of added) this.free(library);
      throw thrown;
    }
    return added.map(({ name }) => name);
  }

  delete(library: FunctionLibrary): void {
    this.libraries.delete(library.name);
    this.memory.delete(library);
    for (const key of library.functions.keys()) this.functions.delete(key);
    this.free(library);
  }

  private link(added: readonly FunctionLibrary[], policy: Policy): void {
    const replaced =
      policy === 'flush'
        ? [...this.libraries.values()]
        : added.flatMap(({ name }) => this.libraries.get(name) ?? []);
    const freed = new Set(replaced.flatMap(({ functions }) => [...functions.keys()]));
    const claimed = new Set<string>();
    for (const [key, { name }] of added.flatMap(({ functions }) => [...functions])) {
      if (claimed.has(key) || (this.functions.has(key) && !freed.has(key)))
        throw error(`Function ${name} already exists`);
      claimed.add(key);
    }
    for (const library of replaced) this.delete(library);
    for (const library of added) {
      this.libraries.set(library.name, library);
      this.memory.addLibrary(library);
      for (const [key, entry] of library.functions) this.functions.set(key, entry);
    }
  }

  private free({ functions, source }: FunctionLibrary): void {
    const { main, meter } = this.sandbox.lua;
    meter.memory -= source.length;
    for (const entry of functions.values()) {
      main.release(entry.reference);
      meter.memory -= footprint(entry);
    }
  }

  /** Runs a library's code, which registers its functions. */
  private *build(library: FunctionLibrary, code: string): Pausing<void> {
    const { sandbox } = this;
    const { cpu } = this.machine;
    const { lua } = sandbox;
    if (!lua.compile(code, '@user_function'))
      throw error(`Error compiling function: ${untilNul(lua.main.string(-1))}`);
    const deadline = cpu.stopwatch + LOAD_TIMEOUT_NANOS;
    const work = lua.protectedCall(lua.main, 0);
    sandbox.useGlobals(this.loadingGlobals);
    this.loading = library;
    try {
      let step = work.next();
      for (; !step.done; step = work.next()) {
        if (cpu.stopwatch > deadline) throw error('Error registering functions: ERR FUNCTION LOAD timeout');
        yield step.value;
        lua.meter.startSlice();
      }
      if (!step.value) throw error(`Error registering functions: ${readError(lua).text}`);
    } finally {
      work.return(false);
      this.loading = null;
      lua.main.top = 0;
      sandbox.useGlobals();
    }
    if (library.functions.size === 0) throw error('No functions registered');
  }

  private register(thread: Thread): number {
    const library = this.loading;
    if (!library)
      throw apiError(thread, 'redis.register_function can only be called on FUNCTION LOAD command');
    const registration = readRegistration(thread);
    const key = foldCase(registration.name);
    if (!VALID_NAME.test(key)) throw apiError(thread, INVALID_NAME);
    if (library.functions.has(key)) throw apiError(thread, 'Function already exists in the library');
    thread.meter.requireRoom(footprint(registration));
    thread.meter.memory += footprint(registration);
    library.functions.set(key, {
      ...registration,
      kind: 'function',
      source: library.source,
      reference: thread.retain(),
    });
    return 0;
  }
}

function footprint({ name, description }: Registration): number {
  return FUNCTION_BYTES + name.length + (description?.length ?? 0);
}

/**
 * Redis patches Lua to have read-only tables. Here a script sees an empty stand-in that reads through to the
 * real table, and the functions that bypass metatables are taught to look behind it.
 */
import type { Library, LibraryFunction, Lua } from '../lua/lua';
import { REGISTRY } from '../lua/stack';
import type { Thread } from '../lua/thread';

const REFUSAL = 'Attempt to modify a readonly table';

const refuseWrite: LibraryFunction = (thread) => {
  throw thread.error(REFUSAL);
};

const refuseRead: LibraryFunction = (thread) => {
  if (!thread.isText(2))
    throw thread.error('Second argument to luaProtectedTableError must be a string or number');
  throw thread.error(`Script attempted to access nonexistent global variable '${thread.string(2)}'`);
};

export class ReadOnlyTables {
  /** The real tables' references, by their stand-ins' addresses. */
  private readonly behind = new Map<number, number>();

  constructor(private readonly lua: Lua) {}

  /** Replaces the table on top of the stack with its stand-in. */
  protect(): void {
    const { main } = this.lua;
    main.push({});
    main.push({});
    main.copy(-3);
    main.setField(-2, '__index');
    this.lua.register({ __newindex: refuseWrite });
    main.setMetatable(-2);
    main.insert(-2);
    const reference = main.retain();
    this.behind.set(main.address(-1), reference);
    // A collected stand-in's address could go to another table.
    main.copy(-1);
    main.retain();
  }

  /** Makes it an error to read what the table on top of the stack lacks. */
  makeStrict(): void {
    const { main } = this.lua;
    for (let copies = 0; copies < 2; copies++) {
      main.push({});
      this.lua.register({ __index: refuseRead });
    }
    this.protect();
    main.setField(-2, '__metatable');
    main.setMetatable(-2);
  }

  /** Replacements for those functions of the table on top of the stack that read their first argument raw. */
  readers(...names: string[]): Library {
    return this.replace(names, (thread, reference) => {
      thread.item(REGISTRY, reference);
      thread.replace(1);
    });
  }

  /** The same for those that change it. */
  writers(...names: string[]): Library {
    return this.replace(names, (thread) => this.checkWritable(thread));
  }

  checkWritable(thread: Thread): void {
    if (this.behind.has(thread.address(1))) throw thread.raise(REFUSAL);
  }

  private replace(names: string[], onStandIn: (thread: Thread, reference: number) => void): Library {
    const replacement = (name: string): LibraryFunction => {
      const original = this.lua.original(name);
      return (thread) => {
        const reference = this.behind.get(thread.address(1));
        if (reference !== undefined) onStandIn(thread, reference);
        return original(thread);
      };
    };
    return Object.fromEntries(names.map((name) => [name, replacement(name)]));
  }
}

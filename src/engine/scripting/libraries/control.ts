/** The functions that run other Lua code, rebuilt so that a script can pause inside them. */
import type { Library, LibraryFunction, Lua } from '../lua/lua';
import { LUA_COST, type Pausing } from '../lua/meter';
import { RAISED, upvalue } from '../lua/stack';
import { STATUS, type Thread } from '../lua/thread';

export function controlFunctions(lua: Lua): Library {
  function compiled(thread: Thread, source: string, name: string): number {
    thread.meter.spend(source.length * LUA_COST.instruction);
    if (lua.natively(() => thread.compile(source, name))) return 1;
    thread.push(null);
    thread.insert(-2);
    return 2;
  }

  function* attempt(thread: Thread, argumentCount: number): Pausing<boolean> {
    const succeeded = yield* lua.protectedCall(thread, argumentCount);
    lua.failedAt = null;
    return succeeded;
  }

  return {
    *pcall(thread) {
      if (thread.top === 0) thread.push(null);
      const succeeded = yield* attempt(thread, thread.top - 1);
      // Redis hands back the text of an error table, as it did before errors were tables.
      if (!succeeded && thread.type(1) === 'table') {
        thread.field(1, 'err');
        if (thread.isText(2)) thread.replace(1);
      }
      thread.push(succeeded);
      thread.insert(1);
      return thread.top;
    },

    *xpcall(thread) {
      thread.checkAny(2);
      thread.top = 2;
      thread.insert(1);
      const succeeded = yield* attempt(thread, 0);
      if (!succeeded) {
        thread.copy(1);
        thread.insert(2);
        if (!(yield* attempt(thread, 1))) {
          thread.top = 1;
          thread.push('error in error handling');
        }
        thread.top = 2;
      }
      thread.push(succeeded);
      thread.replace(1);
      return thread.top;
    },

    loadstring(thread) {
      const source = thread.checkString(1);
      return compiled(thread, source, thread.isAbsent(2) ? source : thread.checkString(2));
    },

    *load(thread) {
      const name = thread.isAbsent(2) ? '=(load)' : thread.checkString(2);
      thread.checkType(1, 'function');
      for (let source = ''; ;) {
        thread.top = 1;
        thread.copy(1);
        const succeeded = yield* attempt(thread, 0);
        thread.top = 2;
        if (!succeeded) {
          thread.push(null);
          thread.insert(2);
          return 2;
        }
        if (!thread.isAbsent(2) && !thread.isText(2))
          return thread.results(null, `${thread.where()}reader function must return a string`);
        const piece = thread.string(2);
        if (piece === '') return compiled(thread, source, name);
        thread.meter.requireRoom(source.length + piece.length);
        source += piece;
      }
    },
  };
}

/** Expects Lua's own `coroutine` table on top of the stack. */
export function coroutineFunctions(lua: Lua): Library {
  const { api } = lua.wasm;
  const create = lua.original('create');
  const running = (): Thread | undefined => lua.active.findLast(({ isCoroutine }) => isCoroutine)?.thread;

  function coroutineAt(thread: Thread, index: number): Thread {
    thread.check(1, thread.type(index) === 'thread', 'coroutine expected');
    return lua.threadAt(api.lua_tothread(thread.state, index));
  }

  function statusOf(coroutine: Thread): string {
    if (running()?.state === coroutine.state) return 'running';
    if (lua.active.some(({ thread }) => thread.state === coroutine.state)) return 'normal';
    const unstarted = coroutine.status === STATUS.ok && coroutine.top > 0;
    return unstarted || coroutine.status === STATUS.yielded ? 'suspended' : 'dead';
  }

  /** Replaces the arguments with what the coroutine gives back, or with its error. */
  function* resume(thread: Thread, coroutine: Thread, argumentCount: number): Pausing<boolean> {
    const status = statusOf(coroutine);
    if (status !== 'suspended') {
      thread.pop(argumentCount);
      thread.push(`cannot resume ${status} coroutine`);
      return false;
    }
    if (!coroutine.reserve(argumentCount)) throw thread.error('too many arguments to resume');
    thread.moveTo(coroutine, argumentCount);
    const succeeded = (yield* lua.resume(coroutine, argumentCount, true)) < STATUS.failed;
    lua.failedAt = null;
    coroutine.moveTo(thread, succeeded ? coroutine.top : 1);
    return succeeded;
  }

  const wrapped: LibraryFunction = function* (thread) {
    if (yield* resume(thread, coroutineAt(thread, upvalue(2)), thread.top)) return thread.top;
    throw thread.isText(-1) ? thread.error(thread.string(-1)) : RAISED;
  };

  return {
    *resume(thread) {
      thread.push(yield* resume(thread, coroutineAt(thread, 1), thread.top - 1));
      thread.replace(1);
      return thread.top;
    },
    wrap(thread) {
      create(thread);
      lua.pushFunction(thread, wrapped, 1);
      return 1;
    },
    yield(thread) {
      if (thread !== running()) throw thread.raise('attempt to yield across metamethod/C-call boundary');
      return api.lua_yield(thread.state, thread.top);
    },
    status: (thread) => thread.results(statusOf(coroutineAt(thread, 1))),
    running(thread) {
      const coroutine = running();
      if (!coroutine) return thread.results(null);
      api.lua_pushthread(coroutine.state);
      coroutine.moveTo(thread, 1);
      return 1;
    },
  };
}

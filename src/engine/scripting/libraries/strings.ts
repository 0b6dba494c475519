/** The `string` functions that take patterns, on a matcher that can pause. */
import type { Library, LibraryFunction, Lua } from '../lua/lua';
import { LUA_COST, type Pausing, SLICE } from '../lua/meter';
import { untilNul, upvalue } from '../lua/stack';
import type { Thread } from '../lua/thread';
import { Pattern } from './pattern';

/** Compiling a pattern, for each of its bytes. */
const PARSE_NANOS = 100;
const MAX_PATTERN_MEMORY_PER_BYTE = 100;

/** A pattern at work on a string that stays in Lua's memory. */
class Search {
  readonly length: number;
  readonly pattern: Pattern;
  private readonly address: number;

  constructor(
    private readonly thread: Thread,
    subject: number,
    source: string,
    mode: 'plain' | 'anchorable' | 'floating',
  ) {
    ({ address: this.address, length: this.length } = thread.checkSpan(subject));
    thread.meter.requireRoom(source.length * MAX_PATTERN_MEMORY_PER_BYTE);
    thread.meter.spend(LUA_COST.parse + source.length * PARSE_NANOS);
    const anchored = mode === 'anchorable' && source.startsWith('^');
    const plain = mode === 'plain';
    this.pattern = new Pattern(plain ? source : untilNul(source).slice(Number(anchored)), anchored, plain);
  }

  from(start: number): Pausing<boolean> {
    const text = this.thread.wasm.heap.subarray(this.address, this.address + this.length);
    return this.pattern.search(this.thread, text, start);
  }

  slice(start: number, end: number): string {
    return this.thread.wasm.read(this.address + start, end - start);
  }

  /** A pattern with no captures has the whole match as its first. */
  capture(index: number): string | number {
    const { captures, start, end } = this.pattern;
    const capture = captures[index];
    if (!capture && index === 0) return this.slice(start, end);
    if (!capture) throw this.thread.error('invalid capture index');
    if (capture.kind === 'unfinished') throw this.thread.error('unfinished capture');
    return capture.kind === 'position' ? capture.start + 1 : this.slice(capture.start, capture.end);
  }

  pushCaptures(atLeast: 0 | 1): number {
    const count = Math.max(atLeast, this.pattern.captures.length);
    this.thread.reserve(count);
    for (let index = 0; index < count; index++) this.thread.push(this.capture(index));
    return count;
  }
}

function* findOrMatch(thread: Thread, find: boolean): Pausing<number> {
  const { length } = thread.checkSpan(1);
  const source = thread.checkString(2);
  const position = thread.checkInteger(3, 1);
  const plain = find && (thread.boolean(4) || !/[\^$*+?.([%-]/.test(untilNul(source)));
  const search = new Search(thread, 1, source, plain ? 'plain' : 'anchorable');
  const start = Math.max(0, Math.min(length, position < 0 ? length + position : position - 1));
  if (!(yield* search.from(start))) return thread.results(null);
  if (!find) return search.pushCaptures(1);
  return thread.results(search.pattern.start + 1, search.pattern.end) + search.pushCaptures(0);
}

/** Its upvalues are the string, the pattern and how far it has got. */
const nextMatch: LibraryFunction = function* (thread) {
  const search = new Search(thread, upvalue(2), thread.string(upvalue(3)), 'floating');
  const from = thread.number(upvalue(4));
  if (from > search.length || !(yield* search.from(from))) return 0;
  const { start, end } = search.pattern;
  thread.push(Math.max(end, start + 1));
  thread.replace(upvalue(4));
  return search.pushCaptures(1);
};

/** `table[key]`, which may run a metamethod. */
const index: LibraryFunction = (thread) => {
  thread.wasm.api.lua_gettable(thread.state, 1);
  return 1;
};

function* replacement(lua: Lua, thread: Thread, search: Search): Pausing<string> {
  const whole = (): string => search.slice(search.pattern.start, search.pattern.end);
  thread.top = 3;
  if (thread.isText(3)) {
    let size = 0;
    return thread.string(3).replace(/%([^]?)/g, (_, letter: string) => {
      const piece =
        letter === '0'
          ? whole()
          : /\d/.test(letter)
            ? `${search.capture(Number(letter) - 1)}`
            : letter || '\0';
      thread.meter.requireRoom((size += piece.length + 1));
      return piece;
    });
  }
  const isTable = thread.type(3) === 'table';
  if (isTable) lua.pushFunction(thread, index);
  thread.copy(3);
  yield* lua.call(thread, isTable ? 1 + thread.results(search.capture(0)) : search.pushCaptures(1));
  if (!thread.boolean(-1)) return whole();
  if (!thread.isText(-1)) throw thread.error(`invalid replacement value (a ${thread.type(-1)})`);
  return thread.string(-1);
}

function* substitute(lua: Lua, thread: Thread): Pausing<number> {
  thread.checkSpan(1);
  const search = new Search(thread, 1, thread.checkString(2), 'anchorable');
  const { pattern, length } = search;
  const limit = thread.checkInteger(4, length + 1);
  thread.check(
    3,
    thread.isText(3) || ['function', 'table'].includes(thread.type(3)),
    'string/function/table expected',
  );
  let [output, copied, count] = ['', 0, 0];
  for (let from = 0; count < limit && from <= length && (yield* search.from(from));) {
    const piece = search.slice(copied, pattern.start) + (yield* replacement(lua, thread, search));
    // Until it is read, the output is a chain of its pieces.
    thread.meter.requireRoom(output.length + piece.length + ++count * 16);
    thread.meter.charge(LUA_COST.value + piece.length * LUA_COST.byte);
    output += piece;
    copied = pattern.end;
    from = Math.max(pattern.end, pattern.start + 1);
    if (pattern.anchored) break;
    if (thread.meter.due) yield SLICE;
  }
  return thread.results(output + search.slice(copied, length), count);
}

export function stringFunctions(lua: Lua): Library {
  const gmatch: LibraryFunction = (thread) => {
    thread.checkSpan(1);
    thread.checkSpan(2);
    thread.top = 2;
    thread.push(0);
    lua.pushFunction(thread, nextMatch, 3);
    return 1;
  };
  return {
    find: (thread) => findOrMatch(thread, true),
    match: (thread) => findOrMatch(thread, false),
    gmatch,
    gfind: gmatch,
    gsub: (thread) => substitute(lua, thread),
    rep(thread) {
      const text = thread.checkString(1);
      const count = text === '' ? 0 : Math.max(0, thread.checkInteger(2));
      thread.meter.requireRoom(text.length * count);
      return thread.results(text.repeat(count));
    },
  };
}

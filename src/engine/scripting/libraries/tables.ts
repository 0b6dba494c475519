/** `table` functions whose work grows with the table: they pay for it, and a sort can pause. */
import type { Library, Lua } from '../lua/lua';
import { LUA_COST, type Pausing } from '../lua/meter';
import type { Thread } from '../lua/thread';
import type { ReadOnlyTables } from './read-only';

/** A quicksort that compares in Lua 5.1's order, so that equal items end up where they do in Redis. */
function* sortWithComparator(lua: Lua, thread: Thread): Pausing<void> {
  function* less(a: number, b: number): Pausing<boolean> {
    thread.top = 2;
    thread.copy(2);
    thread.item(1, a);
    thread.item(1, b);
    yield* lua.call(thread, 2);
    return thread.boolean(-1);
  }
  const swap = (a: number, b: number): void => {
    thread.item(1, a);
    thread.item(1, b);
    thread.setItem(1, a);
    thread.setItem(1, b);
  };
  const inconsistent = (): symbol => thread.error('invalid order function for sorting');

  const ranges: [number, number][] = [[1, thread.length(1)]];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const [low, high] = range;
    if (low >= high) continue;
    if (yield* less(high, low)) swap(low, high);
    if (high - low === 1) continue;
    const middle = (low + high) >> 1;
    if (yield* less(middle, low)) swap(middle, low);
    else if (yield* less(high, middle)) swap(middle, high);
    if (high - low === 2) continue;

    const pivot = high - 1;
    swap(middle, pivot);
    let [left, right] = [low, pivot];
    for (;;) {
      while (yield* less(++left, pivot)) if (left > high) throw inconsistent();
      while (yield* less(pivot, --right)) if (right < low) throw inconsistent();
      if (right < left) break;
      swap(left, right);
    }
    swap(pivot, left);
    if (left - low < high - left) ranges.push([left + 1, high], [low, left - 1]);
    else ranges.push([low, left - 1], [left + 1, high]);
  }
}

/** Expects Lua's own `table` on top of the stack. */
export function tableFunctions(lua: Lua, readOnly: ReadOnlyTables): Library {
  const [insert, remove, sort, maxn, concat] = ['insert', 'remove', 'sort', 'maxn', 'concat'].map((name) =>
    lua.original(name),
  );
  const payForItems = (thread: Thread, count: (length: number) => number): void => {
    thread.checkType(1, 'table');
    thread.meter.spend(Math.max(0, count(thread.length(1))) * LUA_COST.instruction);
  };

  return {
    insert(thread) {
      readOnly.checkWritable(thread);
      if (thread.top === 3) payForItems(thread, (length) => length - thread.checkInteger(2));
      return insert!(thread);
    },
    remove(thread) {
      payForItems(thread, (length) => Math.min(length, length - thread.checkInteger(2, length)));
      return remove!(thread);
    },
    maxn(thread) {
      payForItems(thread, (length) => length);
      return maxn!(thread);
    },
    concat(thread) {
      payForItems(
        thread,
        (length) => Math.min(length, thread.checkInteger(4, length)) - thread.checkInteger(3, 1),
      );
      return concat!(thread);
    },
    *sort(thread) {
      if (thread.isAbsent(2)) {
        payForItems(thread, (length) => 2 * length * (32 - Math.clz32(length)));
        return sort!(thread);
      }
      thread.checkType(1, 'table');
      thread.checkType(2, 'function');
      yield* sortWithComparator(lua, thread);
      return 0;
    },
  };
}

/** `SORT` (`sort.c`): copies the elements out, gives each a weight, sorts them, and looks up what to return. */
import { type Bytes, EMPTY, bytes } from '../data/bytes';
import { parseDouble } from '../data/double';
import { partialSort } from '../data/partial-sort';
import { COST } from '../machine/cpu';
import type { Call, Handlers } from '../server/call';
import { WRONG_TYPE } from '../server/database';
import { requireRoom, requireRoomForBuilt } from '../server/room';
import { ListValue } from '../values/list';
import type { ValueOf } from '../values/types';
import { type SortedSetValue, skiplistFor } from '../values/zset';
import { SkiplistSorted } from '../values/zset-skiplist';
import { error, long, readOptions } from './arguments';

const NOT_A_NUMBER = error("One or more scores can't be converted into double");
const SMALLEST_NORMAL = 2.2250738585072014e-308;

type Sortable = ValueOf['list' | 'set' | 'zset'];

interface Options {
  descending: boolean;
  alpha: boolean;
  /** False after a `BY` pattern with no `*`, which would give every element the same weight. */
  sorts: boolean;
  by?: Bytes;
  gets: Bytes[];
  offset: number;
  count: number;
  target?: Bytes;
}

interface Weighed {
  element: Bytes;
  score: number;
  text: string | null;
}

/** As C sees it. */
function upToNul(text: Bytes): Bytes {
  const end = text.indexOf('\0');
  return end < 0 ? text : bytes(text.slice(0, end));
}

function readSortOptions(call: Call, mayStore: boolean): Options {
  const { args, server } = call;
  // The keys that a pattern names could be on any node, and be anyone's.
  const allowPattern = (option: string): void => {
    if (server.cluster) throw error(`${option} option of SORT denied in Cluster mode.`);
    server.acl?.requireEveryKey(call, option);
  };
  const options: Options = { descending: false, alpha: false, sorts: true, gets: [], offset: 0, count: -1 };
  readOptions(args, 2, {
    asc: () => (options.descending = false),
    desc: () => (options.descending = true),
    alpha: () => (options.alpha = true),
    limit: (offset, count) => Object.assign(options, { offset: long(offset), count: long(count) }),
    store: mayStore && ((key) => (options.target = key)),
    by: (pattern) => {
      options.by = pattern;
      if (upToNul(pattern).includes('*')) allowPattern('BY');
      else options.sorts = false;
    },
    get: (pattern) => {
      allowPattern('GET');
      options.gets.push(pattern);
    },
  });
  return options;
}

/** `lookupKeyByPattern`: `#` is the element, `weight_*` a string and `user:*->age` a hash's field. */
function lookUp({ db, server }: Call, pattern: Bytes, element: Bytes): Bytes | null {
  const visible = upToNul(pattern);
  if (visible === '#') return element;
  const star = visible.indexOf('*');
  if (star < 0) return null;
  const arrow = visible.indexOf('->', star);
  const hasField = arrow >= 0 && arrow + 2 < visible.length;
  const key = bytes(pattern.slice(0, star) + element + pattern.slice(star + 1, hasField ? arrow : undefined));
  const value = db.lookup(key);
  if (!hasField) return value?.type === 'string' ? value.text : null;
  if (value?.type !== 'hash') return null;
  const field = bytes(pattern.slice(arrow + 2));
  const { fieldExpiry } = server.machine.profile.parts;
  return fieldExpiry?.read ? fieldExpiry.read(server, db, key, value, field) : value.store.get(field);
}

/** `strtod`, for which empty text is 0 and leading spaces pass. Text that is no number gives NaN. */
function scoreOf({ server }: Call, text: Bytes): number {
  const visible = upToNul(text);
  if (server.machine.profile.parts.readsAsNumber?.(visible, 'weight') === false) return NaN;
  const score = visible === '' ? 0 : (parseDouble(bytes(visible.replace(/^[ \t-\r]+/, ''))) ?? NaN);
  return score !== 0 && Math.abs(score) < SMALLEST_NORMAL ? NaN : score;
}

function compare<T extends string | number>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}

/** A missing weight comes first. */
function compareTexts({ text: a }: Weighed, { text: b }: Weighed): number {
  return a === null || b === null ? Number(a !== null) - Number(b !== null) : compare(a, b);
}

function compareScores(a: Weighed, b: Weighed): number {
  return compare(a.score, b.score) || compare(a.element, b.element);
}

/** `SORT` reads a sorted set only as a skiplist, and leaves it one. */
function unpack({ server }: Call, zset: SortedSetValue): SkiplistSorted {
  const { machine } = server;
  const { store } = zset;
  if (store instanceof SkiplistSorted) return store;
  machine.trace?.step(zset, 'sort.unpack', { length: zset.length });
  const skiplist = skiplistFor(machine, zset.length);
  machine.untraced(() => store.elements().forEach(({ member, score }) => skiplist.insert(member, score)));
  const [bytesBefore, bytesAfter] = [machine.heap.measure(store), machine.heap.measure(skiplist)];
  machine.heap.release(store);
  machine.heap.touch(zset.address);
  zset.store = skiplist;
  machine.trace?.step(zset, 'convert.done', {
    from: store.encoding,
    to: 'skiplist',
    bytesBefore,
    bytesAfter,
  });
  return skiplist;
}

function elementsOf(call: Call, value: Sortable): Bytes[] {
  if (value.type === 'list') return value.items.read(0, value.length, 'tail');
  return value.type === 'set'
    ? value.store.members()
    : Array.from(unpack(call, value).dict, ({ key }) => key);
}

/** With nothing to sort by, a list or sorted set has its own order, and only the wanted part is read. */
function unsorted(call: Call, value: Sortable, start: number, count: number, descending: boolean): Bytes[] {
  if (value.type === 'set') return value.store.members().slice(start, start + count);
  if (value.type === 'zset') {
    const store = unpack(call, value);
    return count === 0 ? [] : store.byRank(start, count, descending).map(({ member }) => member);
  }
  if (count === 0) return [];
  return value.items.read(descending ? value.length - 1 - start : start, count, descending ? 'head' : 'tail');
}

function sorted(call: Call, value: Sortable, start: number, count: number, options: Options): Bytes[] {
  const { alpha, by, descending, target } = options;
  const items = elementsOf(call, value).map((element): Weighed => {
    const weight = by === undefined ? element : lookUp(call, by, element);
    if (!alpha) return { element, score: weight === null ? 0 : scoreOf(call, weight), text: null };
    // A reply is collated by the locale, which is C here. What is stored is compared as bytes.
    return { element, score: 0, text: weight === null || target !== undefined ? weight : upToNul(weight) };
  });
  if (items.some(({ score }) => Number.isNaN(score))) throw NOT_A_NUMBER;
  const ascending = alpha ? compareTexts : compareScores;
  const order = descending ? (a: Weighed, b: Weighed): number => ascending(b, a) : ascending;
  if (by !== undefined && count < items.length) partialSort(items, order, start, start + count - 1);
  else items.sort(order);
  // The number of comparisons depends on the browser's sort, so the charge is for n log n of them.
  call.server.machine.cpu.charge(items.length * (32 - Math.clz32(items.length)) * COST.packedEntry);
  return items.slice(start, start + count).map(({ element }) => element);
}

function select(call: Call, value: Sortable, options: Options): Bytes[] {
  const start = Math.min(Math.max(options.offset, 0), value.length);
  const count = Math.min(options.count < 0 ? Infinity : options.count, value.length - start);
  if (options.sorts) return sorted(call, value, start, count, options);
  // A set has no order of its own, yet what is stored, or given to a script, must be the same on every server.
  if (value.type === 'set' && (options.target !== undefined || call.client.socket === null))
    return sorted(call, value, start, count, { ...options, alpha: true, by: undefined });
  return unsorted(call, value, start, count, options.descending);
}

function sort(call: Call, mayStore: boolean): void {
  const { args, db, reply, server } = call;
  const options = readSortOptions(call, mayStore);
  const { gets, target } = options;
  const value = db.lookup(args[1]!);
  if (value && value.type !== 'list' && value.type !== 'set' && value.type !== 'zset') throw WRONG_TYPE;
  const elements = value ? select(call, value, options) : [];
  const results =
    gets.length === 0
      ? elements
      : elements.flatMap((element) => gets.map((pattern) => lookUp(call, pattern, element)));

  if (target === undefined) {
    reply.array(results.length);
    return results.forEach((result) => reply.bulkOrNil(result));
  }
  reply.integer(results.length);
  if (results.length === 0) {
    if (db.delete(target)) db.changed(target, 'g', 'del');
    return;
  }
  // `GET` can repeat one large value for every element.
  requireRoom(
    server,
    results.reduce((sum, result) => sum + (result?.length ?? 0), 0),
  );
  const list = ListValue.createQuicklist(server);
  for (const result of results) list.items.push('tail', result ?? EMPTY);
  list.packIfSmall();
  requireRoomForBuilt(server, list);
  db.set(target, list);
  db.changed(target, 'l', 'sortstore', results.length);
}

export const sortCommands: Handlers = {
  sort: (call) => sort(call, true),
  sort_ro: (call) => sort(call, false),
};

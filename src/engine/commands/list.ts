import type { Bytes } from '../data/bytes';
import { INT64_MAX, INT64_MIN } from '../data/integer';
import type { Call, Handlers } from '../server/call';
import type { End } from '../structures/quicklist';
import { ListValue } from '../values/list';
import {
  NO_SUCH_KEY,
  arityError,
  clampRange,
  error,
  inRange,
  int64,
  keyword,
  long,
  multiPopArguments,
  nonNegative,
  readOptions,
  wordOf,
} from './arguments';
import { popOrWait } from './blocking';
import { fault } from '../protocol/errors';

const ENDS = { left: 'head', right: 'tail' } as const;

const EVENTS = {
  head: { push: 'lpush', pop: 'lpop' },
  tail: { push: 'rpush', pop: 'rpop' },
} as const;

function readEnd(text: Bytes): End {
  return ENDS[keyword(text, 'left', 'right')];
}

/** A position from 0, or null if the index lies outside the list. */
function positionOf(list: ListValue, text: Bytes): number | null {
  const index = long(text);
  const position = index < 0 ? index + list.length : index;
  return position >= 0 && position < list.length ? position : null;
}

function push({ args, db, reply, server }: Call, end: End, create: boolean): void {
  const key = args[1]!;
  const list = db.edit(key, 'list') ?? (create ? db.add(key, ListValue.create(server)) : null);
  if (!list) return reply.integer(0);
  list.expect(args, 2);
  for (let at = 2; at < args.length; at++) list.items.push(end, args[at]!);
  reply.integer(list.length);
  db.changed(key, 'l', EVENTS[end].push, args.length - 2);
}

function reportPop({ db }: Call, key: Bytes, list: ListValue, end: End, changes: number): void {
  list.packIfShrunk();
  db.changed(key, 'l', EVENTS[end].pop, changes);
  db.deleteIfEmpty(key, list);
}

function popMany(call: Call, key: Bytes, list: ListValue, end: End, wanted: number): void {
  const { reply } = call;
  const { length, items } = list;
  const count = Math.min(wanted, length);
  if (count === 0) return reply.array(0);
  reply.bulks(end === 'head' ? items.read(0, count, 'tail') : items.read(length - 1, count, 'head'));
  items.deleteRange(end === 'head' ? 0 : length - count, count);
  reportPop(call, key, list, end, count);
}

function popManyWithKey(call: Call, key: Bytes, list: ListValue, end: End, wanted: number): void {
  call.reply.array(2);
  call.reply.bulk(key);
  call.effect = [EVENTS[end].pop.toUpperCase(), key, Math.min(wanted, list.length)];
  popMany(call, key, list, end, wanted);
}

function pop(call: Call, end: End): void {
  const { args, db, reply, name } = call;
  if (args.length > 3) throw arityError(name);
  const key = args[1]!;
  const count = args[2] === undefined ? null : nonNegative(args[2]);
  const list = db.edit(key, 'list');
  if (count !== null) return list ? popMany(call, key, list, end, count) : reply.nilArray();
  if (!list) return reply.nil();
  reply.bulk(list.items.pop(end));
  reportPop(call, key, list, end, 1);
}

/** Redis counts no change for a client that it wakes, here or in `BLMOVE`. */
function blockingPop(call: Call, end: End): void {
  popOrWait(call, {
    type: 'list',
    keys: call.args.slice(1, -1),
    timeout: call.args.at(-1)!,
    take: (current, key, list, woken) => {
      current.reply.bulks([key, list.items.pop(end)]);
      current.effect = [EVENTS[end].pop.toUpperCase(), key];
      reportPop(current, key, list, end, woken ? 0 : 1);
    },
  });
}

function moveFrom(call: Call, source: ListValue, from: End, to: End, changes: number): void {
  const { args, db, reply, server } = call;
  const target = db.edit(args[2]!, 'list');
  const item = source.items.pop(from);
  const list = target ?? db.add(args[2]!, ListValue.create(server));
  list.expect([item]);
  list.items.push(to, item);
  db.changed(args[2]!, 'l', EVENTS[to].push, 0);
  reply.bulk(item);
  reportPop(call, args[1]!, source, from, changes);
}

function move(call: Call, from: End, to: End): void {
  const source = call.db.edit(call.args[1]!, 'list');
  if (source) moveFrom(call, source, from, to, 1);
  else call.reply.nil();
}

function blockingMove(call: Call, from: End, to: End): void {
  const { args } = call;
  popOrWait(call, {
    type: 'list',
    keys: [args[1]!],
    targets: [args[2]!],
    timeout: args.at(-1)!,
    take: (current, _, source, woken) => {
      moveFrom(current, source, from, to, woken ? 0 : 1);
      const ends = args.slice(3, -1).map((end) => (woken ? wordOf(end) : end));
      current.effect = [ends.length > 0 ? 'LMOVE' : 'RPOPLPUSH', args[1]!, args[2]!, ...ends];
    },
  });
}

function readPositionOptions({ args, server }: Call): {
  rank: number;
  count: number | null;
  maxLength: number;
} {
  const options: ReturnType<typeof readPositionOptions> = { rank: 1, count: null, maxLength: 0 };
  let overflows = false;
  readOptions(args, 3, {
    rank: (text) => {
      options.rank = server.machine.profile.traits.refusesOverflow
        ? inRange(text, -INT64_MAX, INT64_MAX)
        : long(text);
      overflows = int64(text) === INT64_MIN;
      if (options.rank !== 0) return;
      throw fault('rankZero');
    },
    count: (text) => (options.count = nonNegative(text, "COUNT can't be negative")),
    maxlen: (text) => (options.maxLength = nonNegative(text, "MAXLEN can't be negative")),
  });
  // Redis cannot negate the lowest integer. It then skips no match from the tail, and ignores the count.
  return overflows ? { ...options, rank: -1, count: options.count && 0 } : options;
}

export const listCommands: Handlers = {
  lpush: (call) => push(call, 'head', true),
  rpush: (call) => push(call, 'tail', true),
  lpushx: (call) => push(call, 'head', false),
  rpushx: (call) => push(call, 'tail', false),
  lpop: (call) => pop(call, 'head'),
  rpop: (call) => pop(call, 'tail'),
  lmove: (call) => move(call, readEnd(call.args[3]!), readEnd(call.args[4]!)),
  rpoplpush: (call) => move(call, 'tail', 'head'),
  blpop: (call) => blockingPop(call, 'head'),
  brpop: (call) => blockingPop(call, 'tail'),
  blmove: (call) => blockingMove(call, readEnd(call.args[3]!), readEnd(call.args[4]!)),
  brpoplpush: (call) => blockingMove(call, 'tail', 'head'),
  llen: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'list')?.length ?? 0),

  lmpop: (call) => {
    const { keys, end, count } = multiPopArguments(call.args, 'left', 'right');
    for (const key of keys) {
      const list = call.db.edit(key, 'list');
      if (list) return popManyWithKey(call, key, list, ENDS[end], count);
    }
    call.reply.nilArray();
  },

  blmpop: (call) => {
    const { keys, end, count } = multiPopArguments(call.args.slice(1), 'left', 'right');
    popOrWait(call, {
      type: 'list',
      keys,
      timeout: call.args[1]!,
      take: (current, key, list) => popManyWithKey(current, key, list, ENDS[end], count),
    });
  },

  lindex: ({ args, db, reply }) => {
    const list = db.read(args[1]!, 'list');
    const position = list && positionOf(list, args[2]!);
    reply.bulkOrNil(list && position !== null ? list.items.read(position, 1, 'head')[0]! : null);
  },

  lset: ({ args, db, reply }) => {
    const list = db.edit(args[1]!, 'list');
    if (!list) throw NO_SUCH_KEY;
    const position = positionOf(list, args[2]!);
    list.expect(args, 3);
    if (position === null) throw error('index out of range');
    list.items.replace(position, args[3]!);
    list.packIfShrunk();
    reply.ok();
    db.changed(args[1]!, 'l', 'lset');
  },

  linsert: ({ args, db, reply }) => {
    const after = keyword(args[2]!, 'before', 'after') === 'after';
    const list = db.edit(args[1]!, 'list');
    if (!list) return reply.integer(0);
    list.expect(args, 4);
    if (!list.items.insertBeside(args[3]!, after, args[4]!)) return reply.integer(-1);
    db.changed(args[1]!, 'l', 'linsert');
    reply.integer(list.length);
  },

  lrange: ({ args, db, reply }) => {
    const [first, last] = [long(args[2]!), long(args[3]!)];
    const list = db.read(args[1]!, 'list');
    const { start, count } = clampRange(first, last, list?.length ?? 0);
    reply.bulks(list && count > 0 ? list.items.read(start, count, 'tail') : []);
  },

  ltrim: ({ args, db, reply }) => {
    const [first, last] = [long(args[2]!), long(args[3]!)];
    const list = db.edit(args[1]!, 'list');
    if (!list) return reply.ok();
    const { length } = list;
    const { start, count } = clampRange(first, last, length);
    list.items.deleteRange(0, start);
    list.items.deleteRange(count, list.length - count);
    list.packIfShrunk();
    db.changed(args[1]!, 'l', 'ltrim', length - count);
    db.deleteIfEmpty(args[1]!, list);
    reply.ok();
  },

  lrem: ({ args, db, reply }) => {
    const count = long(args[2]!);
    const list = db.edit(args[1]!, 'list');
    if (!list) return reply.integer(0);
    let removed = 0;
    list.items.match(args[3]!, count < 0 ? 'tail' : 'head', (equal) => {
      if (!equal) return 'next';
      return ++removed === Math.abs(count) ? 'removeAndStop' : 'remove';
    });
    if (removed > 0) {
      list.packIfShrunk();
      db.changed(args[1]!, 'l', 'lrem', removed);
    }
    db.deleteIfEmpty(args[1]!, list);
    reply.integer(removed);
  },

  lpos: (call) => {
    const { args, db, reply } = call;
    const { rank, count, maxLength } = readPositionOptions(call);
    const list = db.read(args[1]!, 'list');
    const found: number[] = [];
    let seen = 0;
    let matches = 0;
    list?.items.match(args[2]!, rank < 0 ? 'tail' : 'head', (equal) => {
      if (maxLength > 0 && seen >= maxLength) return 'stop';
      if (equal && ++matches >= Math.abs(rank)) found.push(rank < 0 ? list.length - 1 - seen : seen);
      seen++;
      return found.length > 0 && found.length === (count ?? 1) ? 'stop' : 'next';
    });
    if (count !== null) reply.array(found.length);
    else if (found.length === 0) reply.nil();
    for (const position of found) reply.integer(position);
  },
};

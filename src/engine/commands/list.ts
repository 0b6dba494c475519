import type { Bytes } from '../data/bytes';
import { INT64_MIN } from '../data/integer';
import type { Call, Handlers } from '../server/call';
import type { End } from '../structures/quicklist';
import { ListValue } from '../values/list';
import {
  NO_SUCH_KEY,
  arityError,
  clampRange,
  error,
  int64,
  keyword,
  long,
  multiPopArguments,
  nonNegative,
  readOptions,
} from './arguments';

const ENDS = { left: 'head', right: 'tail' } as const;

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
  for (let at = 2; at < args.length; at++) list.items.push(end, args[at]!);
  reply.integer(list.length);
}

function popMany({ db, reply }: Call, key: Bytes, list: ListValue, end: End, wanted: number): void {
  const { length, items } = list;
  const count = Math.min(wanted, length);
  if (count === 0) return reply.array(0);
  reply.bulks(end === 'head' ? items.read(0, count, 'tail') : items.read(length - 1, count, 'head'));
  items.deleteRange(end === 'head' ? 0 : length - count, count);
  db.deleteIfEmpty(key, list);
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
  db.deleteIfEmpty(key, list);
}

function move({ args, db, reply, server }: Call, from: End, to: End): void {
  const source = db.edit(args[1]!, 'list');
  if (!source) return reply.nil();
  const target = db.edit(args[2]!, 'list');
  const item = source.items.pop(from);
  (target ?? db.add(args[2]!, ListValue.create(server))).items.push(to, item);
  reply.bulk(item);
  db.deleteIfEmpty(args[1]!, source);
}

function readPositionOptions(args: readonly Bytes[]): {
  rank: number;
  count: number | null;
  maxLength: number;
} {
  const options: ReturnType<typeof readPositionOptions> = { rank: 1, count: null, maxLength: 0 };
  let overflows = false;
  readOptions(args, 3, {
    rank: (text) => {
      options.rank = long(text);
      overflows = int64(text) === INT64_MIN;
      if (options.rank !== 0) return;
      throw error(
        "RANK can't be zero: use 1 to start from the first match, 2 from the second ... " +
          'or use negative to start from the end of the list',
      );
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
  llen: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'list')?.length ?? 0),

  lmpop: (call) => {
    const { keys, end, count } = multiPopArguments(call.args, 'left', 'right');
    for (const key of keys) {
      const list = call.db.edit(key, 'list');
      if (!list) continue;
      call.reply.array(2);
      call.reply.bulk(key);
      return popMany(call, key, list, ENDS[end], count);
    }
    call.reply.nilArray();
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
    if (position === null) throw error('index out of range');
    list.items.replace(position, args[3]!);
    reply.ok();
  },

  linsert: ({ args, db, reply }) => {
    const after = keyword(args[2]!, 'before', 'after') === 'after';
    const list = db.edit(args[1]!, 'list');
    if (!list) return reply.integer(0);
    reply.integer(list.items.insertBeside(args[3]!, after, args[4]!) ? list.length : -1);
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
    reply.ok();
    if (!list) return;
    const { start, count } = clampRange(first, last, list.length);
    list.items.deleteRange(0, start);
    list.items.deleteRange(count, list.length - count);
    db.deleteIfEmpty(args[1]!, list);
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
    db.deleteIfEmpty(args[1]!, list);
    reply.integer(removed);
  },

  lpos: ({ args, db, reply }) => {
    const { rank, count, maxLength } = readPositionOptions(args);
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

/** Reading, counting and removing ranges of a sorted set, by rank, score or member. */
import type { Call, Handlers } from '../server/call';
import type { Scored } from '../structures/range';
import { SortedSetValue } from '../values/zset';
import type { SortedStore } from '../values/zset-store';
import { clampRange, error, long, readOptions, refuseIf } from './arguments';
import { storeResult } from './results';
import { readSorted, replyWithElements } from './zset';
import { memberRange, scoreRange } from './zset-bounds';

const RANGES = { score: scoreRange, member: memberRange };

type By = 'rank' | keyof typeof RANGES;

/** The older commands fix by their names what `ZRANGE` takes as options. */
interface Form {
  by?: By;
  reverse?: boolean;
}

/** `zrangeGenericCommand` */
function select(call: Call, form: Form, store = false): { elements: Scored[]; withScores: boolean; by: By } {
  const { args, db } = call;
  const keyAt = store ? 2 : 1;
  const options = { ...form, withScores: false, offset: 0, count: -1 };
  const rangeBy = (by: By): void => {
    refuseIf(options.by);
    options.by = by;
  };
  readOptions(args, keyAt + 3, {
    withscores: !store && (() => (options.withScores = true)),
    limit: (offset, count) => Object.assign(options, { offset: long(offset), count: long(count) }),
    rev: () => {
      refuseIf(options.reverse !== undefined);
      options.reverse = true;
    },
    byscore: () => rangeBy('score'),
    bylex: () => rangeBy('member'),
  });
  const { by = 'rank', reverse = false, withScores, offset, count } = options;
  if (count !== -1 && by === 'rank') {
    throw error('syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX');
  }
  if (withScores && by === 'member')
    throw error('syntax error, WITHSCORES not supported in combination with BYLEX');

  const [from, to] = [args[keyAt + 1]!, args[keyAt + 2]!];
  let read: (zset: SortedStore) => Scored[];
  if (by === 'rank') {
    const [first, last] = [long(from), long(to)];
    read = (zset) => {
      const part = clampRange(first, last, zset.length);
      return part.count > 0 ? zset.byRank(part.start, part.count, reverse) : [];
    };
  } else {
    const range = reverse ? RANGES[by](call, to, from) : RANGES[by](call, from, to);
    read = (zset) => (offset >= zset.length ? [] : zset.inRange(range, { reverse, offset, count }));
  }
  const zset = db.read(args[keyAt]!, 'zset');
  return { elements: zset ? read(zset.store) : [], withScores, by };
}

function answer(call: Call, form: Form): void {
  const { elements, withScores } = select(call, form);
  replyWithElements(call, elements, withScores);
}

function count(call: Call, by: keyof typeof RANGES): void {
  const range = RANGES[by](call, call.args[2]!, call.args[3]!);
  call.reply.integer(readSorted(call)?.countIn(range) ?? 0);
}

function removeFrom({ args, db, name, reply }: Call, remove: (zset: SortedStore) => void): void {
  const zset = db.edit(args[1]!, 'zset');
  if (!zset) return reply.integer(0);
  const before = zset.length;
  remove(zset.store);
  const removed = before - zset.length;
  if (removed > 0) db.changed(args[1]!, 'z', name, removed);
  db.deleteIfEmpty(args[1]!, zset);
  reply.integer(removed);
}

function removeRange(call: Call, by: keyof typeof RANGES): void {
  const range = RANGES[by](call, call.args[2]!, call.args[3]!);
  removeFrom(call, (zset) => zset.deleteRange(range));
}

export const sortedRangeCommands: Handlers = {
  zrange: (call) => answer(call, {}),
  zrevrange: (call) => answer(call, { by: 'rank', reverse: true }),
  zrangebyscore: (call) => answer(call, { by: 'score', reverse: false }),
  zrevrangebyscore: (call) => answer(call, { by: 'score', reverse: true }),
  zrangebylex: (call) => answer(call, { by: 'member', reverse: false }),
  zrevrangebylex: (call) => answer(call, { by: 'member', reverse: true }),

  zrangestore: (call) => {
    const { server } = call;
    const { elements, by } = select(call, {}, true);
    // Only a range of ranks knows its size beforehand. The others start small, and may convert.
    const result = SortedSetValue.create(server, by === 'rank' ? elements.length : 0, 0);
    for (const { member, score } of elements)
      if (result.store.score(member) === null) result.insert(member, score);
    storeResult(call, result);
  },

  zcount: (call) => count(call, 'score'),
  zlexcount: (call) => count(call, 'member'),

  zremrangebyscore: (call) => removeRange(call, 'score'),
  zremrangebylex: (call) => removeRange(call, 'member'),
  zremrangebyrank: (call) => {
    const [first, last] = [long(call.args[2]!), long(call.args[3]!)];
    removeFrom(call, (zset) => {
      const part = clampRange(first, last, zset.length);
      if (part.count > 0) zset.deleteRanks(part.start, part.count);
    });
  },
};

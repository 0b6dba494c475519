import type { Bytes } from '../data/bytes';
import { replyDouble } from '../releases/doubles';
import type { Call, Handlers } from '../server/call';
import type { Scored } from '../structures/range';
import { SortedSetValue } from '../values/zset';
import type { SortedStore } from '../values/zset-store';
import { double, error, multiPopArguments, nonNegative, refuseIf, wordOf } from './arguments';
import { popOrWait } from './blocking';
import { pick, pickArguments } from './random-picks';

const ADD_FLAGS = new Set(['nx', 'xx', 'gt', 'lt', 'ch', 'incr']);

export function readSorted({ args, db }: Call): SortedStore | undefined {
  return db.read(args[1]!, 'zset')?.store;
}

function replyWithPair(call: Call, { member, score }: Scored): void {
  call.reply.bulk(member);
  replyWithScore(call, score);
}

export function replyWithElements(call: Call, elements: readonly Scored[], withScores: boolean): void {
  if (withScores) call.reply.pairs(elements, (element) => replyWithPair(call, element));
  else call.reply.bulks(elements.map(({ member }) => member));
}

export function replyWithScore({ reply, server }: Call, score: number | null | undefined): void {
  if (typeof score === 'number') reply.decimal(replyDouble(server.machine, score));
  else reply.nil();
}

function readAddArguments(call: Call, flags: string[]): Scored[] {
  const { args } = call;
  let at = 2;
  for (; at < args.length && ADD_FLAGS.has(wordOf(args[at]!)); at++) flags.push(wordOf(args[at]!));
  refuseIf(at === args.length || (args.length - at) % 2 === 1);
  if (flags.includes('nx') && flags.includes('xx'))
    throw error('XX and NX options at the same time are not compatible');
  if (flags.length > 1 && ['nx', 'gt', 'lt'].filter((flag) => flags.includes(flag)).length > 1) {
    throw error('GT, LT, and/or NX options at the same time are not compatible');
  }
  if (flags.includes('incr') && args.length - at > 2)
    throw error('INCR option supports a single increment-element pair');
  const elements: Scored[] = [];
  for (; at < args.length; at += 2) elements.push({ score: double(call, args[at]!), member: args[at + 1]! });
  return elements;
}

/** `zaddGenericCommand` */
function add(call: Call, flags: string[]): void {
  const { args, db, reply, server } = call;
  const elements = readAddArguments(call, flags);
  let zset = db.edit(args[1]!, 'zset');
  const byLongest = server.machine.profile.traits.sizesByLongestMember;
  const { member: sample } = byLongest
    ? elements.reduce((a, b) => (b.member.length > a.member.length ? b : a))
    : elements[0]!;
  zset?.expect(elements.length, byLongest && sample);
  if (!zset && !flags.includes('xx'))
    zset = db.add(args[1]!, SortedSetValue.createFor(server, elements.length, sample));

  let added = 0;
  let changed = 0;
  let result: number | null = null;
  for (const { member, score } of elements) {
    const present = zset?.store.update(member, (old) => {
      if (flags.includes('nx')) return null;
      const wanted = flags.includes('incr') ? old + score : score;
      if (Number.isNaN(wanted)) throw error('resulting score is not a number (NaN)');
      if ((flags.includes('gt') && wanted <= old) || (flags.includes('lt') && wanted >= old)) return null;
      result = wanted;
      if (wanted === old) return null;
      changed++;
      return wanted;
    });
    if (present || flags.includes('xx')) continue;
    zset?.insert(member, score);
    result = score;
    added++;
  }
  if (flags.includes('incr')) replyWithScore(call, result);
  else reply.integer(flags.includes('ch') ? added + changed : added);
  if (added + changed > 0)
    db.changed(args[1]!, 'z', flags.includes('incr') ? 'zincr' : 'zadd', added + changed);
}

function rank(call: Call, reverse: boolean): void {
  const zset = readSorted(call);
  const found = zset?.rank(call.args[2]!) ?? null;
  if (!zset || found === null) return call.reply.nil();
  const { length } = zset;
  if (reverse)
    call.server.machine.trace?.step(zset, 'rank.reverse', { member: call.args[2]!, rank: found, length });
  call.reply.integer(reverse ? length - 1 - found : found);
}

/** Each is found at its end, and then deleted by name like any other. */
function takeFromEnd(
  { db }: Call,
  key: Bytes,
  zset: SortedSetValue,
  highest: boolean,
  count: number,
): Scored[] {
  const taken = Array.from({ length: Math.min(count, zset.length) }, () => {
    const element = zset.store.byRank(0, 1, highest)[0]!;
    zset.store.delete(element.member);
    return element;
  });
  if (count > 0) db.changed(key, 'z', highest ? 'zpopmax' : 'zpopmin', taken.length);
  db.deleteIfEmpty(key, zset);
  return taken;
}

function pop(call: Call, highest: boolean): void {
  const { args, db, reply } = call;
  refuseIf(args.length > 3);
  const count = args[2] === undefined ? null : nonNegative(args[2]);
  const zset = db.edit(args[1]!, 'zset');
  const taken = zset ? takeFromEnd(call, args[1]!, zset, highest, count ?? 1) : [];
  if (count !== null) return replyWithElements(call, taken, true);
  reply.array(taken.length * 2);
  for (const element of taken) replyWithPair(call, element);
}

function popManyWithKey(call: Call, key: Bytes, zset: SortedSetValue, highest: boolean, count: number): void {
  const { reply } = call;
  const taken = takeFromEnd(call, key, zset, highest, count);
  call.effect = [highest ? 'ZPOPMAX' : 'ZPOPMIN', key, taken.length];
  reply.array(2);
  reply.bulk(key);
  reply.array(taken.length);
  for (const element of taken) {
    reply.array(2);
    replyWithPair(call, element);
  }
}

function blockingPop(call: Call, highest: boolean): void {
  popOrWait(call, {
    type: 'zset',
    keys: call.args.slice(1, -1),
    timeout: call.args.at(-1)!,
    take: (current, key, zset) => {
      const [element] = takeFromEnd(current, key, zset, highest, 1);
      current.effect = [highest ? 'ZPOPMAX' : 'ZPOPMIN', key];
      current.reply.array(3);
      current.reply.bulk(key);
      replyWithPair(current, element!);
    },
  });
}

export const sortedSetCommands: Handlers = {
  zadd: (call) => add(call, []),
  zincrby: (call) => add(call, ['incr']),

  zrem: ({ args, db, reply }) => {
    const zset = db.edit(args[1]!, 'zset');
    if (!zset) return reply.integer(0);
    const removed = args.slice(2).filter((member) => zset.length > 0 && zset.store.delete(member)).length;
    if (removed > 0) db.changed(args[1]!, 'z', 'zrem', removed);
    db.deleteIfEmpty(args[1]!, zset);
    reply.integer(removed);
  },

  zcard: (call) => call.reply.integer(readSorted(call)?.length ?? 0),
  zscore: (call) => replyWithScore(call, readSorted(call)?.score(call.args[2]!)),
  zmscore: (call) => {
    const zset = readSorted(call);
    call.reply.array(call.args.length - 2);
    for (const member of call.args.slice(2)) replyWithScore(call, zset?.score(member));
  },
  zrank: (call) => rank(call, false),
  zrevrank: (call) => rank(call, true),

  zpopmin: (call) => pop(call, false),
  zpopmax: (call) => pop(call, true),
  zmpop: (call) => {
    const { args, db, reply } = call;
    const { keys, end, count } = multiPopArguments(args, 'min', 'max');
    for (const key of keys) {
      const zset = db.edit(key, 'zset');
      if (zset) return popManyWithKey(call, key, zset, end === 'max', count);
    }
    reply.nilArray();
  },

  bzpopmin: (call) => blockingPop(call, false),
  bzpopmax: (call) => blockingPop(call, true),
  bzmpop: (call) => {
    const { keys, end, count } = multiPopArguments(call.args.slice(1), 'min', 'max');
    popOrWait(call, {
      type: 'zset',
      keys,
      timeout: call.args[1]!,
      take: (current, key, zset) => popManyWithKey(current, key, zset, end === 'max', count),
    });
  },

  zrandmember: (call) => {
    const { args, reply } = call;
    if (args.length === 2) return reply.bulkOrNil(readSorted(call)?.random().member ?? null);
    const { count, withValues } = pickArguments(args, 'withscores');
    const zset = readSorted(call);
    if (!zset) return reply.array(0);
    const population = {
      length: zset.length,
      all: () => zset.elements().reverse(),
      random: () => zset.random(),
      name: ({ member }: Scored) => member,
    };
    replyWithElements(call, pick(call, population, count), withValues);
  },
};

import { bytes } from '../data/bytes';
import { isFiniteLongDouble } from '../data/long-double';
import type { Call, Handlers } from '../server/call';
import { type Field, HashValue } from '../values/hash';
import { arityError, error, int64 } from './arguments';
import { ZERO, floatSum, integerSum, longDouble } from './counter';
import { pick, pickArguments } from './random-picks';

function read({ args, db }: Call): HashValue['store'] | undefined {
  return db.read(args[1]!, 'hash')?.store;
}

function editOrCreate({ args, db, server }: Call): HashValue {
  return db.edit(args[1]!, 'hash') ?? db.add(args[1]!, HashValue.create(server));
}

/** Returns how many of the fields were new. */
function setFields(call: Call): number {
  const { args, db, name } = call;
  if (args.length % 2 === 1) throw arityError(name);
  const hash = editOrCreate(call);
  hash.expect(args.length / 2 - 1);
  hash.prepareFor(args, 2);
  let added = 0;
  for (let at = 2; at < args.length; at += 2) if (hash.set(args[at]!, args[at + 1]!)) added++;
  db.changed(args[1]!, 'h', 'hset', args.length / 2 - 1);
  return added;
}

export const hashCommands: Handlers = {
  hset: (call) => call.reply.integer(setFields(call)),
  hmset: (call) => {
    setFields(call);
    call.reply.ok();
  },
  hsetnx: (call) => {
    const [field, value] = [call.args[2]!, call.args[3]!];
    const hash = editOrCreate(call);
    if (!call.server.machine.profile.traits.checksEveryField) hash.prepareFor(call.args, 2);
    const added = hash.store.get(field) === null && hash.set(field, value);
    call.reply.integer(Number(added));
    if (added) call.db.changed(call.args[1]!, 'h', 'hset');
  },

  hincrby: (call) => {
    const field = call.args[2]!;
    const by = int64(call.args[3]!);
    const hash = editOrCreate(call);
    const sum = integerSum(int64(hash.store.get(field) ?? ZERO, 'hash value is not an integer'), by);
    hash.set(field, bytes(String(sum)));
    call.reply.integer(sum);
    call.db.changed(call.args[1]!, 'h', 'hincrby');
  },
  hincrbyfloat: (call) => {
    const field = call.args[2]!;
    const by = longDouble(call, call.args[3]!);
    if (!isFiniteLongDouble(by)) throw error('value is NaN or Infinity');
    const hash = editOrCreate(call);
    const sum = floatSum(
      call,
      longDouble(call, hash.store.get(field) ?? ZERO, 'hash value is not a float'),
      by,
    );
    hash.set(field, sum);
    call.effect = ['HSET', call.args[1]!, field, sum];
    call.reply.bulk(sum);
    call.db.changed(call.args[1]!, 'h', 'hincrbyfloat');
  },

  hdel: ({ args, db, reply }) => {
    const hash = db.edit(args[1]!, 'hash');
    if (!hash) return reply.integer(0);
    const removed = args.slice(2).filter((field) => hash.length > 0 && hash.store.delete(field)).length;
    if (removed > 0) db.changed(args[1]!, 'h', 'hdel', removed);
    db.deleteIfEmpty(args[1]!, hash);
    reply.integer(removed);
  },

  hget: (call) => call.reply.bulkOrNil(read(call)?.get(call.args[2]!) ?? null),
  hmget: (call) => {
    const hash = read(call);
    call.reply.array(call.args.length - 2);
    for (const field of call.args.slice(2)) call.reply.bulkOrNil(hash?.get(field) ?? null);
  },
  hexists: (call) => call.reply.integer(Number(typeof read(call)?.get(call.args[2]!) === 'string')),
  hstrlen: (call) => call.reply.integer(read(call)?.get(call.args[2]!)?.length ?? 0),
  hlen: (call) => call.reply.integer(read(call)?.length ?? 0),

  hkeys: (call) => call.reply.bulks((read(call)?.fields() ?? []).map(([field]) => field)),
  hvals: (call) => call.reply.bulks((read(call)?.fields() ?? []).map(([, value]) => value)),
  hgetall: (call) => {
    const fields = read(call)?.fields() ?? [];
    call.reply.map(fields.length);
    for (const text of fields.flat()) call.reply.bulk(text);
  },

  hrandfield: (call) => {
    const { args, reply } = call;
    if (args.length === 2) return reply.bulkOrNil(read(call)?.random()[0] ?? null);
    const { count, withValues } = pickArguments(args, 'withvalues');
    const hash = read(call);
    if (!hash) return reply.array(0);
    const population = {
      length: hash.length,
      all: () => hash.fields(),
      random: () => hash.random(),
      name: ([field]: Field) => field,
    };
    const fields = pick(call, population, count);
    if (!withValues) reply.bulks(fields.map(([field]) => field));
    else {
      reply.pairs(fields, ([field, value]) => {
        reply.bulk(field);
        reply.bulk(value);
      });
    }
  },
};

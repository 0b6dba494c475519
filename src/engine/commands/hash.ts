import { type Bytes, bytes } from '../data/bytes';
import { isFiniteLongDouble } from '../data/long-double';
import type { Call, Handlers } from '../server/call';
import { type Field, HashValue } from '../values/hash';
import { arityError, error, int64 } from './arguments';
import { ZERO, floatSum, integerSum, longDouble } from './counter';
import { type Population, pick, pickArguments } from './random-picks';

/** How the commands reach a hash's fields. A release in which fields can expire has ways of its own. */
interface Access {
  get(call: Call, hash: HashValue, field: Bytes): Bytes | null;
  /** With the hash that the write is to go to. */
  getForWrite(call: Call, hash: HashValue, field: Bytes): { text: Bytes | null; hash: HashValue };
  /** Follows `getForWrite`. */
  set(call: Call, hash: HashValue, field: Bytes, value: Bytes): void;
  /** These two return how many fields came or went. */
  setAll(call: Call, hash: HashValue, fields: readonly Field[]): number;
  remove(call: Call, hash: HashValue, fields: readonly Bytes[]): number;
  population(call: Call, hash: HashValue): Omit<Population<Field>, 'name'>;
}

const PLAIN: Access = {
  get: (_, { store }, field) => store.get(field),
  getForWrite: (_, hash, field) => ({ text: hash.store.get(field), hash }),
  set: (_, hash, field, value) => hash.set(field, value),
  setAll: (_, hash, fields) => fields.filter(([field, value]) => hash.set(field, value)).length,
  remove: (_, hash, fields) => fields.filter((field) => hash.length > 0 && hash.store.delete(field)).length,
  population: (_, { store }) => ({
    length: store.length,
    all: () => store.fields(),
    random: () => store.random(),
  }),
};

function read({ args, db }: Call): HashValue | null {
  return db.read(args[1]!, 'hash');
}

export function editOrCreate({ args, db, server }: Call): HashValue {
  return db.edit(args[1]!, 'hash') ?? db.add(args[1]!, HashValue.create(server));
}

export function hashCommandsWith(own: Partial<Access>): Handlers {
  const access = { ...PLAIN, ...own };
  const get = (call: Call, hash = read(call), field = call.args[2]!): Bytes | null =>
    hash && access.get(call, hash, field);
  const all = (call: Call): Field[] => read(call)?.store.fields() ?? [];

  /** Returns how many of the fields were new. */
  function setFields(call: Call): number {
    const { args, db, name } = call;
    if (args.length % 2 === 1) throw arityError(name);
    const hash = editOrCreate(call);
    const fields: Field[] = [];
    for (let at = 2; at < args.length; at += 2) fields.push([args[at]!, args[at + 1]!]);
    hash.expect(fields.length);
    hash.prepareFor(args, 2);
    const added = access.setAll(call, hash, fields);
    db.changed(args[1]!, 'h', 'hset', fields.length);
    return added;
  }

  return {
    hset: (call) => call.reply.integer(setFields(call)),
    hmset: (call) => {
      setFields(call);
      call.reply.ok();
    },
    hsetnx: (call) => {
      const [field, value] = [call.args[2]!, call.args[3]!];
      const found = editOrCreate(call);
      if (!call.server.machine.profile.traits.checksEveryField) found.prepareFor(call.args, 2);
      const { text, hash } = access.getForWrite(call, found, field);
      if (text === null) access.set(call, hash, field, value);
      call.reply.integer(Number(text === null));
      if (text === null) call.db.changed(call.args[1]!, 'h', 'hset');
    },

    hincrby: (call) => {
      const field = call.args[2]!;
      const by = int64(call.args[3]!);
      const { text, hash } = access.getForWrite(call, editOrCreate(call), field);
      const sum = integerSum(int64(text ?? ZERO, 'hash value is not an integer'), by);
      access.set(call, hash, field, bytes(String(sum)));
      call.reply.integer(sum);
      call.db.changed(call.args[1]!, 'h', 'hincrby');
    },
    hincrbyfloat: (call) => {
      const field = call.args[2]!;
      const by = longDouble(call, call.args[3]!);
      if (!isFiniteLongDouble(by)) throw error('value is NaN or Infinity');
      const { text, hash } = access.getForWrite(call, editOrCreate(call), field);
      const sum = floatSum(call, longDouble(call, text ?? ZERO, 'hash value is not a float'), by);
      call.effect = ['HSET', call.args[1]!, field, sum];
      access.set(call, hash, field, sum);
      call.reply.bulk(sum);
      call.db.changed(call.args[1]!, 'h', 'hincrbyfloat');
    },

    hdel: (call) => {
      const { args, db, reply } = call;
      const hash = db.edit(args[1]!, 'hash');
      if (!hash) return reply.integer(0);
      const removed = access.remove(call, hash, args.slice(2));
      if (removed > 0) {
        db.changed(args[1]!, 'h', 'hdel', removed);
        db.deleteIfEmpty(args[1]!, hash);
      }
      reply.integer(removed);
    },

    hget: (call) => call.reply.bulkOrNil(get(call)),
    hmget: (call) => {
      const hash = read(call);
      call.reply.array(call.args.length - 2);
      for (const field of call.args.slice(2)) call.reply.bulkOrNil(get(call, hash, field));
    },
    hexists: (call) => call.reply.integer(Number(get(call) !== null)),
    hstrlen: (call) => call.reply.integer(get(call)?.length ?? 0),
    hlen: (call) => call.reply.integer(read(call)?.length ?? 0),

    hkeys: (call) => call.reply.bulks(all(call).map(([field]) => field)),
    hvals: (call) => call.reply.bulks(all(call).map(([, value]) => value)),
    hgetall: (call) => {
      const fields = all(call);
      call.reply.map(fields.length);
      for (const text of fields.flat()) call.reply.bulk(text);
    },

    hrandfield: (call) => {
      const { args, reply } = call;
      const asked = args.length > 2 ? pickArguments(args, 'withvalues') : null;
      const hash = read(call);
      const population = hash && access.population(call, hash);
      if (!population?.length) return asked ? reply.array(0) : reply.nil();
      if (!asked) return reply.bulk(population.random()[0]);
      const fields = pick(call, { ...population, name: ([field]) => field }, asked.count);
      if (!asked.withValues) reply.bulks(fields.map(([field]) => field));
      else {
        reply.pairs(fields, ([field, value]) => {
          reply.bulk(field);
          reply.bulk(value);
        });
      }
    },
  };
}

export const hashCommands = hashCommandsWith({});

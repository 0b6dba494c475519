import type { Bytes } from '../data/bytes';
import type { Call, Handlers } from '../server/call';
import { ofType } from '../server/database';
import { SetValue } from '../values/set';
import { nonNegative, refuseIf } from './arguments';
import { pick, pickCount } from './random-picks';

/** When fewer than a fifth as many stay as go, it is cheaper to move those that stay into a new set. */
const REBUILD_RATIO = 5;

export function replyWithMembers({ reply }: Call, members: readonly Bytes[]): void {
  reply.set(members.length);
  for (const member of members) reply.bulk(member);
}

function popOne({ store }: SetValue): Bytes {
  const member = store.random();
  store.delete(member);
  return member;
}

function popMany(call: Call, set: SetValue, count: number): Bytes[] {
  const { args, db, server } = call;
  const staying = set.length - count;
  if (count > 0) db.changed(args[1]!, 's', 'spop', Math.min(count, set.length));
  if (staying * REBUILD_RATIO > count) return Array.from({ length: count }, () => popOne(set));

  const kept = Array.from({ length: Math.max(0, staying) }, () => popOne(set));
  const popped = set.store.members();
  if (kept.length === 0) {
    db.delete(args[1]!);
    db.notify(args[1]!, 'g', 'del');
  } else {
    const rebuilt = SetValue.createLike(server, set, kept[0]);
    for (const member of kept) rebuilt.add(member);
    db.overwrite(args[1]!, rebuilt);
  }
  return popped;
}

/** Which members go is a matter of chance, so the log names them. */
function popAndLog(call: Call, set: SetValue, count: number): Bytes[] {
  const { args, db, server } = call;
  const all = count >= set.length;
  const popped = popMany(call, set, count);
  call.effect = all ? ['DEL', args[1]!] : null;
  if (!all) for (const member of popped) server.propagation.also(db.id, ['SREM', args[1]!, member]);
  return popped;
}

export const setCommands: Handlers = {
  sadd: ({ args, db, reply, server }) => {
    const known = db.edit(args[1]!, 'set');
    known?.expect(args.length - 2);
    const set = known ?? db.add(args[1]!, SetValue.create(server, args[2], args.length - 2));
    let added = 0;
    for (let at = 2; at < args.length; at++) if (set.add(args[at]!)) added++;
    if (added > 0) db.changed(args[1]!, 's', 'sadd', added);
    reply.integer(added);
  },

  srem: ({ args, db, reply }) => {
    const set = db.edit(args[1]!, 'set');
    if (!set) return reply.integer(0);
    const removed = args.slice(2).filter((member) => set.length > 0 && set.store.delete(member)).length;
    if (removed > 0) db.changed(args[1]!, 's', 'srem', removed);
    db.deleteIfEmpty(args[1]!, set);
    reply.integer(removed);
  },

  smove: ({ args, db, reply, server }) => {
    const [from, to, member] = [args[1]!, args[2]!, args[3]!];
    const [found, other] = [db.lookupForWrite(from), db.lookupForWrite(to)];
    const source = ofType(found, 'set');
    if (!source) return reply.integer(0);
    const target = ofType(other, 'set');
    if (source === target) return reply.integer(Number(source.store.has(member)));
    if (!source.store.delete(member)) return reply.integer(0);
    db.changed(from, 's', 'srem');
    db.deleteIfEmpty(from, source);
    if ((target ?? db.add(to, SetValue.create(server, member))).add(member)) db.changed(to, 's', 'sadd');
    reply.integer(1);
  },

  sismember: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'set')?.store.has(args[2]!) ? 1 : 0),
  smismember: ({ args, db, reply }) => {
    const set = db.read(args[1]!, 'set');
    reply.array(args.length - 2);
    for (const member of args.slice(2)) reply.integer(set?.store.has(member) ? 1 : 0);
  },
  scard: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'set')?.length ?? 0),
  smembers: (call) => replyWithMembers(call, call.db.read(call.args[1]!, 'set')?.store.members() ?? []),

  spop: (call) => {
    const { args, db, reply } = call;
    refuseIf(args.length > 3);
    const count = args[2] === undefined ? null : nonNegative(args[2]);
    const set = db.edit(args[1]!, 'set');
    if (count !== null) return replyWithMembers(call, set ? popAndLog(call, set, count) : []);
    if (!set) return reply.nil();
    db.changed(args[1]!, 's', 'spop');
    const member = popOne(set);
    call.effect = ['SREM', args[1]!, member];
    reply.bulk(member);
    db.deleteIfEmpty(args[1]!, set);
  },

  srandmember: (call) => {
    const { args, db, reply } = call;
    refuseIf(args.length > 3);
    const count = args[2] === undefined ? null : pickCount(args[2]);
    const set = db.read(args[1]!, 'set')?.store;
    if (count === null) return reply.bulkOrNil(set?.random() ?? null);
    if (!set) return reply.array(0);
    const population = {
      length: set.length,
      all: () => set.members(),
      random: () => set.random(),
      name: (member: Bytes) => member,
    };
    reply.bulks(pick(call, population, count));
  },
};

import type { Bytes } from '../data/bytes';
import { INT64_MAX, INT64_MIN, type Int64, toInt64 } from '../data/integer';
import type { ReplyError } from '../protocol/error';
import type { Call, Handlers } from '../server/call';
import { cString, error, int64, wordOf } from './arguments';
import { fault } from '../protocol/errors';

const SECONDS = 1000n;
const MILLISECONDS = 1n;

export function invalidExpireTime(command: string): ReplyError {
  return fault('invalidExpireTime', command);
}

/** Each says whether a new deadline may replace the present one. Having none counts as for ever. */
const CONDITIONS = {
  nx: (present) => present === null,
  xx: (present) => present !== null,
  gt: (present, wanted) => present !== null && wanted > present,
  lt: (present, wanted) => present === null || wanted < present,
} satisfies Record<string, (present: Int64 | null, wanted: Int64) => boolean>;

export type Condition = keyof typeof CONDITIONS;

export function meets(conditions: readonly Condition[], present: Int64 | null, wanted: Int64): boolean {
  return conditions.every((condition) => CONDITIONS[condition](present, wanted));
}

export function readConditions(words: readonly Bytes[]): Condition[] {
  const given = new Set(
    words.map((word) => {
      const name = wordOf(word);
      if (!Object.hasOwn(CONDITIONS, name)) throw error(`Unsupported option ${cString(word)}`);
      return name as Condition;
    }),
  );
  if (given.has('nx') && given.size > 1)
    throw error('NX and XX, GT or LT options at the same time are not compatible');
  if (given.has('gt') && given.has('lt'))
    throw error('GT and LT options at the same time are not compatible');
  return [...given];
}

/** A deadline that has come already deletes the key. */
export function removeAsDue(call: Call, key: Bytes): void {
  const { db, server } = call;
  const lazy = server.config.values['lazyfree-lazy-expire'];
  call.effect = [lazy ? 'UNLINK' : 'DEL', key];
  if (!server.machine.profile.traits.pastDeadlineExpires) return void db.remove(key, lazy);
  db.delete(key, lazy);
  db.changed(key, 'x', 'expired');
  server.stats.count.expiredKeys++;
}

export function expireAt(call: Call, key: Bytes, deadline: Int64, conditions: readonly Bytes[] = []): void {
  const { db, server } = call;
  if (deadline <= server.now && !server.keepsExpired) return removeAsDue(call, key);
  call.effect = ['PEXPIREAT', key, deadline, ...conditions];
  db.setDeadline(key, deadline);
  db.changed(key, 'g', 'expire');
}

export function persist({ db }: Call, key: Bytes): boolean {
  const had = db.persist(key);
  if (had) db.changed(key, 'g', 'persist');
  return had;
}

/** `expireGenericCommand`. The amount counts from `base`. */
function expire(call: Call, unit: bigint, base: number): void {
  const { args, db, reply, name } = call;
  const key = args[1]!;
  const conditions = readConditions(args.slice(3));
  const millis = BigInt(int64(args[2]!)) * unit;
  if (millis < INT64_MIN || millis + BigInt(base) > INT64_MAX) throw invalidExpireTime(name);
  const deadline = toInt64(millis + BigInt(base));

  if (!db.lookupForWrite(key)) return reply.integer(0);
  const present = conditions.length > 0 ? db.deadline(key) : null;
  if (!meets(conditions, present, deadline)) return reply.integer(0);
  expireAt(call, key, deadline, args.slice(3));
  reply.integer(1);
}

/** `ttlGenericCommand`: the deadline counted from `base`, rounded to the unit. */
function timeLeft({ args, db, reply }: Call, unit: bigint, base: number): void {
  if (!db.lookup(args[1]!, false)) return reply.integer(-2);
  const deadline = db.deadline(args[1]!);
  if (deadline === null) return reply.integer(-1);
  reply.integer((BigInt(deadline) - BigInt(base) + unit / 2n) / unit);
}

export const expiryCommands: Handlers = {
  expire: (call) => expire(call, SECONDS, call.server.now),
  pexpire: (call) => expire(call, MILLISECONDS, call.server.now),
  expireat: (call) => expire(call, SECONDS, 0),
  pexpireat: (call) => expire(call, MILLISECONDS, 0),

  ttl: (call) => timeLeft(call, SECONDS, call.server.now),
  pttl: (call) => timeLeft(call, MILLISECONDS, call.server.now),
  expiretime: (call) => timeLeft(call, SECONDS, 0),
  pexpiretime: (call) => timeLeft(call, MILLISECONDS, 0),

  persist: (call) => {
    const key = call.args[1]!;
    call.reply.integer(Number(call.db.lookupForWrite(key) !== null && persist(call, key)));
  },
};

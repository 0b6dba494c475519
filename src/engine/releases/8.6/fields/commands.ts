/** Redis's commands about fields' deadlines. */
import { editOrCreate } from '../../../commands/hash';
import type { Bytes } from '../../../data/bytes';
import type { Call, Handlers } from '../../../server/call';
import {
  DONE,
  NO_DEADLINE,
  NO_FIELD,
  type Scale,
  baseOf,
  inEveryScale,
  replyWithCodes,
  reportExpired,
} from '../../fields/shared';
import { exArguments, expireArguments, plainFields } from './arguments';
import { Reader, look } from './expiry';
import { timedStore } from './filed-hashes';
import { ListpackEx } from './listpack-ex';
import { deleting, targetOf } from './older-commands';
import { Retiming } from './retiming';

function expire(call: Call, scale: Scale): void {
  const { args, db } = call;
  const key = args[1]!;
  const hash = db.edit(key, 'hash');
  const { from, to, deadline, condition } = expireArguments(call, scale);
  const fields = args.slice(from, to);
  if (!hash)
    return replyWithCodes(
      call,
      fields.map(() => NO_FIELD),
    );

  const retiming = new Retiming(targetOf(call, hash));
  const codes = fields.map((field) => retiming.set(field, deadline, false, condition));
  retiming.finish();
  replyWithCodes(call, codes);
  const { updated, deleted } = retiming;
  if (updated + deleted > 0) db.changed(key, 'h', deleted > 0 ? 'hdel' : 'hexpire', updated + deleted);
  db.deleteIfEmpty(key, hash);
  const done = fields.filter((_, at) => codes[at] === DONE);
  const name = call.name === 'hpexpireat' ? args[0]! : 'HPEXPIREAT';
  call.effect =
    updated > 0
      ? [name, key, deadline, ...args.slice(3, from - 1), updated, ...done, ...args.slice(to)]
      : null;
}

/** Seconds are rounded up. It deletes nothing. */
function timeLeft(call: Call, scale: Scale): void {
  const hash = call.db.read(call.args[1]!, 'hash');
  // A listpackex gives a field up a millisecond sooner than a table does.
  const from = call.server.now + Number(hash?.store instanceof ListpackEx);
  const codes = plainFields(call).map((field) => {
    const found = hash && look(hash, field);
    if (found?.deadline === null) return NO_DEADLINE;
    if (!found || found.deadline < from) return NO_FIELD;
    return (BigInt(found.deadline) + scale.unit - 1n - baseOf(call, scale)) / scale.unit;
  });
  replyWithCodes(call, codes);
}

function hpersist(call: Call): void {
  const { args, db, server } = call;
  const hash = db.edit(args[1]!, 'hash');
  const codes = plainFields(call).map((field) => {
    const found = hash && look(hash, field);
    if (found?.deadline === null) return NO_DEADLINE;
    if (!found || found.deadline < server.now) return NO_FIELD;
    timedStore(hash)!.retime(field, null);
    return DONE;
  });
  replyWithCodes(call, codes);
  if (codes.includes(DONE)) db.changed(args[1]!, 'h', 'hpersist');
}

function replyWithNils({ reply }: Call, fields: readonly Bytes[]): void {
  reply.array(fields.length);
  fields.forEach(() => reply.nil());
}

function hgetex(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const hash = db.edit(key, 'hash');
  const { from, to, time, persist } = exArguments(call);
  const fields = args.slice(from, to);
  if (!hash) return replyWithNils(call, fields);

  const target = targetOf(call, hash);
  const reader = new Reader(target);
  const retiming = time || persist ? new Retiming(target) : null;
  reply.array(fields.length);
  for (const field of fields) {
    const found = reader.find(field);
    reply.bulkOrNil(found?.text ?? null);
    if (found) retiming?.set(field, time?.deadline ?? null, true);
  }
  retiming?.finish();

  if (reader.expired > 0) reportExpired(server, db, key, 'h');
  const { updated = 0, deleted = 0 } = retiming ?? {};
  if (updated > 0) {
    const list = ['FIELDS', fields.length, ...fields];
    call.effect = time ? ['HPEXPIREAT', key, time.deadline, ...list] : ['HPERSIST', key, ...list];
    db.changed(key, 'h', time ? 'hexpire' : 'hpersist', updated + deleted);
  } else if (deleted > 0) {
    call.effect = null;
    db.changed(key, 'h', 'hdel', deleted);
  }
  db.deleteIfEmpty(key, hash);
}

function hsetex(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const { from, to, time, keepttl = false, condition } = exArguments(call);
  const hash = condition === 'fxx' ? db.edit(key, 'hash') : editOrCreate(call);
  if (!hash) return reply.integer(0);

  const target = targetOf(call, hash);
  const reader = new Reader(target);
  const fields = args.slice(from, to).filter((_, at) => at % 2 === 0);
  const allowed =
    !condition || fields.every((field) => (reader.find(field) !== null) === (condition === 'fxx'));
  reply.integer(Number(allowed));
  if (reader.expired > 0) reportExpired(server, db, key, 'h');
  if (!allowed) return db.deleteIfEmpty(key, hash);

  // Options after the fields count towards the limits too.
  hash.expect((args.length - from) >> 1);
  hash.prepareFor(args, from);
  const retiming = time && new Retiming(target);
  fields.forEach((field, at) => {
    hash.set(field, args[from + 2 * at + 1]!, keepttl || time !== undefined);
    retiming?.set(field, time!.deadline, true);
  });
  retiming?.finish();

  db.changed(key, 'h', 'hset', fields.length);
  if (retiming) db.notify(key, 'h', retiming.deleted > 0 ? 'hdel' : 'hexpire');
  if (retiming?.deleted) call.effect = null;
  else if (time && time.word !== 'pxat')
    call.effect = [...args.slice(0, time.at), 'PXAT', time.deadline, ...args.slice(time.at + 2)];
  db.deleteIfEmpty(key, hash);
}

function hgetdel(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const hash = db.edit(key, 'hash');
  const fields = plainFields(call);
  if (!hash) return replyWithNils(call, fields);

  const target = targetOf(call, hash);
  const reader = new Reader(target);
  reply.array(fields.length);
  const deleted = deleting(target, fields, (field) => {
    const found = reader.find(field);
    reply.bulkOrNil(found?.text ?? null);
    return found !== null && hash.store.delete(field);
  });
  if (reader.expired > 0) reportExpired(server, db, key, 'h');
  if (deleted > 0) {
    call.effect = ['HDEL', key, ...fields];
    db.changed(key, 'h', 'hdel', deleted);
  }
  db.deleteIfEmpty(key, hash);
}

export const deadlineCommands: Handlers = {
  ...inEveryScale(expire, timeLeft),
  hpersist,
  hgetex,
  hsetex,
  hgetdel,
};

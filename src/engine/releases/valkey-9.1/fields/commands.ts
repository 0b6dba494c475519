/** Valkey's commands about fields' deadlines. */
import { SYNTAX_ERROR, wordOf } from '../../../commands/arguments';
import { type Condition, meets, readConditions } from '../../../commands/expiry';
import type { Bytes } from '../../../data/bytes';
import type { Int64 } from '../../../data/integer';
import { inPairs } from '../../../persistence/formats/parse-value';
import type { Effect } from '../../../persistence/propagation';
import type { Call, Handlers } from '../../../server/call';
import type { TimedField } from '../../../values/field-expiry';
import { type Field, HashValue, PackedHash } from '../../../values/hash';
import {
  DELETED,
  DONE,
  NO_DEADLINE,
  NO_FIELD,
  REFUSED,
  SCALES,
  type Scale,
  baseOf,
  hasCome,
  inEveryScale,
  logDeletion,
  replyWithCodes,
} from '../../fields/shared';
import { exOptions, plainFields, readDeadline, withFields } from './arguments';
import { reportOverwritten, review } from './older-commands';
import { VsetTable } from './table';

const SET_CONDITIONS = new Set(['nx', 'xx', 'fnx', 'fxx']);

function find(hash: HashValue | null, field: Bytes): TimedField | null {
  if (hash?.store instanceof VsetTable) return hash.store.findLive(field);
  const text = hash?.store.get(field) ?? null;
  return text === null ? null : { field, text, deadline: null };
}

/** A listpack has no place for a deadline, so the first one converts it. */
function tableOf({ server }: Call, hash: HashValue): VsetTable {
  if (hash.store instanceof PackedHash) hash.store.intoTable(hash, { reason: 'deadline' });
  const table = hash.store as VsetTable;
  table.prepare(server);
  return table;
}

/** Of a field that has been found. */
function retime(
  call: Call,
  hash: HashValue,
  { field, deadline: present }: TimedField,
  deadline: Int64 | null,
  conditions: readonly Condition[] = [],
): number {
  if (deadline === null ? present === null : !meets(conditions, present, deadline))
    return deadline === null ? NO_DEADLINE : REFUSED;
  if (deadline !== null && hasCome(call.server, deadline)) {
    hash.store.delete(field);
    call.server.stats.count.expiredFields++;
    return DELETED;
  }
  tableOf(call, hash).retime(field, deadline);
  return DONE;
}

/** Reports what `retime` has done. `effect` is for deadlines that were set or taken away. */
function finish(
  call: Call,
  hash: HashValue | null,
  fields: readonly Bytes[],
  codes: readonly number[],
  event: string,
  effect: (done: Bytes[]) => Effect,
): void {
  const { args, db } = call;
  const key = args[1]!;
  const changed = fields.filter((_, at) => codes[at]! >= DONE);
  if (!hash || changed.length === 0) return;
  const deleted = codes.includes(DELETED);
  review(call, hash);
  call.effect = deleted ? ['HDEL', key, ...changed] : effect(changed);
  db.changed(key, 'h', deleted ? 'hexpired' : event, changed.length);
  db.deleteIfEmpty(key, hash);
}

function retimeAll(
  call: Call,
  hash: HashValue | null,
  fields: readonly Bytes[],
  deadline: Int64 | null,
  conditions?: readonly Condition[],
): number[] {
  const codes = fields.map((field) => {
    const found = find(hash, field);
    return found ? retime(call, hash!, found, deadline, conditions) : NO_FIELD;
  });
  replyWithCodes(call, codes);
  return codes;
}

function expire(call: Call, scale: Scale): void {
  const { args, db } = call;
  const { options, words: fields } = withFields(call, 3, 1, (end) => readConditions(args.slice(3, end)));
  const deadline = readDeadline(call, args[2]!, scale);
  const hash = db.edit(args[1]!, 'hash');
  const name = call.name === 'hpexpireat' ? args[0]! : 'HPEXPIREAT';
  const codes = retimeAll(call, hash, fields, deadline, options);
  finish(call, hash, fields, codes, 'hexpire', () => [name, args[1]!, deadline, ...args.slice(3)]);
}

function hpersist(call: Call): void {
  const fields = plainFields(call);
  const hash = call.db.edit(call.args[1]!, 'hash');
  finish(call, hash, fields, retimeAll(call, hash, fields, null), 'hpersist', () => call.args);
}

/** Seconds are rounded to the nearest, in 64 bits that may overflow. */
function timeLeft(call: Call, scale: Scale): void {
  const fields = plainFields(call, SYNTAX_ERROR);
  const hash = call.db.read(call.args[1]!, 'hash');
  const codes = fields.map((field) => {
    const found = find(hash, field);
    if (!found) return NO_FIELD;
    if (found.deadline === null) return NO_DEADLINE;
    const left = BigInt(found.deadline) - baseOf(call, scale);
    return left < 0 ? 0 : BigInt.asIntN(64, left + scale.unit / 2n) / scale.unit;
  });
  replyWithCodes(call, codes);
}

function hgetex(call: Call): void {
  const { args, db, reply } = call;
  const key = args[1]!;
  const { options, words: fields } = withFields(call, 0, 1, (end) => exOptions(call, end));
  const { time, lifetime } = options;
  const hash = db.read(key, 'hash');
  const deadline = time ? readDeadline(call, args[time.at]!, SCALES[time.word]) : null;
  reply.array(fields.length);
  const codes = fields.map((field) => {
    const found = find(hash, field);
    reply.bulkOrNil(found?.text ?? null);
    return found && lifetime ? retime(call, hash!, found, deadline) : NO_FIELD;
  });
  const head = deadline === null ? ['HPERSIST', key] : ['HPEXPIREAT', key, deadline];
  finish(call, hash, fields, codes, time ? 'hexpire' : 'hpersist', (done) => [
    ...head,
    'FIELDS',
    done.length,
    ...done,
  ]);
}

/** `HSETEX` with a deadline that has come. Returns the fields that were there. */
function setExpired({ server }: Call, { store }: HashValue, pairs: readonly Field[]): Bytes[] {
  server.stats.count.expiredFields += pairs.length;
  const fields = pairs.map(([field]) => field);
  return fields.filter((field) =>
    store instanceof VsetTable ? store.deleteEvenIfExpired(field) : store.delete(field),
  );
}

/** Returns the fields that had expired. */
function setLive(
  call: Call,
  hash: HashValue,
  pairs: readonly Field[],
  deadline: Int64 | null | 'keep',
): Bytes[] {
  return pairs.flatMap(([field, value]) => {
    if (hash.store instanceof PackedHash && (deadline === null || deadline === 'keep')) {
      hash.set(field, value);
      return [];
    }
    const table = tableOf(call, hash);
    const lapsed = table.hasLapsed(field);
    table.setTimed(field, value, deadline);
    return lapsed ? [field] : [];
  });
}

function hsetex(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const { options, start, words } = withFields(call, 0, 2, (end) => exOptions(call, end));
  const { time, lifetime } = options;
  const pairs = inPairs(words);
  const old = db.edit(key, 'hash');
  if (options.key === (old ? 'nx' : 'xx')) return reply.integer(0);
  const deadline = time ? readDeadline(call, args[time.at]!, SCALES[time.word]) : null;
  if (options.field && pairs.some(([field]) => (find(old, field) === null) === (options.field === 'fxx')))
    return reply.integer(0);

  const hash = old ?? db.add(key, HashValue.create(server));
  const expired = deadline !== null && hasCome(server, deadline);
  if (expired) {
    const deleted = setExpired(call, hash, pairs);
    review(call, hash);
    if (deleted.length === 0) db.notify(key, 'h', 'hset');
    else {
      call.effect = ['HDEL', key, ...deleted];
      db.changed(key, 'h', 'hset', deleted.length);
    }
  } else {
    const lapsed = setLive(call, hash, pairs, lifetime === 'keepttl' ? 'keep' : deadline);
    review(call, hash);
    reportOverwritten(call, lapsed.length);
    // A replica would keep their old deadlines.
    if (lifetime === 'keepttl' && lapsed.length > 0) logDeletion(server, db, key, lapsed);
    const head = args.slice(2, start).flatMap((word, index): Effect => {
      if (!time || time.word === 'pxat' || (index + 2 !== time.at && index + 3 !== time.at))
        return SET_CONDITIONS.has(wordOf(word)) ? [] : [word];
      return index + 2 === time.at ? [deadline!] : ['PXAT'];
    });
    call.effect = [args[0]!, key, ...head, ...words];
    db.changed(key, 'h', 'hset', pairs.length);
  }
  if (time) db.notify(key, 'h', 'hexpire');
  if (expired) db.notify(key, 'h', 'hexpired');
  db.deleteIfEmpty(key, hash);
  reply.integer(1);
}

function hgetdel(call: Call): void {
  const { args, db, reply } = call;
  const fields = plainFields(call);
  const hash = db.edit(args[1]!, 'hash');
  reply.array(fields.length);
  const deleted = fields.filter((field) => {
    const found = find(hash, field);
    reply.bulkOrNil(found?.text ?? null);
    return found && hash!.store.delete(field);
  });
  if (!hash || deleted.length === 0) return;
  review(call, hash);
  db.changed(args[1]!, 'h', 'hdel', deleted.length);
  db.deleteIfEmpty(args[1]!, hash);
}

export const deadlineCommands: Handlers = {
  ...inEveryScale(expire, timeLeft),
  hpersist,
  hgetex,
  hsetex,
  hgetdel,
};

/** The older hash commands that delete an expired field when they come across it. */
import { hashCommandsWith } from '../../../commands/hash';
import type { Bytes } from '../../../data/bytes';
import type { Call, Handlers } from '../../../server/call';
import { HashValue } from '../../../values/hash';
import { reportExpired } from '../../fields/shared';
import { Reader, type Target, expireAll, readField } from './expiry';
import { filedIn, timedStore } from './filed-hashes';

export function targetOf({ server, db, args }: Call, hash: HashValue): Target {
  return { server, db, key: args[1]!, hash };
}

/** Counts the fields that `remove` deletes. A hash that loses its last deadline so leaves the database's index. */
export function deleting(
  { db, key, hash }: Target,
  fields: readonly Bytes[],
  remove: (field: Bytes) => boolean,
): number {
  const store = timedStore(hash);
  const timed = store !== null && store.filed !== null && store.earliest !== null;
  const count = fields.filter(remove).length;
  if (timed && store.earliest === null) filedIn(db).refile(key, hash);
  return count;
}

export const olderCommands: Handlers = {
  ...hashCommandsWith({
    get: (call, hash, field) => readField(targetOf(call, hash), field),

    // The field may have been the last, and have taken the key with it.
    getForWrite(call, hash, field) {
      const had = hash.length;
      const text = readField(targetOf(call, hash), field);
      const gone = had > 0 && hash.length === 0;
      return { text, hash: gone ? call.db.add(call.args[1]!, HashValue.create(call.server)) : hash };
    },

    set(call, hash, field, value) {
      if (call.name === 'hincrbyfloat')
        call.effect = ['HSETEX', call.args[1]!, 'KEEPTTL', 'FIELDS', 1, field, value];
      hash.set(field, value, call.name !== 'hsetnx');
    },

    remove: (call, hash, fields) =>
      deleting(targetOf(call, hash), fields, (field) => hash.length > 0 && hash.store.delete(field)),

    population(call, hash) {
      expireAll(targetOf(call, hash));
      const store = timedStore(hash);
      // Where nothing may be deleted, expired fields are picked like any other.
      const stale = (store?.earliest ?? Infinity) < call.server.now;
      return {
        length: hash.length,
        all: () => (stale ? store!.stored().map(({ field, text }) => [field, text]) : hash.store.fields()),
        random: () => hash.store.random(),
      };
    },
  }),

  hmget: (call) => {
    const { args, db, reply, server } = call;
    const key = args[1]!;
    const hash = db.read(key, 'hash');
    const reader = hash && new Reader(targetOf(call, hash));
    reply.array(args.length - 2);
    for (const field of args.slice(2)) reply.bulkOrNil(reader?.find(field)?.text ?? null);
    if (!hash || !reader?.expired) return;
    if (reader.deleted > 0) reportExpired(server, db, key, null);
    if (hash.length === 0) db.delete(key);
    // Redis does not count the field that empties the hash, and is silent if there was no other.
    if (reader.expired === Number(hash.length === 0)) return;
    db.notify(key, 'h', 'hexpired');
    if (hash.length === 0) db.notify(key, 'g', 'del');
  },
};

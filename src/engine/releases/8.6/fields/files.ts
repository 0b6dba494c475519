/** A hash with deadlines in Redis's RDB files and rewritten AOFs. */
import { fromArray } from '../../../data/bytes';
import { length, millis, string, wide } from '../../../persistence/formats/rdb-value';
import type { Effect } from '../../../persistence/propagation';
import type { FieldExpiry, TimedField } from '../../../values/field-expiry';
import { HashValue } from '../../../values/hash';
import { timedStore } from './filed-hashes';
import { ListpackEx } from './listpack-ex';
import { EbucketsTable } from './table';

/** As if each were put in its place in turn: before those of the same time, or at the end if it has none. */
function byTime(fields: readonly TimedField[]): TimedField[] {
  const timed = fields.filter(({ deadline }) => deadline !== null).reverse();
  timed.sort((a, b) => Number(a.deadline) - Number(b.deadline));
  return [...timed, ...fields.filter(({ deadline }) => deadline === null)];
}

export const files = {
  dropsOnLoad: false,

  rdbType(hash) {
    const store = timedStore(hash);
    if (store instanceof ListpackEx) return 'hashListpackExpiry';
    return store?.timedCount ? 'hashExpiry' : null;
  },

  serialize(hash, compression) {
    const store = timedStore(hash);
    if (store instanceof ListpackEx)
      return millis(store.filed ?? 0) + string(fromArray(store.packed.snapshot()), compression);
    if (!store?.timedCount) return null;
    const earliest = store.earliest!;
    const records = store.stored().map(({ field, text, deadline }) => {
      const offset = deadline === null ? 0 : Number(deadline) - earliest + 1;
      return wide(BigInt(offset)) + string(field, compression) + string(text, compression);
    });
    return millis(earliest) + length(records.length) + records.join('');
  },

  commands(key, hash) {
    const store = timedStore(hash);
    if (!store || store.filed === null) return null;
    return store.stored().flatMap(({ field, text, deadline }): Effect[] => {
      const set = ['HMSET', key, field, text];
      return deadline === null ? [set] : [set, ['HPEXPIREAT', key, deadline, 'FIELDS', 1, field]];
    });
  },

  build(server, { fields, inOrder }) {
    const { limits, machine } = server;
    const longest = limits['hash-max-listpack-value'];
    // Of a block that is packed already, only the count is held against the limits.
    const small =
      fields.length <= limits['hash-max-listpack-entries'] &&
      (inOrder || fields.every(({ field, text }) => field.length <= longest && text.length <= longest));
    const store = small
      ? ListpackEx.of(server, inOrder ? fields : byTime(fields))
      : new EbucketsTable(machine, fields.length);
    if (store instanceof EbucketsTable) {
      store.prepare(server);
      for (const field of fields) store.addTimed(field);
    }
    store.filed = store.earliest;
    return new HashValue(server, store);
  },
} satisfies Partial<FieldExpiry>;

/** A hash with deadlines in Valkey's RDB files and rewritten AOFs. */
import { batches } from '../../../persistence/formats/aof-write';
import { length, millis, string } from '../../../persistence/formats/rdb-value';
import type { FieldExpiry } from '../../../values/field-expiry';
import { HashValue } from '../../../values/hash';
import { VsetTable } from './table';
import { timedTable } from './volatile-hashes';

export const files = {
  dropsOnLoad: true,

  // Valkey has given its own meaning to the number of a type that Redis never released.
  rdbType: (hash) => timedTable(hash) && 'previewHashExpiry',

  serialize(hash, compression) {
    const records = timedTable(hash)
      ?.stored()
      .map(
        ({ field, text, deadline }) =>
          string(field, compression) + string(text, compression) + millis(deadline ?? -1),
      );
    return records ? length(records.length) + records.join('') : null;
  },

  commands(key, hash) {
    const table = timedTable(hash);
    if (!table) return null;
    const timed = [...table.index!.groups()].flatMap((group) => [...group.items()]);
    const others = table
      .stored()
      .flatMap(({ field, text, deadline }) => (deadline === null ? [field, text] : []));
    return [
      ...timed.map(({ field, text, deadline }) => [
        'HSETEX',
        key,
        'PXAT',
        deadline!,
        'FIELDS',
        1,
        field,
        text,
      ]),
      ...batches('HMSET', key, 2, others),
    ];
  },

  build(server, { fields }) {
    const table = new VsetTable(server.machine, fields.length);
    table.prepare(server);
    for (const field of fields) table.addTimed(field);
    return new HashValue(server, table);
  },
} satisfies Partial<FieldExpiry>;

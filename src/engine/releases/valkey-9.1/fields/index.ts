/** Hash fields that expire, as Valkey has them. */
import { twoDecimals } from '../../../data/decimal';
import { INSERTS } from '../../../commands/specs/key-spec';
import { countOnKeyspaceLines } from '../../fields/shared';
import { tableDeadlines } from '../../fields/frame';
import { fieldSpecs } from '../../fields/specs';
import { insert } from '../../info';
import type { InfoChanges, Parts } from '../../parts';
import { deadlineCommands } from './commands';
import { fieldCycle } from './cycle';
import { files } from './files';
import { olderCommands } from './older-commands';
import { VsetTable } from './table';
import { VolatileHashes } from './volatile-hashes';

const added = fieldSpecs({
  since: ['9.0.0', '9.0.0', '9.1.0'],
  setexConditions: '[NX|XX] [FNX|FXX]',
  setexKey: INSERTS,
});

export const commands = { added, handlers: { ...olderCommands, ...deadlineCommands } };

export const parts = {
  hashTable: (machine, expected) => new VsetTable(machine, expected),
  fieldExpiry: {
    ...files,
    index: (host) => new VolatileHashes(host),
    cycle: fieldCycle,
    frame: ({ store }, now, event) =>
      store instanceof VsetTable ? tableDeadlines(store, now, event) : undefined,
  },
} satisfies Parts;

export const info: InfoChanges = {
  Stats: (fields, { stats: { count } }) =>
    insert<string | number>(
      insert<string | number>(fields, 'expired_keys', { expired_fields: count.expiredFields }),
      'expired_stale_perc',
      {
        expired_keys_with_volatile_items_stale_perc: twoDecimals(count.staleFieldShare * 100),
      },
    ),
  Keyspace: countOnKeyspaceLines('keys_with_volatile_items'),
};

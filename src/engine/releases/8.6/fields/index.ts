/** Hash fields that expire, as Redis has them. */
import { UPDATES } from '../../../commands/specs/key-spec';
import { countOnKeyspaceLines } from '../../fields/shared';
import { packedDeadlines, tableDeadlines } from '../../fields/frame';
import { fieldSpecs } from '../../fields/specs';
import { inserted } from '../../info';
import type { InfoChanges, Parts } from '../../parts';
import { deadlineCommands } from './commands';
import { fieldCycle, readField } from './expiry';
import { FiledHashes, timedStore } from './filed-hashes';
import { files } from './files';
import { ListpackEx } from './listpack-ex';
import { olderCommands } from './older-commands';
import { EbucketsTable } from './table';

const added = fieldSpecs({
  since: ['7.4.0', '8.0.0', '8.0.0'],
  ttlTips: 'nondeterministic_output',
  setexConditions: '[FNX|FXX]',
  setexKey: UPDATES,
});

export const commands = { added, handlers: { ...olderCommands, ...deadlineCommands } };

export const parts = {
  hashTable: (machine, expected) => new EbucketsTable(machine, expected),
  fieldExpiry: {
    ...files,
    index: ({ machine }) => new FiledHashes(machine),
    cycle: fieldCycle,
    read: (server, db, key, hash, field) => readField({ server, db, key, hash }, field),
    frame(hash, now, event) {
      const store = timedStore(hash);
      if (store instanceof ListpackEx) return packedDeadlines(store.stored(), now, event);
      return store ? tableDeadlines(store, now, event) : undefined;
    },
    digested: (hash) => timedStore(hash)?.stored() ?? null,
  },
} satisfies Parts;

export const info: InfoChanges = {
  Stats: inserted('sync_partial_err', ({ stats: { count } }) => ({
    expired_subkeys: count.expiredFields,
    expired_subkeys_active: count.expiredFieldsActively,
  })),
  Keyspace: countOnKeyspaceLines('subexpiry'),
};

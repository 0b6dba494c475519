/** How Redis 8 and Valkey both keep their data, unlike 7.2. */
import type { Parts } from '../parts';
import type { Traits } from '../traits';
import { EmbeddedHashTable } from './hash-table';
import { Kvstore } from './kvstore';
import { PlainQuicklist } from './quicklist';

export const traits = {
  embedsKeys: true,
  sharesIntegers: false,
  slotKeys: 'tables',
} satisfies Partial<Traits>;

export const parts = {
  keyspace: ({ machine, mode }, owns) => new Kvstore(machine, owns, mode === 'cluster'),
  hashTable: (machine, expected) => new EmbeddedHashTable(machine, expected),
  Quicklist: PlainQuicklist,
} satisfies Parts;

/** How Redis 8 and Valkey both keep their data, unlike 7.2. */
import type { Parts } from '../parts';
import type { Traits } from '../traits';
import { EmbeddedHashTable } from './hash-table';

export const traits = { embedsKeys: false } satisfies Partial<Traits>;

export const parts = {
  hashTable: (machine, expected) => new EmbeddedHashTable(machine, expected),
} satisfies Parts;

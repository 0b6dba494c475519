/** Which keys' values lay on which page at a fork, and how they began: what the child goes on seeing. */
import type { Bytes } from '../data/bytes';
import { PAGE } from '../machine/size-classes';
import type { Database } from '../server/database';
import { RawValue, SharedInteger } from '../values/string';
import type { AnyValue } from '../values/types';

const MAX_KEYS = 8192;
/** So short that it is copied out, and keeps no large value alive. */
const START_BYTES = 12;

/** Of a string. Other types have none. */
export type Glimpse = { start: Bytes; length: number } | null;

export interface Resident {
  db: number;
  key: Bytes;
  hash: number;
  glimpse: Glimpse;
}

export interface Residents {
  byPage: Map<number, Resident[]>;
  /** Whether there were few enough keys to note them all. */
  complete: boolean;
}

export function glimpseOf(value: AnyValue): Glimpse {
  if (value.type !== 'string') return null;
  return { start: value.slice(0, Math.min(START_BYTES, value.length)), length: value.length };
}

export function residentsOf(databases: readonly Database[]): Residents {
  const byPage = new Map<number, Resident[]>();
  let seen = 0;
  for (const db of databases) {
    for (const { key, hash, value, address: entry } of db.keys) {
      if (seen++ === MAX_KEYS) return { byPage, complete: false };
      // A shared integer belongs to no key: all that a write changes is the entry's pointer.
      const address =
        value instanceof SharedInteger
          ? entry
          : value instanceof RawValue
            ? value.sds.address
            : value.address;
      const page = Math.floor(address / PAGE);
      const resident = { db: db.id, key, hash, glimpse: glimpseOf(value) };
      if (!byPage.get(page)?.push(resident)) byPage.set(page, [resident]);
    }
  }
  return { byPage, complete: true };
}

/** A database's third table, beside its keys and their deadlines: the hashes that have a field with a deadline. */
import { type Bytes, detach } from '../../../data/bytes';
import type { Relocate } from '../../../machine/heap';
import { type Database, type DatabaseHost, createKeyspace } from '../../../server/database';
import type { Keyspace } from '../../../structures/key-table';
import type { TimedHashes } from '../../../values/field-expiry';
import type { HashValue } from '../../../values/hash';
import type { AnyValue } from '../../../values/types';
import { VsetTable } from './table';

/** Null unless the value is a hash with a deadline in it. */
export function timedTable(value: AnyValue): VsetTable | null {
  return value.type === 'hash' && value.store instanceof VsetTable && value.store.timedCount > 0
    ? value.store
    : null;
}

export class VolatileHashes implements TimedHashes {
  /** Null until there is one. */
  table: Keyspace<HashValue> | null = null;
  /** Where the cron goes on from. */
  cursor = 0;

  constructor(private readonly host: DatabaseHost) {}

  get size(): number {
    return this.table?.size ?? 0;
  }

  enter(key: Bytes, value: AnyValue): void {
    if (value.type === 'hash' && timedTable(value)) this.review(key, value);
  }

  leave(key: Bytes, value: AnyValue): void {
    if (value.type === 'hash' && this.size > 0) this.host.machine.untraced(() => this.table!.delete(key));
  }

  /** After a change to a hash. Returns whether it has just been added. */
  review(key: Bytes, hash: HashValue): boolean {
    const { machine } = this.host;
    const listed = this.size > 0 && this.table!.peek(key) !== null;
    if (listed === (timedTable(hash) !== null)) return false;
    if (listed) this.leave(key, hash);
    else {
      const table = (this.table ??= createKeyspace<HashValue>(this.host, { use: 'expires', keys: false }));
      machine.untraced(() => table.add(detach(key), hash));
    }
    return !listed;
  }

  relocate(visit: Relocate): void {
    this.table?.relocate(visit);
  }
}

export function volatileIn(db: Database): VolatileHashes {
  return db.fields as VolatileHashes;
}

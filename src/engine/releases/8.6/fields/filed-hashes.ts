/** A database's hashes with deadlines, each under the time of its earliest field (`subexpires`). */
import { type Bytes, detach } from '../../../data/bytes';
import type { Relocate } from '../../../machine/heap';
import type { Machine } from '../../../machine/machine';
import type { Database } from '../../../server/database';
import type { TimedHashes } from '../../../values/field-expiry';
import type { HashValue } from '../../../values/hash';
import type { AnyValue } from '../../../values/types';
import { Ebuckets } from './ebuckets';
import { ListpackEx } from './listpack-ex';
import { EbucketsTable } from './table';

export type TimedStore = ListpackEx | EbucketsTable;

/** Null for a plain listpack. */
export function timedStore({ store }: HashValue): TimedStore | null {
  return store instanceof ListpackEx || store instanceof EbucketsTable ? store : null;
}

interface Filing {
  readonly key: Bytes;
  readonly hash: HashValue;
  readonly deadline: number;
}

export class FiledHashes implements TimedHashes {
  readonly byTime: Ebuckets<Filing>;
  private readonly filings = new Map<Bytes, Filing>();

  constructor(machine: Machine) {
    this.byTime = new Ebuckets(machine);
  }

  get size(): number {
    return this.filings.size;
  }

  enter(key: Bytes, hash: AnyValue): void {
    if (hash.type !== 'hash') return;
    const deadline = timedStore(hash)?.filed ?? null;
    if (deadline === null) return;
    const filing = { key: detach(key), hash, deadline };
    this.filings.set(filing.key, filing);
    this.byTime.add(filing);
  }

  leave(key: Bytes): void {
    const filing = this.size > 0 && this.filings.get(key);
    if (!filing) return;
    this.filings.delete(key);
    this.byTime.remove(filing);
  }

  /** Files a hash under its earliest deadline, or takes it out if it has none. */
  refile(key: Bytes, hash: HashValue): void {
    const store = timedStore(hash)!;
    this.leave(key);
    store.filed = store.earliest;
    this.enter(key, hash);
  }

  relocate(visit: Relocate): void {
    this.byTime.relocate(visit);
  }
}

export function filedIn(db: Database): FiledHashes {
  return db.fields as FiledHashes;
}

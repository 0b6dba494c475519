/** One command's changes to the deadlines of a hash. The database hears of them once, at the end, if at all. */
import type { Bytes } from '../../../data/bytes';
import { DELETED, DONE, NO_FIELD, REFUSED, hasCome } from '../../fields/shared';
import type { Condition } from './arguments';
import { type Target, discard } from './expiry';
import { filedIn, timedStore } from './filed-hashes';
import { ListpackEx } from './listpack-ex';
import { EbucketsTable } from './table';

/** A hash is not filed anew for a smaller change, so the cron may come to a field this much too late. */
const WORTH_REFILING_MS = 4000;
const NEVER = 2 ** 48;

function allows(condition: Condition | undefined, present: number | null, wanted: number): boolean {
  if (present === null) return condition !== 'xx' && condition !== 'gt';
  return condition === 'gt' ? wanted > present : condition === 'lt' ? wanted < present : condition !== 'nx';
}

export class Retiming {
  updated = 0;
  deleted = 0;
  /** The earliest deadline that it has set or replaced. */
  private earliest = NEVER;

  /** A listpack becomes a `listpackex` here, even if no field will get a deadline. */
  constructor(private readonly target: Target) {
    const { server, hash } = target;
    const { store } = hash;
    if (store instanceof EbucketsTable) store.prepare(server);
    else if ('packed' in store && !(store instanceof ListpackEx)) {
      hash.store = ListpackEx.widen(server, store);
      hash.converted = { from: store.encoding, reason: 'deadline' };
      server.machine.heap.touch(hash.address);
      if (hash.length > 0) server.machine.trace?.step(hash, 'field.widen', { count: hash.length });
    }
  }

  /** `again`: the command has just looked this field up, and that search has been told. */
  set(field: Bytes, deadline: number | null, again: boolean, condition?: Condition): number {
    const { server, hash } = this.target;
    const store = timedStore(hash)!;
    const found = again ? server.machine.untraced(() => store.look(field)) : store.look(field);
    if (!found) return NO_FIELD;
    const present = found.deadline === null ? null : Number(found.deadline);
    if (deadline === null ? present === null : !allows(condition, present, deadline)) return REFUSED;

    if (deadline === null) store.retime(field, null);
    else if (deadline !== present || store instanceof ListpackEx) {
      this.earliest = Math.min(this.earliest, present ?? NEVER);
      if (hasCome(server, deadline)) {
        discard(this.target, field);
        this.deleted++;
        return DELETED;
      }
      this.earliest = Math.min(this.earliest, deadline);
      store.retime(field, deadline);
    }
    this.updated++;
    return DONE;
  }

  finish(): void {
    const { server, db, key, hash } = this.target;
    const store = timedStore(hash)!;
    const filed = store.filed ?? NEVER;
    if (hash.length === 0 || filed < this.earliest) return;
    if (Math.abs(filed - (store.earliest ?? NEVER)) < WORTH_REFILING_MS) return;
    const hashes = filedIn(db);
    hashes.refile(key, hash);
    if (store.filed !== null)
      server.machine.trace?.step(hash, 'field.file', {
        key,
        inMs: store.filed - server.now,
        hashes: hashes.size,
      });
  }
}

/** How Redis deletes expired fields: one that a command comes across, and in the cron all whose time has come. */
import type { Bytes } from '../../../data/bytes';
import type { Database } from '../../../server/database';
import type { Server } from '../../../server/server';
import type { FieldCycle, TimedField } from '../../../values/field-expiry';
import type { HashValue } from '../../../values/hash';
import { logDeletion, reportExpired, tracedTurn } from '../../fields/shared';
import { filedIn, timedStore } from './filed-hashes';

const FIELDS_PER_SECOND = 10_000;
/** The quota grows by itself for each of these that expire without a break. */
const BACKLOG = 1_000_000;
const MOST_QUOTAS = 32;

/** A hash, and where it is. */
export interface Target {
  readonly server: Server;
  readonly db: Database;
  readonly key: Bytes;
  readonly hash: HashValue;
}

/** Whether or not it has expired. */
export function look(hash: HashValue, field: Bytes): TimedField | null {
  const store = timedStore(hash);
  if (store) return store.look(field);
  const text = hash.store.get(field);
  return text === null ? null : { field, text, deadline: null };
}

export function discard({ server, db, key, hash }: Target, field: Bytes): void {
  logDeletion(server, db, key, [field]);
  hash.store.delete(field);
  server.stats.count.expiredFields++;
}

function reclaim(target: Target, { field, deadline }: TimedField, cause: 'lazy' | 'active'): void {
  const { server, key, hash } = target;
  server.machine.trace?.step(hash, 'field.expire', {
    key,
    field,
    lateMs: server.now - Number(deadline),
    cause,
  });
  server.machine.untraced(() => discard(target, field));
  if (cause === 'active') server.stats.count.expiredFieldsActively++;
}

/** A replica leaves it to its master, and so do a server that is loading and one that is paused. */
function mayDelete({ keepsExpired, pause }: Server): boolean {
  return !keepsExpired && !pause.holds;
}

/** Reads fields for one command, and deletes those that have expired. What that entails is the caller's to report. */
export class Reader {
  /** Of those found expired, how many were also deleted. */
  expired = 0;
  deleted = 0;

  constructor(private readonly target: Target) {}

  find(field: Bytes): TimedField | null {
    const { server, hash } = this.target;
    const found = look(hash, field);
    if (!found || (found.deadline ?? Infinity) >= server.now || server.dispatcher.fromMaster) return found;
    this.expired++;
    if (mayDelete(server)) {
      this.deleted++;
      reclaim(this.target, found, 'lazy');
    } else
      server.machine.trace?.step(hash, 'field.hide', { field, lateMs: server.now - Number(found.deadline) });
    return null;
  }
}

function settle({ server, db, key, hash }: Target): void {
  reportExpired(server, db, key, 'h');
  db.deleteIfEmpty(key, hash);
}

/** Reads one field. If that has expired and was the last, the key goes too. */
export function readField(target: Target, field: Bytes): Bytes | null {
  const reader = new Reader(target);
  const found = reader.find(field);
  if (reader.deleted > 0) settle(target);
  return found?.text ?? null;
}

/** Deletes up to `quota` of a hash's expired fields, and files it anew. Returns how many. */
function expireDue(target: Target, quota: number, cause: 'lazy' | 'active'): number {
  const { server, db, key, hash } = target;
  const store = timedStore(hash)!;
  let count = 0;
  for (let due; count < quota && (due = store.due(server.now)); count++) reclaim(target, due, cause);
  filedIn(db).refile(key, hash);
  if (count > 0) settle(target);
  return count;
}

/** Before a random pick, which could not tell the dead from the living. */
export function expireAll(target: Target): void {
  const earliest = timedStore(target.hash)?.earliest ?? Infinity;
  if (earliest < target.server.now && mayDelete(target.server)) expireDue(target, Infinity, 'lazy');
}

/** Takes hashes in order of time, so it never looks at one that has nothing due. */
function expireIn(server: Server, db: Database, quota: number): number {
  const { byTime } = filedIn(db);
  return tracedTurn(server, db, (begin) => {
    // One that is filed again for this very millisecond waits for the next turn.
    const seen = new Set<HashValue>();
    let count = 0;
    for (let due; count < quota && (due = byTime.due(server.now)) && !seen.has(due.hash);) {
      seen.add(due.hash);
      if (timedStore(due.hash)!.due(server.now)) begin();
      count += expireDue({ server, db, key: due.key, hash: due.hash }, quota - count, 'active');
    }
    return count;
  });
}

/** It has a quota of fields and no limit of time. It stays with a database for as long as that uses up the quota. */
export function fieldCycle(server: Server): FieldCycle {
  let next = 0;
  let unbroken = 0;
  return () => {
    const { databases, hz } = server;
    for (let turns = databases.length; turns > 0; turns--) {
      const db = databases[next]!;
      const quotas = Math.min(MOST_QUOTAS, Math.floor(unbroken / BACKLOG) || 1);
      const quota = Math.floor(FIELDS_PER_SECOND / hz) * quotas;
      unbroken = filedIn(db).size > 0 && expireIn(server, db, quota) === quota ? unbroken + quota : 0;
      if (unbroken === 0) next = (next + 1) % databases.length;
    }
    return false;
  };
}

/** Valkey deletes expired fields only in the cron. It samples hashes as it does keys, and asks each one's index. */
import type { Bytes } from '../../../data/bytes';
import { COST } from '../../../machine/cpu';
import type { Database } from '../../../server/database';
import type { Server } from '../../../server/server';
import type { Entry } from '../../../structures/key-table';
import type { FieldCycle } from '../../../values/field-expiry';
import type { HashValue } from '../../../values/hash';
import { logDeletion, reportExpired, tracedTurn } from '../../fields/shared';
import { timedTable, volatileIn } from './volatile-hashes';

/** One visit to a hash deletes this many times as many fields as a round samples hashes. */
const FIELDS_PER_KEY = 4;
const BUCKETS_PER_KEY = 10;
const REHASH_NANOS = 1_000_000;

interface Tally {
  sampled: number;
  expired: number;
}

/** The fields, and the key if they were its last, leave in one transaction. */
function announce(server: Server, db: Database, key: Bytes, hash: HashValue, fields: readonly Bytes[]): void {
  const { config, propagation, stats } = server;
  stats.count.expiredFields += fields.length;
  volatileIn(db).review(key, hash);
  propagation.begin('hdel');
  logDeletion(server, db, key, fields);
  reportExpired(server, db, key, 'x');
  if (hash.length === 0)
    propagation.also(db.id, [config.values['lazyfree-lazy-expire'] ? 'UNLINK' : 'DEL', key]);
  db.deleteIfEmpty(key, hash);
  propagation.end();
}

function visit(
  server: Server,
  db: Database,
  { key, value: hash }: Entry<HashValue>,
  most: number,
  begin: () => void,
): number {
  const { machine, now } = server;
  const fields = timedTable(hash)?.expire(now, most, (due) => {
    begin();
    for (const { field, deadline } of due)
      machine.trace?.step(hash, 'field.expire', {
        key,
        field,
        lateMs: now - Number(deadline),
        cause: 'active',
      });
  });
  if (fields?.length) announce(server, db, key, hash, fields);
  return fields?.length ?? 0;
}

/** One sample. The cursor stays on a bucket while a hash in it has more to give. */
function round(server: Server, db: Database, begin: () => void): Tally & { finished: boolean } {
  const hashes = volatileIn(db);
  const { keys } = server.activeExpire.budget;
  const [wanted, most] = [Math.min(keys, hashes.size), keys * FIELDS_PER_KEY];
  const tally = { sampled: 0, expired: 0, finished: false };
  for (
    let buckets = 0;
    !tally.finished && tally.sampled < wanted && buckets < wanted * BUCKETS_PER_KEY;
    buckets++
  ) {
    const found: Entry<HashValue>[] = [];
    const next = server.machine.untraced(() =>
      hashes.table!.scan(hashes.cursor, (entry) => found.push(entry)),
    );
    server.machine.cpu.charge((1 + found.length) * COST.hop);
    const counts = found.map((entry) => visit(server, db, entry, most, begin));
    tally.sampled += counts.length;
    tally.expired += counts.filter((count) => count > 0).length;
    if (counts.includes(most)) continue;
    hashes.cursor = next;
    tally.finished = next === 0;
  }
  return tally;
}

/** The resizing and rehashing that the cron does for a database's other two tables. */
function tend({ childActive, config, machine }: Server, db: Database): void {
  const { table } = volatileIn(db);
  if (!table || childActive) return;
  machine.untraced(() => {
    if (table.misfit) table.refit();
    if (table.rehashing && config.values.activerehashing) table.rehashUntil(machine.cpu.spent + REHASH_NANOS);
  });
}

export function fieldCycle(server: Server): FieldCycle {
  let next = 0;
  return (limitMicros) => {
    const { databases, machine, stats } = server;
    const end = machine.cpu.stopwatch + limitMicros * 1000;
    const total: Tally = { sampled: 0, expired: 0 };
    let late = false;
    for (let turns = databases.length; turns > 0 && !late; turns--) {
      const db = databases[next]!;
      next = (next + 1) % databases.length;
      tend(server, db);
      if (volatileIn(db).size === 0) continue;
      late = tracedTurn(server, db, (begin) => {
        for (;;) {
          const { sampled, expired, finished } = round(server, db, begin);
          total.sampled += sampled;
          total.expired += expired;
          if (machine.cpu.stopwatch > end) return true;
          const clean =
            sampled > 0 && Math.floor((expired * 100) / sampled) <= server.activeExpire.budget.stalePercent;
          if (finished || clean || volatileIn(db).size === 0) return false;
        }
      });
    }
    const { count } = stats;
    count.staleFieldShare =
      count.staleFieldShare * 0.95 + (total.sampled && total.expired / total.sampled) * 0.05;
    return late;
  };
}

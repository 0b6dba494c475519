/**
 * Reclaims expired keys that nobody asks for (`activeExpireCycle`). It looks at a few keys with deadlines, and
 * goes on for as long as many of them turn out to be expired and its time lasts.
 */
import { COST } from '../machine/cpu';
import type { Entry, Table } from '../structures/dict';
import type { Database } from './database';
import type { Server } from './server';

const DATABASES_PER_CYCLE = 16;
const BUCKETS_PER_KEY = 20;
const ROUNDS_PER_CLOCK_READING = 16;

/** What each step of `active-expire-effort` above 1 buys. */
function budgetFor(effort: number): {
  keys: number;
  fastMicros: number;
  tickPercent: number;
  stalePercent: number;
} {
  const extra = effort - 1;
  return {
    keys: 20 + 5 * extra,
    fastMicros: 1000 + 250 * extra,
    tickPercent: 25 + 2 * extra,
    stalePercent: 10 - extra,
  };
}

interface Tally {
  sampled: number;
  expired: number;
}

export class ActiveExpire {
  private nextDatabase = 0;
  private ranOutOfTime = false;
  private lastFastCycle = -Infinity;
  private tracing = false;

  constructor(private readonly server: Server) {}

  /** Each tick of the cron. */
  runSlow(): void {
    const { hz } = this.server.config.values;
    this.cycle((this.budget.tickPercent * 10_000) / hz);
  }

  /** Between passes, but only while the slow cycle cannot keep up. */
  runFast(): void {
    if (!this.ranOutOfTime) return;
    const { micros } = this.server.machine;
    const { fastMicros } = this.budget;
    if (micros < this.lastFastCycle + fastMicros * 2) return;
    this.lastFastCycle = micros;
    this.cycle(fastMicros);
  }

  private get budget(): ReturnType<typeof budgetFor> {
    return budgetFor(this.server.config.values['active-expire-effort']);
  }

  private cycle(limitMicros: number): void {
    const { databases, debug, machine, pause, stats } = this.server;
    if (!debug.activeExpire || pause.holds) return;
    const { keys, stalePercent } = this.budget;
    const start = machine.cpu.stopwatch;
    const visits = this.ranOutOfTime ? databases.length : Math.min(DATABASES_PER_CYCLE, databases.length);
    const total: Tally = { sampled: 0, expired: 0 };
    let rounds = 0;
    this.ranOutOfTime = false;

    for (let i = 0; i < visits && !this.ranOutOfTime; i++) {
      const db = databases[this.nextDatabase]!;
      this.nextDatabase = (this.nextDatabase + 1) % databases.length;
      for (rounds++; worthSampling(db); rounds++) {
        const { sampled, expired } = this.round(db, Math.min(keys, db.expires.size));
        total.sampled += sampled;
        total.expired += expired;
        this.ranOutOfTime =
          rounds % ROUNDS_PER_CLOCK_READING === 0 && machine.cpu.stopwatch - start > limitMicros * 1000;
        if (this.ranOutOfTime || (sampled > 0 && Math.floor((expired * 100) / sampled) <= stalePercent))
          break;
      }
      if (db.expires.size === 0) db.averageTtl = 0;
      if (this.tracing) machine.trace?.end();
      this.tracing = false;
    }

    const { count } = stats;
    if (this.ranOutOfTime) count.expireTimeCaps++;
    count.expireNanos += machine.cpu.stopwatch - start;
    count.staleShare = count.staleShare * 0.95 + (total.sampled && total.expired / total.sampled) * 0.05;
  }

  /** The keys are not random: a cursor walks the buckets in order, and takes whole chains. */
  private round(db: Database, wanted: number): Tally {
    const { machine } = this.server;
    const now = (this.server.now = machine.date);
    const tally: Tally = { sampled: 0, expired: 0 };
    const ttls: number[] = [];
    for (let buckets = 0; tally.sampled < wanted && buckets < wanted * BUCKETS_PER_KEY; db.expireCursor++) {
      for (const table of db.expires.tables.slice()) {
        const entries = chainAt(table, db.expireCursor);
        buckets++;
        machine.cpu.charge(COST.hop * (1 + entries.length));
        tally.sampled += entries.length;
        for (const { key, value } of entries) {
          if (value > now) ttls.push(Number(value) - now);
          if (value >= now) continue;
          if (!this.tracing) machine.trace?.begin({ cause: 'cron', db: db.id });
          this.tracing = true;
          db.expire(key);
          tally.expired++;
        }
      }
    }
    if (ttls.length > 0) {
      // A running average, in which this round counts for 2%.
      const mean = Math.floor(ttls.reduce((sum, ttl) => sum + ttl) / ttls.length);
      db.averageTtl = Math.floor((db.averageTtl || mean) / 50) * 49 + Math.floor(mean / 50);
    }
    return tally;
  }
}

/** A copy, since deleting a key unlinks its entry. */
function chainAt<V>({ buckets, mask }: Table<V>, cursor: number): Entry<V>[] {
  const entries: Entry<V>[] = [];
  for (let entry = buckets[cursor & mask]; entry; entry = entry.next) entries.push(entry);
  return entries;
}

/** A table under 1% full is mostly empty buckets, and is left until the cron has shrunk it. */
function worthSampling({ expires }: Database): boolean {
  return expires.size > 0 && expires.size * 100 >= expires.bucketCount;
}

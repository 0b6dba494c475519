/**
 * Reclaims expired keys that nobody asks for (`activeExpireCycle`). It looks at a few keys with deadlines, and
 * goes on for as long as many of them turn out to be expired and its time lasts.
 */
import type { Bytes } from '../data/bytes';
import type { Int64 } from '../data/integer';
import { COST } from '../machine/cpu';
import type { RoundVerdict } from '../memory/steps';
import type { Tracer } from '../machine/tracer';
import type { Entry } from '../structures/key-table';
import type { FieldCycle } from '../values/field-expiry';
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

interface Round {
  readonly cycle: 'slow' | 'fast';
  readonly db: number;
  readonly number: number;
  /** Unix milliseconds. */
  readonly at: number;
  readonly cursor: number;
  readonly buckets: number;
  readonly tableSize: number;
  /** With the milliseconds that each had left. */
  readonly sample: { key: Bytes; left: number }[];
  readonly expired: number;
  verdict: RoundVerdict | null;
}

export class ActiveExpire {
  latest: Round | null = null;
  private nextDatabase = 0;
  private ranOutOfTime = false;
  private lastFastCycle = -Infinity;
  private tracer: Tracer | null = null;
  private fields: FieldCycle | undefined;

  constructor(private readonly server: Server) {}

  /** Each tick of the cron. */
  runSlow(): void {
    this.cycle('slow', (this.budget.tickPercent * 10_000) / this.server.hz);
  }

  /** Between passes, but only while the slow cycle cannot keep up. */
  runFast(): void {
    if (!this.ranOutOfTime) return;
    const { micros } = this.server.machine;
    const { fastMicros } = this.budget;
    if (micros < this.lastFastCycle + fastMicros * 2) return;
    this.lastFastCycle = micros;
    this.cycle('fast', fastMicros);
  }

  get budget(): ReturnType<typeof budgetFor> {
    return budgetFor(this.server.config.values['active-expire-effort']);
  }

  private cycle(cycle: Round['cycle'], limitMicros: number): void {
    const { databases, debug, machine, pause, replication, stats } = this.server;
    if (!debug.activeExpire || pause.holds) return;
    if (replication.isReplica) return replication.localDeadlines.expire();
    const start = machine.cpu.stopwatch;
    const visits = this.ranOutOfTime ? databases.length : Math.min(DATABASES_PER_CYCLE, databases.length);
    const total = { sampled: 0, expired: 0 };
    let rounds = 0;
    this.ranOutOfTime = false;

    for (let i = 0; i < visits && !this.ranOutOfTime; i++) {
      const db = databases[this.nextDatabase]!;
      this.nextDatabase = (this.nextDatabase + 1) % databases.length;
      rounds++;
      for (let number = 1; worthSampling(db); number++, rounds++) {
        const round = this.round(db, cycle, number);
        total.sampled += round.sample.length;
        total.expired += round.expired;
        this.ranOutOfTime =
          rounds % ROUNDS_PER_CLOCK_READING === 0 && machine.cpu.stopwatch - start > limitMicros * 1000;
        if (this.decide(db, round) !== 'again') break;
      }
      if (db.expires.size === 0) db.averageTtl = 0;
      this.tracer?.end();
      this.tracer = null;
    }

    // Fields have at least half of the time, so that a flood of keys cannot starve them.
    this.fields ??= machine.profile.parts.fieldExpiry?.cycle(this.server);
    if (this.fields) this.server.now = machine.date;
    if (this.fields?.(Math.max(limitMicros / 2, limitMicros - (machine.cpu.stopwatch - start) / 1000)))
      this.ranOutOfTime = true;

    const { count } = stats;
    if (this.ranOutOfTime) count.expireTimeCaps++;
    const nanos = machine.cpu.stopwatch - start;
    count.expireNanos += nanos;
    this.server.latency.note('expire-cycle', nanos);
    count.staleShare = count.staleShare * 0.95 + (total.sampled && total.expired / total.sampled) * 0.05;
  }

  /** Deletes the expired keys of one sample. A trace begins with the first sample that has any. */
  private round(db: Database, cycle: Round['cycle'], number: number): Round {
    const { machine } = this.server;
    const at = (this.server.now = machine.date);
    const { bucket: cursor, size: tableSize } = db.expires.placeOf(db.expireCursor);
    const { sample, buckets } = takeSample(db, Math.min(this.budget.keys, db.expires.size), at);
    // In a rehash the smaller table comes round again sooner, and can offer a key twice.
    const doomed = new Set(sample.filter(({ left }) => left < 0).map(({ key }) => key));
    const expired = doomed.size;
    const round: Round = {
      cycle,
      db: db.id,
      number,
      at,
      cursor,
      buckets,
      tableSize,
      sample,
      expired,
      verdict: null,
    };
    this.latest = round;
    machine.cpu.charge(COST.hop * (buckets + sample.length));

    if (expired > 0 && !this.tracer) (this.tracer = machine.trace)?.begin({ cause: 'cron', db: db.id });
    this.tracer?.step(this, 'expire.sample', {
      cycle,
      round: number,
      cursor,
      sampled: sample.length,
      expired,
    });
    for (const key of doomed) db.reclaim(key, 'active');
    updateAverageTtl(db, sample);
    return round;
  }

  private decide(db: Database, round: Round): RoundVerdict {
    const {
      sample: { length: sampled },
      expired,
    } = round;
    const threshold = this.budget.stalePercent;
    const percent = sampled && Math.floor((expired * 100) / sampled);
    let verdict: RoundVerdict = worthSampling(db) ? 'again' : 'empty';
    if (sampled > 0 && percent <= threshold) verdict = 'clean';
    if (this.ranOutOfTime) verdict = 'time';
    round.verdict = verdict;
    this.tracer?.step(this, 'expire.decide', { sampled, expired, percent, threshold, verdict });
    return verdict;
  }
}

/** The keys are not random: a cursor walks the buckets in order, and takes whole chains. */
function takeSample(db: Database, wanted: number, now: number): Pick<Round, 'sample' | 'buckets'> {
  const sample: Round['sample'] = [];
  let buckets = 0;
  const take = ({ key, value }: Entry<Int64>): number => sample.push({ key, left: Number(value) - now });
  while (sample.length < wanted && buckets < wanted * BUCKETS_PER_KEY) {
    const move = db.expires.sweep(db.expireCursor, take);
    buckets += move.buckets;
    db.expireCursor = move.next;
    // A cursor that scans has come round, and would offer the same keys again.
    if (move.next === 0) break;
  }
  return { sample, buckets };
}

/** A running average, in which one round counts for 2%. */
function updateAverageTtl(db: Database, sample: Round['sample']): void {
  const live = sample.filter(({ left }) => left > 0);
  if (live.length === 0) return;
  const mean = Math.floor(live.reduce((sum, { left }) => sum + left, 0) / live.length);
  db.averageTtl = Math.floor((db.averageTtl || mean) / 50) * 49 + Math.floor(mean / 50);
}

/** A table under 1% full is mostly empty buckets, and is left until the cron has shrunk it. */
function worthSampling({ expires }: Database): boolean {
  return expires.size > 0 && expires.size * 100 >= expires.bucketCount;
}

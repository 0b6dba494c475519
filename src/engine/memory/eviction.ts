/**
 * `maxmemory` (`evict.c`). Before each command, keys are deleted until memory is within the limit. Redis keeps no
 * list in order of use: it samples a few keys for each victim, and takes the best that it has seen.
 */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import { ReplyError } from '../protocol/error';
import { weightOf } from '../server/client-memory';
import type { Server } from '../server/server';
import { type Candidate, EvictionPool } from './eviction-pool';
import { POLICIES, type Measure, type Policy, evictable, evidenceOf, readScore, scoreOf } from './policy';

export const OUT_OF_MEMORY = new ReplyError("OOM command not allowed when used memory > 'maxmemory'.");

const KEYS_PER_CLOCK_READING = 16;
/** Lighter arguments are left out, so that a server which is shown to have room does not evict for a `PING`. */
const LEAST_WEIGHED = 1024;
/** Microseconds. */
const LONGEST_NAP = 1000;

/** Microseconds that one call may take: 50 for each point of tenacity up to 10, and then 15% more for each. */
function timeLimit(tenacity: number): number {
  if (tenacity === 100) return Infinity;
  let limit = 50 * Math.min(tenacity, 10);
  for (let point = 10; point < tenacity; point++) limit *= 1.15;
  return Math.floor(limit);
}

export class Eviction {
  readonly pool = new EvictionPool();
  /** The latest of each, for those who watch. A random victim is scored by its idle time. */
  sample: Candidate[] = [];
  victim: (Candidate & { evidence: number }) | null = null;
  scoredBy: Measure | null = null;

  private failed = false;
  /** When memory went over the limit, if it has stayed there. */
  private overSince: number | null = null;
  private timer: 'off' | 'set' | 'due' = 'off';
  private nextDatabase = 0;
  /** While room is made for a command, what its arguments take. They are in memory before it runs. */
  private incoming = 0;

  constructor(private readonly server: Server) {}

  /** The memory that counts against the limit. */
  get counted(): number {
    return Math.max(0, this.server.machine.heap.used + this.incoming - this.server.memoryNotCounted());
  }

  /** `overMaxmemoryAfterAlloc`, negated. */
  hasRoomFor(bytes: number): boolean {
    const { maxmemory } = this.server.config.values;
    return maxmemory === 0 || this.counted + bytes <= maxmemory;
  }

  /** Whether `run` has anything to do. A pause keeps the data still, and so does a script that is under way. */
  dueBefore(args?: readonly Bytes[]): boolean {
    const { dispatcher, pause } = this.server;
    return (
      (this.overSince !== null || !this.hasRoomFor(this.weigh(args))) &&
      !dispatcher.busy &&
      !pause.holds &&
      !this.leftToMaster
    );
  }

  private weigh(args?: readonly Bytes[]): number {
    const weight =
      args && this.server.config.values.maxmemory > 0 ? weightOf(this.server.machine.heap, args) : 0;
    return weight < LEAST_WEIGHED ? 0 : weight;
  }

  /** A replica has to hold what its master holds, and is sent a `DEL` for each key that the master evicts. */
  private get leftToMaster(): boolean {
    return this.server.replication.isReplica && this.server.config.values['replica-ignore-maxmemory'];
  }

  /** Whether memory was over the limit, with nothing to evict, as the present command began. */
  get outOfMemory(): boolean {
    return (
      this.failed && this.server.config.values.maxmemory > 0 && !this.server.pause.holds && !this.leftToMaster
    );
  }

  /** Microseconds for which memory has been over the limit. */
  get overFor(): number {
    return this.overSince === null ? 0 : this.server.machine.cpu.now - this.overSince;
  }

  /** `performEvictions` */
  run(args?: readonly Bytes[]): void {
    const { config, machine, stats } = this.server;
    this.incoming = this.weigh(args);
    const over = !this.hasRoomFor(0);
    this.failed = over && (config.values['maxmemory-policy'] === 'noeviction' || !this.makeRoom());
    this.incoming = 0;
    if (this.failed || (over && this.timer !== 'off')) {
      this.overSince ??= machine.cpu.now;
    } else {
      stats.count.overLimitMicros += this.overFor;
      this.overSince = null;
    }
  }

  reportRefusal(args: readonly Bytes[]): void {
    const { maxmemory: limit, 'maxmemory-policy': policy } = this.server.config.values;
    this.incoming = this.weigh(args);
    this.server.machine.trace?.step(this, 'evict.refuse', { used: this.counted, limit, policy });
    this.incoming = 0;
  }

  /** Eviction goes on between commands until it is done, even if no more of them come. */
  startTimer(): void {
    if (this.timer === 'set') return;
    const { clock, cpu } = this.server.machine;
    this.timer = 'set';
    this.server.machine.at(Math.max(cpu.now, Math.ceil(clock.wall?.() ?? 0)), () => {
      this.timer = 'due';
      this.server.loop.wake();
    });
  }

  /** Each pass of the event loop. */
  runTimer(): void {
    if (this.timer !== 'due') return;
    this.timer = 'off';
    if (!this.dueBefore()) return;
    const { config, machine } = this.server;
    const evicts = !this.hasRoomFor(0) && config.values['maxmemory-policy'] !== 'noeviction';
    const trace = evicts ? machine.trace : null;
    trace?.begin({ cause: 'cron', db: 0 });
    this.run();
    trace?.end();
  }

  /** Returns false if it runs out of keys. Running out of time is no failure: the command goes ahead. */
  private makeRoom(): boolean {
    const { config, latency, lazyFree, machine } = this.server;
    const { start } = latency;
    const { maxmemory, 'maxmemory-policy': name, 'lazyfree-lazy-eviction': lazy } = config.values;
    const deadline = machine.cpu.stopwatch + timeLimit(config.values['maxmemory-eviction-tenacity']) * 1000;
    const excess = this.counted - maxmemory;
    machine.trace?.step(this, 'evict.over', { used: this.counted, limit: maxmemory, policy: name });

    let outcome: 'fits' | 'time' | 'nothing' = 'fits';
    let keys = 0;
    let freed = 0;
    while (freed < excess && outcome === 'fits') {
      const victim = this.choose(POLICIES[name]);
      if (!victim) {
        outcome = 'nothing';
        break;
      }
      freed += this.evict(victim);
      if (++keys % KEYS_PER_CLOCK_READING !== 0) continue;
      // What the background thread frees is not in `freed`, so only this look keeps it from evicting far too much.
      lazyFree.catchUp();
      if (lazy && this.hasRoomFor(0)) break;
      if (freed < excess && machine.cpu.stopwatch > deadline) outcome = 'time';
    }
    if (outcome === 'time') this.startTimer();
    if (outcome === 'nothing' && this.awaitLazyFree(deadline)) outcome = 'fits';
    latency.since('eviction-cycle', start);
    machine.trace?.step(this, 'evict.done', { keys, freed, outcome });
    return outcome !== 'nothing';
  }

  /** Returns whether the background thread has made the room in time. */
  private awaitLazyFree(deadline: number): boolean {
    const { latency, lazyFree, machine } = this.server;
    const { cpu } = machine;
    const { start } = latency;
    let fits = false;
    while (!fits && cpu.modelled && lazyFree.jobs.length > 0 && cpu.stopwatch < deadline) {
      cpu.charge(Math.min(LONGEST_NAP * 1000, Math.ceil(deadline - cpu.stopwatch)));
      lazyFree.catchUp();
      fits = this.hasRoomFor(0);
    }
    latency.since('eviction-lazyfree', start);
    return fits;
  }

  /** Returns the bytes that came back at once. */
  private evict({ db, key }: Candidate): number {
    const { databases, machine, replication } = this.server;
    const used = (): number => {
      const { backlog, replicas } = replication.stream.memory;
      return machine.heap.stored - backlog - replicas;
    };
    const before = used();
    databases[db]!.reclaim(key, 'evicted');
    return before - used();
  }

  private choose(policy: Policy): Candidate | null {
    if (!policy.measure) return this.chooseAtRandom(policy);
    const { databases, machine } = this.server;
    for (let skipped = 0; this.fillPool(policy, policy.measure);) {
      for (let best = this.pool.candidates.at(-1); best; best = this.pool.candidates.at(-1), skipped++) {
        const { db, key } = best;
        const present = machine.untraced(() => evictable(databases[db]!, policy).find(key));
        if (present) this.announce(best, policy.measure, skipped);
        this.pool.candidates.pop();
        if (present) return best;
      }
    }
    return null;
  }

  /** `evictionPoolPopulate`, for each database. Returns whether any has a key to offer. */
  private fillPool(policy: Policy, measure: Measure): boolean {
    const { server, pool } = this;
    const { config, databases, machine } = server;
    let any = false;
    for (const db of databases) {
      const dict = evictable(db, policy);
      if (dict.size === 0) continue;
      any = true;
      const sample = machine.untraced(() =>
        dict.sample(config.values['maxmemory-samples']).map(({ key, hash }) => {
          // The expires dict has only the deadline, so the value has to be looked up.
          if (policy.volatile && measure !== 'ttl') db.keys.rehashStep();
          machine.cpu.charge(COST.hop);
          return { db: db.id, key, score: scoreOf(server, db, key, measure, hash) };
        }),
      );
      this.sample = sample;
      this.victim = null;
      this.scoredBy = measure;
      machine.trace?.step(this, 'evict.sample', {
        db: db.id,
        sampled: sample.length,
        among: dict.size,
        policy: config.values['maxmemory-policy'],
      });
      for (const candidate of sample) pool.offer(candidate);
      machine.trace?.step(this, 'evict.pool', {
        entered: sample.filter((candidate) => pool.candidates.includes(candidate)).length,
        size: pool.candidates.length,
      });
    }
    return any;
  }

  /** The databases take turns. */
  private chooseAtRandom(policy: Policy): Candidate | null {
    const { databases, machine } = this.server;
    for (let tries = 0; tries < databases.length; tries++) {
      this.nextDatabase = (this.nextDatabase + 1) % databases.length;
      const db = databases[this.nextDatabase]!;
      const dict = evictable(db, policy);
      if (dict.size === 0) continue;
      const { key, hash } = machine.untraced(() => dict.anyEntry());
      const victim = { db: db.id, key, score: scoreOf(this.server, db, key, 'idle', hash) };
      this.sample = [];
      this.announce(victim, 'idle', 0);
      return victim;
    }
    return null;
  }

  private announce({ db, key, score }: Candidate, measure: Measure, skipped: number): void {
    const { config, databases, machine } = this.server;
    this.victim = { db, key, score, evidence: evidenceOf(databases[db]!, key, measure) };
    this.scoredBy = measure;
    machine.trace?.step(this, 'evict.victim', {
      key,
      policy: config.values['maxmemory-policy'],
      value: readScore(this.server, score, measure),
      skipped,
    });
  }
}

/**
 * Active defragmentation (`defrag.c`). A slab's pages are free only when all of it is, so a few survivors can pin
 * much memory. This scans the keys, and copies each allocation that lies in a sparse slab to a fuller one.
 */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Heap, Relocate } from '../machine/heap';
import { PAGE } from '../machine/size-classes';
import type { Tracer } from '../machine/tracer';
import type { Database } from '../server/database';
import type { Server } from '../server/server';
import type { Entry } from '../structures/key-table';
import type { AnyValue } from '../values/types';
import { piecesOf } from './pieces';

const STEPS_PER_CLOCK_READING = 16;

/** The holes in slabs, in bytes and as a percentage of what is in use. */
export function fragmentation({ activePages, used }: Heap): { bytes: number; percent: number } {
  const bytes = activePages * PAGE - used;
  return { bytes, percent: (100 * bytes) / used };
}

export class Defrag {
  /** The share of each tick that it may take. 0 while it is not running. */
  cpuPercent = 0;
  private runningSince: number | null = null;
  /** The scan of all databases. It is resumed for one bucket at a time, and holds the cursors. */
  private pass: Generator<void, void, void> | null = null;
  private ticks = 0;
  private db = 0;
  private key: Bytes | null = null;
  /** The scan's own steps are left out, and a tick is traced only from its first move. */
  private tracer: Tracer | null = null;
  private moved = 0;

  constructor(private readonly server: Server) {}

  /** Microseconds. */
  get runningFor(): number {
    return this.runningSince === null ? 0 : this.server.machine.cpu.now - this.runningSince;
  }

  /** `activeDefragCycle`, on each tick of the cron. */
  tick(): void {
    const { childActive, config, machine, stats } = this.server;
    const onTheSecond = this.ticks++ % this.server.hz === 0;
    if (!config.values.activedefrag) {
      this.pass = null;
      this.cpuPercent = 0;
    } else if (!childActive) {
      if (onTheSecond) this.chooseEffort();
      if (this.cpuPercent > 0) this.work();
    }
    if (this.cpuPercent > 0) {
      this.runningSince ??= machine.cpu.now;
    } else {
      stats.count.defragMicros += this.runningFor;
      this.runningSince = null;
    }
  }

  /** `computeDefragCycles`: the effort rises with fragmentation, and never falls during a scan. */
  private chooseEffort(): void {
    const { config, machine } = this.server;
    const {
      'active-defrag-threshold-lower': lower,
      'active-defrag-threshold-upper': upper,
      'active-defrag-cycle-min': least,
      'active-defrag-cycle-max': most,
      'active-defrag-ignore-bytes': ignored,
    } = config.values;
    const { bytes, percent } = fragmentation(machine.heap);
    if (this.cpuPercent === 0 && (percent < lower || bytes < ignored)) return;
    const effort = Math.trunc(least + ((percent - lower) * (most - least)) / (upper - lower)) || least;
    this.cpuPercent = Math.max(this.cpuPercent, effort < least ? least : Math.min(effort, most));
  }

  private work(): void {
    const { hz, latency, machine } = this.server;
    const start = machine.cpu.stopwatch;
    const until = start + (this.cpuPercent * 1e7) / hz;
    const pass = (this.pass ??= this.scanAll());
    this.tracer = machine.trace;
    this.moved = 0;
    const finished = machine.untraced(() => {
      for (let steps = 1; !pass.next().done; steps++)
        if (steps % STEPS_PER_CLOCK_READING === 0 && machine.cpu.stopwatch > until) return false;
      return true;
    });
    latency.since('active-defrag-cycle', start);
    if (finished) {
      this.pass = null;
      this.cpuPercent = 0;
      this.chooseEffort();
    }
    if (this.moved === 0) return;
    const percent = Math.round(fragmentation(machine.heap).percent);
    this.tracer?.step(this, 'defrag.rest', { moved: this.moved, finished, percent });
    this.tracer?.end();
  }

  private *scanAll(): Generator<void, void, void> {
    const { databases } = this.server;
    for (this.db = 0; this.db < databases.length; this.db++) {
      const db = databases[this.db]!;
      let cursor = 0;
      do {
        const later: Bytes[] = [];
        cursor = db.keys.scan(cursor, (entry) => this.defragKey(db, entry, later));
        for (const key of later) yield* this.scanElements(db, key);
        yield;
      } while (cursor !== 0);
    }
  }

  /** A value with many elements would overrun the tick, so these are left for `later`. */
  private defragKey(db: Database, entry: Entry<AnyValue>, later: Bytes[]): void {
    const { config, stats } = this.server;
    const { key, value, hash } = entry;
    const before = this.moved;
    this.key = key;
    db.keys.relocateEntry(entry, this.moveIfSparse);
    const deadline = db.expires.peek(key, hash);
    if (deadline) db.expires.relocateEntry(deadline, this.moveIfSparse);
    const pieces = value.length > config.values['active-defrag-max-scan-fields'] && piecesOf(value);
    if (pieces) {
      pieces.relocateShell(this.moveIfSparse);
      later.push(key);
    } else {
      value.relocate(this.moveIfSparse);
    }
    if (this.moved > before) stats.count.defragKeyHits++;
    else stats.count.defragKeyMisses++;
  }

  /** Commands run between its steps, so it finds the key anew for each. */
  private *scanElements(db: Database, key: Bytes): Generator<void, void, void> {
    let cursor = 0;
    do {
      const entry = db.keys.peek(key);
      const pieces = entry && piecesOf(entry.value);
      this.key = key;
      cursor = pieces?.scan(cursor, (piece) => piece.relocate(this.moveIfSparse)) ?? 0;
      yield;
    } while (cursor !== 0);
  }

  /** `activeDefragAlloc` */
  private readonly moveIfSparse: Relocate = (from) => {
    const { machine, stats } = this.server;
    const { cpu, heap } = machine;
    cpu.charge(COST.hop);
    if (!heap.worthMoving(from)) {
      stats.count.defragMisses++;
      return from;
    }
    if (this.moved++ === 0) this.beginTrace();
    const { size, usedRegions: used, regions } = heap.slabAt(from);
    const to = heap.move(from);
    stats.count.defragHits++;
    this.tracer?.step(this, 'defrag.move', { key: this.key!, size, from, to, used, regions });
    return to;
  };

  private beginTrace(): void {
    const { bytes, percent } = fragmentation(this.server.machine.heap);
    this.tracer?.begin({ cause: 'cron', db: this.db });
    this.tracer?.step(this, 'defrag.start', {
      percent: Math.round(percent),
      bytes,
      cpuPercent: this.cpuPercent,
    });
  }
}

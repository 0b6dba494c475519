/**
 * A forked process. It shares every page with its parent, and the kernel copies a page when the parent first
 * writes to it. So the child sees the data of one instant, at the price of the pages written while it lives.
 */
import { COST } from '../machine/cpu';
import { PAGE } from '../machine/size-classes';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { type Residents, residentsOf } from './residents';
import type { SnapshotWriter } from './snapshot-writer';
import type { Waiting } from './waits';

/** Only the page table is copied: about 13 ms for a gigabyte. */
const FORK_MICROS = 150;
const FORK_MICROS_PER_PAGE = 0.05;
/** A page fault and the copying of 4 KiB. */
const COPY_NANOS = 1500;
const MAX_SAMPLES = 64;
const MAX_LATEST = 16;

export const UNUSED = 0;
const SHARED = 1;
export const COPIED = 2;

export class Child {
  /** The state of each page that there was at the fork. */
  readonly table: Uint8Array;
  readonly pages: number;
  readonly pauseMicros: number;
  /** Unix milliseconds. */
  readonly startedAt: number;
  readonly residents: Residents;
  copied = 0;
  /** The pages that were copied last, newest first. */
  readonly latest: number[] = [];
  ended = false;
  samples: { micros: number; copied: number; writes: number }[] = [];
  private readonly forkedAt: number;
  private sampleGap = 1;

  constructor(
    private readonly server: Server,
    readonly purpose: 'rdb' | 'aof',
    readonly pid: number,
    readonly snapshot: SnapshotWriter,
    /** What it does with the snapshot. */
    private readonly work: Waiting<boolean> = snapshot.write(true),
  ) {
    const { cpu, date, heap } = server.machine;
    const slabs = heap.slabs();
    this.table = new Uint8Array(slabs.at(-1)!.start / PAGE + slabs.at(-1)!.pages);
    for (const { start, pages } of slabs) this.table.fill(SHARED, start / PAGE, start / PAGE + pages);
    this.pages = heap.activePages;
    this.pauseMicros = cpu.modelled ? Math.ceil(FORK_MICROS + this.pages * FORK_MICROS_PER_PAGE) : 0;
    this.residents = residentsOf(server.databases);
    this.startedAt = date;
    this.forkedAt = cpu.now;
  }

  get copiedBytes(): number {
    return this.copied * PAGE;
  }

  /** The parent waits for the fork. The child then writes its snapshot beside it, and calls `onEnd` last. */
  *start(onEnd: (ok: boolean) => void): Suspension {
    const { machine } = this.server;
    const { pages, pauseMicros: micros, purpose, snapshot } = this;
    yield { micros, progress: null };
    machine.cpu.times.kernel += micros * 1000;
    machine.heap.onWrite = this.copyOnWrite;
    this.sample();
    machine.trace?.disk?.('fork.start', { purpose, pages, micros, keys: snapshot.keys });

    const proceed = (): void => {
      if (this.ended) return;
      const step = this.work.next();
      this.sample();
      if (!step.done) return machine.at(machine.clock.now + step.value.micros, proceed);
      this.end();
      onEnd(step.value);
      const megabytes = this.copiedBytes >> 20;
      const sizes = ['current', 'peak', 'average'].map((name) => `${name} ${megabytes} MB`).join(', ');
      if (step.value) this.log(false, `Fork CoW for ${purpose === 'rdb' ? 'RDB' : 'AOF rewrite'}: ${sizes}`);
    };
    machine.at(machine.cpu.now, proceed);
  }

  kill(): void {
    if (this.ended) return;
    this.end();
    this.snapshot.abandon('killed');
  }

  log(warning: boolean, message: string): void {
    const { clock, log } = this.server.machine;
    log.write(this.pid, 'C', clock.startDate + Math.floor(clock.now / 1000), warning, message);
  }

  /** When there are too many samples, every other one goes. The newest always shows the present. */
  sample(): void {
    if (this.ended) return;
    const { machine, propagation } = this.server;
    const micros = Math.max(0, machine.clock.now - this.forkedAt);
    const { samples } = this;
    if (samples.length > 1 && samples.at(-1)!.micros - samples.at(-2)!.micros < this.sampleGap) samples.pop();
    samples.push({ micros, copied: this.copied, writes: propagation.ledger.count - this.snapshot.mark });
    if (samples.length <= MAX_SAMPLES) return;
    this.samples = samples.filter((_, at) => at % 2 === 0);
    this.sampleGap = (2 * micros) / MAX_SAMPLES;
  }

  private end(): void {
    const { times } = this.server.machine.cpu;
    times.children += this.snapshot.workMicros * 1000;
    times.childrenKernel += this.snapshot.writes * COST.systemCall;
    this.ended = true;
    this.server.machine.heap.onWrite = null;
  }

  private readonly copyOnWrite = (address: number, length: number): void => {
    const { machine } = this.server;
    for (let page = Math.floor(address / PAGE); page * PAGE < address + length; page++) {
      if (this.table[page] !== SHARED) continue;
      this.table[page] = COPIED;
      this.copied++;
      if (this.latest.unshift(page) > MAX_LATEST) this.latest.pop();
      machine.cpu.chargeKernel(COPY_NANOS);
      machine.trace?.disk?.('fork.copy', { page, copied: this.copied, pages: this.pages });
    }
  };
}

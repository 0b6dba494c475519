/** The latency monitor (`latency.c`): the worst delay of each kind in each second, if it reached the threshold. */
import type { Config } from './config/config';
import type { Machine } from '../machine/machine';

const SECONDS_KEPT = 160;

export type LatencyEvent =
  | 'active-defrag-cycle'
  | 'aof-fsync-always'
  | 'aof-write'
  | `aof-write-${'active-child' | 'alone' | 'pending-fsync'}`
  | 'command'
  | 'command-unblocking'
  | 'eviction-cycle'
  | 'eviction-del'
  | 'eviction-lazyfree'
  | 'expire-cycle'
  | 'expire-del'
  | 'fast-command'
  | 'fork';

export interface Spikes {
  /** Milliseconds, since the last reset. */
  worst: number;
  /** Oldest first. `time` is in Unix seconds. */
  readonly samples: { readonly time: number; ms: number }[];
}

export class LatencyMonitor {
  readonly events = new Map<LatencyEvent, Spikes>();

  constructor(private readonly host: { readonly config: Config; readonly machine: Machine }) {}

  private get threshold(): number {
    return Number(this.host.config.values['latency-monitor-threshold']);
  }

  /** For `since`. While the monitor is off, the clock is not read. */
  get start(): number {
    return this.threshold === 0 ? NaN : this.host.machine.cpu.stopwatch;
  }

  since(event: LatencyEvent, start: number): void {
    if (!Number.isNaN(start)) this.note(event, this.host.machine.cpu.stopwatch - start);
  }

  note(event: LatencyEvent, nanos: number): void {
    if (nanos < 1e6) return;
    const ms = Math.floor(nanos / 1e6);
    if (this.threshold === 0 || ms < this.threshold) return;
    const spikes = this.events.get(event) ?? { worst: 0, samples: [] };
    this.events.set(event, spikes);
    spikes.worst = Math.max(spikes.worst, ms);
    const time = Math.floor(this.host.machine.date / 1000);
    const last = spikes.samples.at(-1);
    if (last?.time === time) last.ms = Math.max(last.ms, ms);
    else if (spikes.samples.push({ time, ms }) > SECONDS_KEPT) spikes.samples.shift();
  }
}

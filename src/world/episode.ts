import { chartLoop } from '../engine/inspect/loop-frame';
import { LoopLog } from '../engine/server/loop-log';
import type { LoopChart } from './api';
import type { Traffic } from './traffic';
import type { World } from './world';

/**
 * The stretch of time that the Event loop view shows: one line, or several if they overlap. The loop keeps a log
 * only then, so the picture holds still afterwards and an idle server pays nothing.
 */
export class Episode {
  private log = new LoopLog();
  private start = 0;
  private delay = 0;
  private inLine = false;

  constructor(
    private readonly world: World,
    private readonly traffic: Traffic,
  ) {
    traffic.onJobEnd = () => this.endIfQuiet();
  }

  /** Until when the loop has been seen to work. */
  get busyUntil(): number {
    return Math.ceil(this.log.passes.at(-1)?.end ?? this.start);
  }

  beginLine(): void {
    this.inLine = true;
    if (this.world.server.loop.log && this.traffic.flowing) return;
    this.world.server.loop.log = this.log = new LoopLog();
    this.start = this.traffic.now();
    this.delay = this.traffic.link.delay;
  }

  endLine(): void {
    this.inLine = false;
    this.endIfQuiet();
  }

  chart(): LoopChart | null {
    const { log, start, delay } = this;
    return chartLoop(log, { start, delay, numberOf: this.traffic.numberOf });
  }

  private endIfQuiet(): void {
    if (!this.inLine && !this.traffic.flowing) this.world.server.loop.log = null;
  }
}

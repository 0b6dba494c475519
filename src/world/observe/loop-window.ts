import { chartLoop } from '../../engine/inspect/loop-frame';
import { LoopLog } from '../../engine/server/loop-log';
import type { LoopChart } from '../api';
import type { Node } from '../machines/node';
import type { Traffic } from '../clients/traffic';

/**
 * The stretch of time that the Event loop view shows: one line, or several if they overlap. The loop keeps a log
 * only then, so the picture holds still afterwards and an idle server pays nothing.
 */
export class LoopWindow {
  private log = new LoopLog();
  private start = 0;
  private delay = 0;
  private inLine = false;

  constructor(
    /** The one that the last line talked to. */
    public node: Node,
    private readonly traffic: Traffic,
  ) {
    traffic.onJobEnd = () => this.endIfQuiet();
  }

  /** Until when the loop has been seen to work. */
  get busyUntil(): number {
    return Math.ceil(this.log.passes.at(-1)?.end ?? this.start);
  }

  beginLine(node: Node): void {
    this.inLine = true;
    if (node === this.node && node.server.loop.log && this.traffic.flowing) return;
    this.node.server.loop.log = null;
    this.node = node;
    node.server.loop.log = this.log = new LoopLog();
    this.start = this.traffic.now();
    this.delay = this.traffic.link.delay;
  }

  endLine(): void {
    this.inLine = false;
    this.endIfQuiet();
  }

  chart(): LoopChart | null {
    const { log, start, delay } = this;
    return chartLoop(log, { start, delay, numberOf: this.traffic.numbering(this.node) });
  }

  private endIfQuiet(): void {
    if (!this.inLine && !this.traffic.flowing) this.node.server.loop.log = null;
  }
}

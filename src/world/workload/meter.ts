import type { Node } from '../machines/node';
import type { Series, SeriesPoint } from './api';

const INTERVAL = 100_000;
const SPAN = 60_000_000;

export type Result = 'hit' | 'miss' | 'error' | 'done';

/** Sums up a node's replies of the last minute. It sets no timer, so a quiet world pays nothing for it. */
export class Meter {
  private readonly points: SeriesPoint[] = [];

  constructor(private readonly node: Node) {}

  /** `command` names one that was typed. */
  add(latency: number, result: Result, command?: string): void {
    const point = this.current();
    point.meanLatency += (latency - point.meanLatency) / ++point.replies;
    point.maxLatency = Math.max(point.maxLatency, latency);
    if (result === 'hit') point.hits++;
    else if (result === 'miss') point.misses++;
    else if (result === 'error') point.errors++;
    if (command !== undefined && latency > (point.command?.latency ?? 0))
      point.command = { name: command, latency };
    const { machine, databases } = this.node.server;
    point.used = machine.heap.used;
    point.keys = 0;
    for (const db of databases) point.keys += db.keys.size;
  }

  read(): Series {
    const { now } = this.node.server.machine.clock;
    const points = this.points.filter(({ at }) => at > now - SPAN).map((point) => ({ ...point }));
    return { now, interval: INTERVAL, span: SPAN, points };
  }

  private current(): SeriesPoint {
    const { now } = this.node.server.machine.clock;
    const last = this.points.at(-1);
    if (last && now < last.at + INTERVAL) return last;
    const point: SeriesPoint = {
      at: now - (now % INTERVAL),
      replies: 0,
      errors: 0,
      hits: 0,
      misses: 0,
      meanLatency: 0,
      maxLatency: 0,
      command: null,
      used: 0,
      keys: 0,
    };
    if (this.points.push(point) > SPAN / INTERVAL) this.points.shift();
    return point;
  }
}

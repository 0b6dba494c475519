/** `clientsCron`: each tick resizes and measures a share of the clients, so that all get a turn within a second. */
import type { Client } from './client';
import type { Server } from './server';

const LEAST_PER_TICK = 5;
const IDLE_SECONDS = 2;
const SECONDS_KEPT = 8;
export const PEAK_MILLIS = 5000;

const seconds = (millis: number): number => Math.floor(millis / 1000);

export class ClientCron {
  /** The largest buffer of any client, in each of the last seconds. */
  readonly recent = Array.from({ length: SECONDS_KEPT }, () => ({ input: 0, output: 0 }));
  /** `DEBUG REPLYBUFFER`. A negative time is for ever. */
  resizes = true;
  peakMillis = PEAK_MILLIS;
  /** The last is next. Those that have gone are taken out when their turn comes. */
  readonly turns: Client[] = [];

  constructor(private readonly server: Server) {}

  tick(hz: number): void {
    const { recent, turns } = this;
    const { clients, now } = this.server;
    const { size } = clients.all;
    this.dropIdle();
    clients.limits.tick();
    const next = recent[(seconds(now) + 1) % SECONDS_KEPT]!;
    next.input = next.output = 0;
    const count = Math.max(LEAST_PER_TICK, Math.floor(size / hz));
    const visited: Client[] = [];
    while (visited.length < count && turns.length > 0) {
      const client = turns.pop()!;
      if (this.visit(client)) visited.push(client);
    }
    turns.unshift(...visited.reverse());
  }

  private visit(client: Client): boolean {
    const { memory } = client;
    if (!memory) return false;
    const { clients, now, stats } = this.server;
    memory.query.tend(seconds(now) - seconds(client.activeAt) > IDLE_SECONDS);
    const growth = this.resizes ? memory.replies.tend(now, this.peakMillis) : 0;
    if (growth > 0) stats.count.replyBufferExpands++;
    if (growth < 0) stats.count.replyBufferShrinks++;
    const peaks = this.recent[seconds(now) % SECONDS_KEPT]!;
    peaks.input = Math.max(peaks.input, memory.input);
    peaks.output = Math.max(peaks.output, memory.output);
    clients.limits.measure(client);
    return true;
  }

  /** A client that is waiting for something is not idle. */
  private dropIdle(): void {
    const { blocking, clients, config, now } = this.server;
    const { timeout } = config.values;
    if (timeout === 0) return;
    for (const client of clients.all.values()) {
      if (client.type !== 'normal' || client.monitoring || client.postponed || blocking.clients.has(client))
        continue;
      if (seconds(now) - seconds(client.activeAt) > timeout) clients.drop(client);
    }
  }
}

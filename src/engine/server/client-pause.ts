import type { Bytes } from '../data/bytes';
import type { Client } from './client';
import type { Server } from './server';

type Holds = 'write' | 'all';
/** Each has a pause of its own, so that `CLIENT UNPAUSE` cannot end that of a failover. */
type Purpose = 'command' | 'failover' | 'shutdown';

/** `CLIENT PAUSE`. While it lasts the data stands still, so not even expired keys are deleted. */
export class ClientPause {
  holds: Holds | null = null;
  private readonly pauses = new Map<Purpose, { holds: Holds; until: number }>();
  private readonly waiting = new Set<Client>();

  constructor(private readonly server: Server) {}

  /** A second pause can make the first longer or stricter, and never less so. */
  start(holds: Holds, until: number, purpose: Purpose = 'command'): void {
    const first = this.pauses.get(purpose) ?? { holds, until };
    this.pauses.set(purpose, {
      holds: first.holds === 'all' ? 'all' : holds,
      until: Math.max(first.until, until),
    });
    if (this.holds !== 'all') this.holds = holds;
  }

  isFor(purpose: Purpose): boolean {
    return this.pauses.has(purpose);
  }

  postpone(client: Client, args: readonly Bytes[]): void {
    client.postponed = args;
    this.waiting.add(client);
  }

  timeOut(now: number): void {
    if (!this.holds) return;
    for (const [purpose, { until }] of this.pauses) if (now > until) this.end(purpose);
  }

  /** Those whom another pause still holds are postponed again. */
  end(purpose: Purpose = 'command'): void {
    this.pauses.delete(purpose);
    const left = Array.from(this.pauses.values(), ({ holds }) => holds);
    this.holds = left.includes('all') ? 'all' : (left[0] ?? null);
    for (const client of this.waiting) this.server.loop.resume(client);
    this.waiting.clear();
  }

  has(client: Client): boolean {
    return this.holds !== null && this.waiting.has(client);
  }
}

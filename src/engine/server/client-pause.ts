import type { Bytes } from '../data/bytes';
import type { Client } from './client';
import type { Server } from './server';

/** `CLIENT PAUSE`. While it lasts the data stands still, so not even expired keys are deleted. */
export class ClientPause {
  holds: 'write' | 'all' | null = null;
  private until = 0;
  private readonly waiting = new Set<Client>();

  constructor(private readonly server: Server) {}

  /** A second pause can make the first longer or stricter, and never less so. */
  start(holds: 'write' | 'all', until: number): void {
    if (this.holds !== 'all') this.holds = holds;
    this.until = Math.max(this.until, until);
  }

  postpone(client: Client, args: readonly Bytes[]): void {
    client.postponed = args;
    this.waiting.add(client);
  }

  timeOut(now: number): void {
    if (this.holds && now > this.until) this.end();
  }

  end(): void {
    this.holds = null;
    this.until = 0;
    for (const client of this.waiting) this.server.loop.resume(client);
    this.waiting.clear();
  }

  has(client: Client): boolean {
    return this.holds !== null && this.waiting.has(client);
  }
}

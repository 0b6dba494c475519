import type { Bytes } from '../data/bytes';

const RECENT = 16;

/** What one client's command wrote. A transaction or a script may be many commands, of which the first are kept. */
export interface Write {
  readonly by: string;
  readonly commands: (readonly Bytes[])[];
  count: number;
}

/**
 * Numbers the commands that changed something, so that "how far has the file got" and "who has been told OK" can
 * be compared. Redis keeps no such count, and nothing that the server does depends on it.
 */
export class Ledger {
  count = 0;
  private readonly ring: Write[] = [];
  private answered = 0;
  private answeredBefore = 0;
  private answeredAt = 0;

  record(write: Write): void {
    this.ring[this.count++ % RECENT] = write;
  }

  /** The replies to all the writes so far leave at this time. */
  acknowledge(time: number): void {
    this.answeredBefore = this.answered;
    this.answered = this.count;
    this.answeredAt = time;
  }

  acknowledgedBy(time: number): number {
    return time >= this.answeredAt ? this.answered : this.answeredBefore;
  }

  /** Oldest first, with numbers from 1. */
  get recent(): { number: number; write: Write }[] {
    const first = this.count - this.ring.length;
    return this.ring.map((_, at) => ({ number: first + at + 1, write: this.ring[(first + at) % RECENT]! }));
  }
}

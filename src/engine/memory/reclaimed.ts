import type { Bytes } from '../data/bytes';

/** Why the server deleted a key unasked: a lookup or the active cycle found it expired, or memory was short. */
export type Cause = 'lazy' | 'active' | 'evicted';

export interface Reclaim {
  readonly db: number;
  readonly key: Bytes;
  readonly cause: Cause;
  /** Whether a `lazyfree-*` setting made it an `UNLINK` and not a `DEL`. */
  readonly unlinked: boolean;
  /** Unix milliseconds. An evicted key has no `deadline` here. */
  readonly at: number;
  readonly deadline: number | null;
}

const KEPT = 128;

/** Hears of every key that the server deletes unasked, and remembers the latest. */
export class Reclaimed {
  /** No command did these, so whoever keeps a log of changes listens here. */
  readonly listeners: ((reclaim: Reclaim) => void)[] = [];
  private readonly expired: Reclaim[] = [];
  private readonly evicted: Reclaim[] = [];

  add(reclaim: Reclaim): void {
    const kept = reclaim.cause === 'evicted' ? this.evicted : this.expired;
    if (kept.push(reclaim) === 2 * KEPT) kept.splice(0, KEPT);
    for (const listener of this.listeners) listener(reclaim);
  }

  /** Oldest first. */
  latest(kind: 'expired' | 'evicted'): Reclaim[] {
    return this[kind].slice(-KEPT);
  }
}

import { type Count, count, refreshed } from '../../engine/inspect/census';
import type { Server } from '../../engine/server/server';
import type { Counted } from '../api';
import type { Platform } from '../common/pacer';

const SLICE_MS = 30;
/** The clock waits for a long count, so the next starts only after this many times as long. */
const REST = 5;

/** Differs whenever a count might. */
function stampOf({ machine: { heap }, stats: { count: done } }: Server): string {
  const events = [done.commands, done.expiredKeys, done.evictedKeys, done.defragHits];
  return String([...events, heap.stored]);
}

/** Counts a server's memory a slice at each call, so that any other call can come between two slices. */
class CensusTaker {
  private lines = 0;
  private pass: { count: Count; at: number; stamp: string; began: number; slices: number } | null = null;
  /** Only a count of several slices is worth keeping. */
  private kept: { counted: Counted; stamp: string; restUntil: number } | null = null;

  constructor(
    private readonly server: Server,
    private readonly platform: Platform,
  ) {}

  /** `lines` is the length of the run. A count outlasts the clock's work, with its time on it, but never a line. */
  take(lines: number): Counted {
    const { platform, server } = this;
    if (lines !== this.lines) this.pass = this.kept = null;
    this.lines = lines;
    const [at, stamp, began] = [server.machine.clock.now, stampOf(server), platform.now()];
    const { kept } = this;
    if (kept?.stamp === stamp) return { ...kept.counted, census: refreshed(server, kept.counted.census!) };
    if (kept && began < kept.restUntil) return { ...kept.counted, outdated: true };

    if (this.pass?.at !== at || this.pass.stamp !== stamp)
      this.pass = { count: count(server), at, stamp, began, slices: 0 };
    const { pass } = this;
    pass.slices++;
    let step = pass.count.next();
    while (!step.done && platform.now() < began + SLICE_MS) step = pass.count.next();
    if (!step.done)
      return { census: null, countedAt: null, ...kept?.counted, outdated: true, counting: step.value.share };

    const long = pass.slices > 1;
    const counted = { census: step.value, countedAt: long ? at : null, outdated: false, counting: null };
    const ended = platform.now();
    this.kept = long ? { counted, stamp, restUntil: ended + REST * (ended - pass.began) } : null;
    this.pass = null;
    return counted;
  }
}

const takers = new WeakMap<Server, CensusTaker>();

export function censusOf(server: Server, platform: Platform): CensusTaker {
  const taker = takers.get(server) ?? new CensusTaker(server, platform);
  takers.set(server, taker);
  return taker;
}

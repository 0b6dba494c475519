/** What the cron reads of memory. `INFO` reports RSS and fragmentation from here, so they lag by up to a tick. */
import type { Heap } from '../machine/heap';
import { PAGE } from '../machine/size-classes';
import type { Server } from '../server/server';

/** Code, libraries and stacks: resident, and not the allocator's. */
export const PROCESS_BYTES = 2 * 1024 * 1024;
const SECONDS_KEPT = 120;

/** Each takes in the one before it. */
export interface Levels {
  /** In allocations. */
  readonly allocated: number;
  /** In pages that hold any. */
  readonly active: number;
  /** With the free pages that the allocator still keeps. */
  readonly resident: number;
  readonly rss: number;
}

export function levelsOf({ used, activePages, pages }: Heap): Levels {
  const resident = (activePages + pages.dirtyPages) * PAGE;
  return { allocated: used, active: activePages * PAGE, resident, rss: resident + PROCESS_BYTES };
}

/** The counts are running totals. */
type Totals = Record<'atMs' | 'used' | 'rss' | 'keys' | 'hits' | 'misses' | 'evicted' | 'expired', number>;

export class Gauges {
  levels: Levels;
  /** One for each second, oldest first. */
  readonly history: Totals[] = [];

  constructor(private readonly server: Server) {
    this.levels = levelsOf(server.machine.heap);
    this.record();
  }

  tick(): void {
    const { clock, heap } = this.server.machine;
    heap.pages.decay(clock.now);
    this.levels = levelsOf(heap);
    if (Math.floor(clock.now / 1e6) > Math.floor(this.history.at(-1)!.atMs / 1000)) this.record();
  }

  private record(): void {
    const { databases, machine, stats } = this.server;
    const { hits, misses, evictedKeys: evicted, expiredKeys: expired } = stats.count;
    const { allocated: used, rss } = this.levels;
    const keys = databases.reduce((sum, db) => sum + db.keys.size, 0);
    const atMs = Math.floor(machine.clock.now / 1000);
    this.history.push({ atMs, used, rss, keys, hits, misses, evicted, expired });
    if (this.history.length > SECONDS_KEPT + 1) this.history.shift();
  }
}

interface Run {
  first: number;
  count: number;
}

/** jemalloc's `dirty_decay_ms`, in microseconds. */
const DECAY_TIME = 10_000_000;
/** A run of 8 MiB or more goes back to the system at once. */
const OVERSIZE_PAGES = 2048;

/** The share of pages that may still be dirty at this age: an S-curve from 1 down to 0. */
function stillDirty(age: number): number {
  const x = 1 - age / DECAY_TIME;
  return x * x * x * (x * (x * 6 - 15) + 10);
}

/**
 * Hands out runs of pages: the lowest free run that fits, or else fresh pages from the top. A freed page is
 * dirty: it stays resident in case it is wanted again, and goes back to the system only by degrees.
 */
export class PageAllocator {
  /** Page 0 is never used, so that no allocation has the address 0. */
  private top = 1;
  /** In order of address, and never adjacent to each other or to the top. */
  private readonly free: Run[] = [];

  /** Oldest first. */
  private readonly dirty = new Set<number>();
  /** By how much, and when, the dirty pages grew within the decay time. */
  private readonly backlog: { at: number; pages: number }[] = [];
  private dirtyAfterDecay = 0;

  get dirtyPages(): number {
    return this.dirty.size;
  }

  take(count: number): number {
    const first = this.findRun(count);
    for (let page = first; page < first + count && this.dirty.size > 0; page++) this.dirty.delete(page);
    return first;
  }

  release(first: number, count: number): void {
    if (count < OVERSIZE_PAGES) for (let page = first; page < first + count; page++) this.dirty.add(page);
    this.addRun(first, count);
  }

  /** What jemalloc's background thread does. `now` is in microseconds. */
  decay(now: number): void {
    const { backlog, dirty } = this;
    if (dirty.size > this.dirtyAfterDecay)
      backlog.push({ at: now, pages: dirty.size - this.dirtyAfterDecay });
    while (backlog[0] && now - backlog[0].at >= DECAY_TIME) backlog.shift();
    const allowed = backlog.reduce((sum, { at, pages }) => sum + pages * stillDirty(now - at), 0);
    for (const page of dirty) {
      if (dirty.size <= allowed) break;
      dirty.delete(page);
    }
    this.dirtyAfterDecay = dirty.size;
  }

  purge(): void {
    this.dirty.clear();
    this.backlog.length = this.dirtyAfterDecay = 0;
  }

  private findRun(count: number): number {
    const index = this.free.findIndex((run) => run.count >= count);
    const run = this.free[index];
    if (!run) return (this.top += count) - count;
    const { first } = run;
    run.first += count;
    run.count -= count;
    if (run.count === 0) this.free.splice(index, 1);
    return first;
  }

  private addRun(first: number, count: number): void {
    let index = this.indexAfter(first);
    let run = { first, count };
    const previous = this.free[index - 1];
    if (previous && previous.first + previous.count === first) {
      previous.count += count;
      run = previous;
      index--;
    } else {
      this.free.splice(index, 0, run);
    }
    const end = run.first + run.count;
    if (this.free[index + 1]?.first === end) {
      run.count += this.free.splice(index + 1, 1)[0]!.count;
    } else if (end === this.top) {
      this.top = run.first;
      this.free.pop();
    }
  }

  private indexAfter(page: number): number {
    let low = 0;
    let high = this.free.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.free[middle]!.first < page) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

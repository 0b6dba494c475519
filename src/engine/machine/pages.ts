interface Run {
  first: number;
  count: number;
}

/** Hands out runs of pages: the lowest free run that fits, or else fresh pages from the top. */
export class PageAllocator {
  /** Page 0 is never used, so that no allocation has the address 0. */
  private top = 1;
  /** In order of address, and never adjacent to each other or to the top. */
  private readonly free: Run[] = [];

  take(count: number): number {
    const index = this.free.findIndex((run) => run.count >= count);
    const run = this.free[index];
    if (!run) return (this.top += count) - count;
    const { first } = run;
    run.first += count;
    run.count -= count;
    if (run.count === 0) this.free.splice(index, 1);
    return first;
  }

  release(first: number, count: number): void {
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

/** jemalloc's size classes: steps of one quantum at first, then four equal steps to each doubling. */
export function sizeClass(size: number, quantum: number): number {
  if (size <= 8) return 8;
  const step = size <= 32 ? quantum : Math.max(quantum, 1 << (29 - Math.clz32(size - 1)));
  return Math.ceil(size / step) * step;
}

export const PAGE = 4096;

/** Classes up to this size share slabs. A larger allocation has pages of its own. */
export const LARGEST_SMALL = 14336;

/** A slab is the fewest pages that its size class divides without a remainder. */
export function slabPages(size: number): number {
  let pages = 1;
  while ((pages * PAGE) % size !== 0) pages++;
  return pages;
}

/**
 * `pqsort`: Bentley and McIlroy's quicksort, which leaves alone the parts that a `LIMIT` will not return.
 * It is not stable, so the order of equal items in a reply depends on these very pivots and swaps.
 */
const INSERTION_BELOW = 7;
const NINTHER_ABOVE = 40;

/** Puts in their places the items that belong from `first` to `last`, both included. */
export function partialSort<T>(
  items: T[],
  compare: (a: T, b: T) => number,
  first: number,
  last: number,
): void {
  const order = (i: number, j: number): number => compare(items[i]!, items[j]!);

  const swap = (i: number, j: number, count = 1): void => {
    for (; count > 0; count--, i++, j++) [items[i], items[j]] = [items[j]!, items[i]!];
  };

  const median = (a: number, b: number, c: number): number => {
    if (order(a, b) < 0) return order(b, c) < 0 ? b : order(a, c) < 0 ? c : a;
    return order(b, c) > 0 ? b : order(a, c) < 0 ? a : c;
  };

  const pivotOf = (start: number, end: number): number => {
    const count = end - start;
    const [low, middle, high] = [start, start + (count >> 1), end - 1];
    if (count === INSERTION_BELOW) return middle;
    if (count <= NINTHER_ABOVE) return median(low, middle, high);
    const around = (at: number): number => median(at - (count >> 3), at, at + (count >> 3));
    return median(around(low + (count >> 3)), around(middle), around(high - (count >> 3)));
  };

  /** Items equal to the pivot gather at both ends, and then move to the middle. Returns the sizes beside them. */
  const partition = (start: number, end: number): [less: number, greater: number] => {
    swap(start, pivotOf(start, end));
    let [lowEqual, low, high, highEqual] = [start + 1, start + 1, end - 1, end - 1];
    for (;;) {
      for (let side; low <= high && (side = order(low, start)) <= 0; low++)
        if (side === 0) swap(lowEqual++, low);
      for (let side; low <= high && (side = order(high, start)) >= 0; high--)
        if (side === 0) swap(high, highEqual--);
      if (low > high) break;
      swap(low++, high--);
    }
    const [less, greater] = [low - lowEqual, highEqual - high];
    const [left, right] = [Math.min(lowEqual - start, less), Math.min(greater, end - highEqual - 1)];
    swap(start, low - left, left);
    swap(low, end - right, right);
    return [less, greater];
  };

  const pending: [start: number, end: number][] = [[0, items.length]];
  for (let part; (part = pending.pop());) {
    const [start, end] = part;
    if (last < start || first >= end) continue;
    if (end - start >= INSERTION_BELOW) {
      const [less, greater] = partition(start, end);
      pending.push([start, start + less], [end - greater, end]);
      continue;
    }
    for (let next = start + 1; next < end; next++)
      for (let at = next; at > start && order(at - 1, at) > 0; at--) swap(at, at - 1);
  }
}

import { Random } from '../src/engine/machine/random';

/** Draws ranks from 0 to `count - 1`, each with a chance in proportion to 1 / (rank + 1). */
export function zipf(count: number, seed: number): () => number {
  const random = new Random(seed, 'zipf');
  let total = 0;
  const cumulative = Float64Array.from({ length: count }, (_, rank) => (total += 1 / (rank + 1)));
  return () => {
    const target = random.fraction() * total;
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (cumulative[middle]! < target) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** The requests of a workload. They hang on the seed alone, never on a reply, so every policy meets the same. */
import { Random } from '../../engine/machine/random';
import type { Workload } from './api';

export interface Access {
  /** Which key, from 0. Under Zipf's law the lowest are the hottest. */
  index: number;
  read: boolean;
  /** Of the value, if one comes to be written. A `ttlMs` of 0 is none. */
  size: number;
  ttlMs: number;
}

/** Key `k` is asked for in proportion to 1/k. Division and addition round alike everywhere, as `Math.pow` does not. */
function harmonicSums(count: number): Float64Array {
  let sum = 0;
  return Float64Array.from({ length: count }, (_, index) => (sum += 1 / (index + 1)));
}

export class Requests {
  private readonly random: Random;
  private readonly sums: Float64Array | null;
  private count = 0;

  constructor(
    private readonly workload: Workload,
    seed: number,
    private readonly startedAt: number,
  ) {
    this.random = new Random(seed, `traffic/${workload.prefix}/${startedAt}`);
    this.sums = workload.access === 'zipf' ? harmonicSums(workload.keys) : null;
  }

  /** When the next one is due. */
  get due(): number {
    return this.startedAt + Math.floor(((this.count + 1) * 1e6) / this.workload.rate);
  }

  next(): Access {
    const { random } = this;
    const { reads, size, ttl, jitter } = this.workload;
    const access = {
      index: this.pick(),
      read: random.below(100) < reads,
      size: size.least + random.below(size.most - size.least + 1),
      ttlMs: Math.ceil((ttl + random.below(jitter + 1)) / 1000),
    };
    this.count++;
    return access;
  }

  private pick(): number {
    const { random, sums } = this;
    const { access, keys } = this.workload;
    if (!sums) return access === 'scan' ? this.count % keys : random.below(keys);
    const target = random.fraction() * sums[keys - 1]!;
    let [low, high] = [0, keys - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sums[middle]! > target) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

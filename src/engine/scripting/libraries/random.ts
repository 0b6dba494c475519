/** `math.random` as Redis has it: `lrand48`, which gives the same numbers on every machine. */
import type { Library } from '../lua/lua';

const MAX = 2 ** 31 - 1;

/** One per server. Redis 7 does not seed it again for each script. */
export class Rand48 {
  private state = 0x1234abcd330en;

  seed(seed: number): void {
    this.state = (BigInt(seed >>> 0) << 16n) | 0x330en;
  }

  fraction(): number {
    this.state = BigInt.asUintN(48, this.state * 0x5deece66dn + 0xbn);
    return (Number(this.state >> 17n) % MAX) / MAX;
  }
}

export function randomFunctions(generator: Rand48): Library {
  return {
    random(thread) {
      const fraction = generator.fraction();
      const { top } = thread;
      if (top === 0) return thread.results(fraction);
      if (top > 2) throw thread.error('wrong number of arguments');
      const low = top === 1 ? 1 : thread.checkInteger(1) | 0;
      const high = thread.checkInteger(top) | 0;
      thread.check(top, low <= high, 'interval is empty');
      return thread.results(Math.floor(fraction * ((high - low + 1) | 0)) + low);
    },
    randomseed(thread) {
      generator.seed(thread.checkInteger(1));
      return 0;
    },
  };
}

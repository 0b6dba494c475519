/**
 * From elements to registers, and from registers to a count. Half of all hashes end in 1, a quarter in 10,
 * and so on: the longest run of zeros that a register has met hints at how many different elements it has met.
 * The estimator is Otmar Ertl's (2017), which needs no separate rule for small or large counts.
 */
import type { Bytes } from '../data/bytes';
import { type Hash64, murmur64 } from '../data/murmur';
import { INDEX_BITS, REGISTERS } from './hll-format';

const SEED = 0xadc83b19;
const PATTERN_BITS = 64 - INDEX_BITS;
/** 1 / (2 ln 2) */
const ALPHA = 0.7213475204444817;

export interface Probe {
  element: Bytes;
  hash: Hash64;
  index: number;
  /** The place of the first 1 above the index bits, from 1 to 51. */
  count: number;
}

function trailingZeros(word: number): number {
  return word === 0 ? 32 : 31 - Math.clz32(word & -word);
}

/** `hllPatLen` */
export function probe(element: Bytes): Probe {
  const hash = murmur64(element, SEED);
  const above = hash.low >>> INDEX_BITS;
  const zeros = above !== 0 ? trailingZeros(above) : 32 - INDEX_BITS + trailingZeros(hash.high);
  return { element, hash, index: hash.low & (REGISTERS - 1), count: zeros + 1 };
}

/** How many registers hold each value. */
export function histogramOf(registers: Uint8Array): number[] {
  const histogram = new Array<number>(64).fill(0);
  for (let index = 0; index < REGISTERS; index++) histogram[registers[index]!]!++;
  return histogram;
}

/** The correction for the share of registers that are empty. */
function sigma(x: number): number {
  if (x === 1) return Infinity;
  let sum = x;
  for (let weight = 1, previous = NaN; sum !== previous; weight *= 2) {
    x *= x;
    previous = sum;
    sum += x * weight;
  }
  return sum;
}

/** The correction for the registers that are full, given the share that are not. */
function tau(x: number): number {
  if (x === 0 || x === 1) return 0;
  let sum = 1 - x;
  for (let weight = 0.5, previous = NaN; sum !== previous; weight /= 2) {
    x = Math.sqrt(x);
    previous = sum;
    sum -= (1 - x) * (1 - x) * weight;
  }
  return sum / 3;
}

/** `hllCount`: a harmonic mean of 2^register, so that one lucky register counts for little. */
export function estimate(histogram: readonly number[]): number {
  let sum = REGISTERS * tau((REGISTERS - histogram[PATTERN_BITS + 1]!) / REGISTERS);
  for (let value = PATTERN_BITS; value >= 1; value--) sum = (sum + histogram[value]!) / 2;
  sum += REGISTERS * sigma(histogram[0]! / REGISTERS);
  return Math.min(Math.round((ALPHA * REGISTERS * REGISTERS) / sum), Number(1n << 63n));
}

/**
 * A bitmap (`bitops.c`) is any string, read as bits. Bit 0 is the highest bit of the first byte, so the bits
 * stand in the order of their offsets, and all beyond the end read as 0.
 */
import { toArray } from '../data/bytes';
import { RawValue, type StringValue } from '../values/string';

const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);

/** For reading only. An int gives its digits. */
export function bytesOf(value: StringValue): Uint8Array {
  return value instanceof RawValue ? value.sds.view() : toArray(value.text);
}

/** An offset may pass 2^31, where `>>` would fail. */
export function byteOf(offset: number): number {
  return Math.floor(offset / 8);
}

export function bitAt(data: Uint8Array, offset: number): number {
  return ((data[byteOf(offset)] ?? 0) >> (7 - (offset & 7))) & 1;
}

export function putBit(data: Uint8Array, offset: number, bit: number): void {
  const mask = 0x80 >> (offset & 7);
  if (bit) data[byteOf(offset)]! |= mask;
  else data[byteOf(offset)]! &= ~mask;
}

/** From bit `first` to bit `last`, both within the data. */
export function countOnes(data: Uint8Array, first: number, last: number): number {
  const [start, end] = [byteOf(first), byteOf(last)];
  let ones = 0;
  for (let at = start; at <= end; at++) ones += ONES[data[at]!]!;
  const before = data[start]! >> (8 - (first & 7));
  const after = data[end]! & (0x7f >> (last & 7));
  return ones - ONES[before]! - ONES[after]!;
}

/** The first offset from `first` to `last` that holds `wanted`, or -1. */
export function findBit(data: Uint8Array, wanted: number, first: number, last: number): number {
  const useless = wanted ? 0 : 0xff;
  for (let at = byteOf(first); at * 8 <= last; at++) {
    if (data[at] === useless) continue;
    for (let offset = Math.max(first, at * 8); offset <= Math.min(last, at * 8 + 7); offset++)
      if (bitAt(data, offset) === wanted) return offset;
  }
  return -1;
}

export type Operator = 'and' | 'or' | 'xor' | 'not';

/** As long as the longest source. The others count as padded with zeros. */
export function combine(operator: Operator, sources: readonly Uint8Array[]): Uint8Array {
  const result = new Uint8Array(sources.reduce((longest, { length }) => Math.max(longest, length), 0));
  if (operator === 'not') return sources[0]!.map((byte) => ~byte);
  result.set(sources[0]!);
  let live = result.length;
  for (const source of sources.slice(1)) {
    if (operator === 'or') for (let at = 0; at < source.length; at++) result[at]! |= source[at]!;
    else if (operator === 'xor') for (let at = 0; at < source.length; at++) result[at]! ^= source[at]!;
    else {
      live = Math.min(live, source.length);
      for (let at = 0; at < live; at++) result[at]! &= source[at]!;
    }
  }
  return result.fill(0, live);
}

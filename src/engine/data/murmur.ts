/** MurmurHash64A, which HyperLogLog uses. It works on 32-bit halves, since bigints are many times slower. */
import type { Bytes } from './bytes';

export interface Hash64 {
  high: number;
  low: number;
}

const M_HIGH = 0xc6a4a793;
const M_LOW = 0x5bd1e995;

/** Multiplies by the hash's constant, modulo 2^64. */
function scramble(word: Hash64): void {
  const { high, low } = word;
  // Neither partial product passes 2^48, so doubles hold them exactly.
  const lower = (low & 0xffff) * M_LOW;
  const carry = ((low >>> 16) * M_LOW + Math.floor(lower / 0x10000)) / 0x10000;
  word.high = (Math.floor(carry) + Math.imul(low, M_HIGH) + Math.imul(high, M_LOW)) | 0;
  word.low = Math.imul(low, M_LOW);
}

/** `word ^= word >> 47` */
function fold(word: Hash64): void {
  word.low ^= word.high >>> 15;
}

/** Four bytes, little endian. Those past the end read as NaN, which shifts to 0. */
function half(text: Bytes, at: number): number {
  return (
    text.charCodeAt(at) |
    (text.charCodeAt(at + 1) << 8) |
    (text.charCodeAt(at + 2) << 16) |
    (text.charCodeAt(at + 3) << 24)
  );
}

/** The halves are signed. */
export function murmur64(text: Bytes, seed: number): Hash64 {
  const hash = { high: 0, low: text.length };
  scramble(hash);
  hash.low ^= seed;
  for (let at = 0; at < text.length; at += 8) {
    const word = { high: half(text, at + 4), low: half(text, at) };
    if (at + 8 <= text.length) {
      scramble(word);
      fold(word);
      scramble(word);
    }
    hash.high ^= word.high;
    hash.low ^= word.low;
    scramble(hash);
  }
  fold(hash);
  scramble(hash);
  fold(hash);
  return hash;
}

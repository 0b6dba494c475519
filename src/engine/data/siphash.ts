import type { Bytes } from './bytes';

/** Four bytes, little endian. */
function wordAt(text: Bytes, at: number): number {
  return (
    text.charCodeAt(at) |
    (text.charCodeAt(at + 1) << 8) |
    (text.charCodeAt(at + 2) << 16) |
    (text.charCodeAt(at + 3) << 24)
  );
}

/** The fewer than four bytes from `at` to the end, little endian. */
function tailAt(text: Bytes, at: number): number {
  let word = 0;
  for (let i = text.length - 1; i >= at; i--) word = (word << 8) | text.charCodeAt(i);
  return word;
}

/** The carry out of the 32-bit addition `a + b = sum`, found without a branch. */
function carry(a: number, b: number, sum: number): number {
  return ((a & b) | ((a | b) & ~sum)) >>> 31;
}

/**
 * SipHash-1-2, the keyed hash of Redis's dict: one round for each 8 bytes, and two to finish. Its four 64-bit
 * words are held as high and low halves in local variables, since BigInt would allocate at every step.
 */
export class SipHash {
  private readonly key: Int32Array;

  /** The 128-bit key is four words, little endian. */
  constructor(key: Uint32Array) {
    this.key = Int32Array.from(key);
  }

  /** The low 32 bits of the hash, unsigned. They are all that a table's mask ever keeps. */
  hash(text: Bytes): number {
    const key = this.key;
    let low0 = key[0]! ^ 0x70736575;
    let high0 = key[1]! ^ 0x736f6d65;
    let low1 = key[2]! ^ 0x6e646f6d;
    let high1 = key[3]! ^ 0x646f7261;
    let low2 = key[0]! ^ 0x6e657261;
    let high2 = key[1]! ^ 0x6c796765;
    let low3 = key[2]! ^ 0x79746573;
    let high3 = key[3]! ^ 0x74656462;

    const length = text.length;
    const lastBlock = length & ~7;
    // The two finishing rounds run as two more blocks, of zeros, so that the round is written once.
    for (let at = 0; at <= lastBlock + 16; at += 8) {
      let low = 0;
      let high = 0;
      if (at < lastBlock) {
        low = wordAt(text, at);
        high = wordAt(text, at + 4);
      } else if (at === lastBlock) {
        high = length << 24;
        if (length & 4) {
          low = wordAt(text, at);
          high |= tailAt(text, at + 4);
        } else {
          low = tailAt(text, at);
        }
      } else if (at === lastBlock + 8) {
        low2 ^= 0xff;
      }
      low3 ^= low;
      high3 ^= high;

      // v0 += v1; v1 = rotate(v1, 13) ^ v0
      let sum = (low0 + low1) | 0;
      high0 = (high0 + high1 + carry(low0, low1, sum)) | 0;
      low0 = sum;
      let saved = high1;
      high1 = ((high1 << 13) | (low1 >>> 19)) ^ high0;
      low1 = ((low1 << 13) | (saved >>> 19)) ^ low0;

      // v2 += v3; v3 = rotate(v3, 16) ^ v2
      sum = (low2 + low3) | 0;
      high2 = (high2 + high3 + carry(low2, low3, sum)) | 0;
      low2 = sum;
      saved = high3;
      high3 = ((high3 << 16) | (low3 >>> 16)) ^ high2;
      low3 = ((low3 << 16) | (saved >>> 16)) ^ low2;

      // v0 = rotate(v0, 32) + v3; v3 = rotate(v3, 21) ^ v0
      sum = (high0 + low3) | 0;
      high0 = (low0 + high3 + carry(high0, low3, sum)) | 0;
      low0 = sum;
      saved = high3;
      high3 = ((high3 << 21) | (low3 >>> 11)) ^ high0;
      low3 = ((low3 << 21) | (saved >>> 11)) ^ low0;

      // v2 = rotate(v2 + v1, 32); v1 = rotate(v1, 17) ^ that sum
      sum = (low2 + low1) | 0;
      low2 = (high2 + high1 + carry(low2, low1, sum)) | 0;
      high2 = sum;
      saved = high1;
      high1 = ((high1 << 17) | (low1 >>> 15)) ^ low2;
      low1 = ((low1 << 17) | (saved >>> 15)) ^ high2;

      low0 ^= low;
      high0 ^= high;
    }
    return (low0 ^ low1 ^ low2 ^ low3) >>> 0;
  }
}

import type { Bytes } from './bytes';

/** A signed 64-bit integer: a number whenever it is a safe integer, else a bigint, so `===` works. */
export type Int64 = number | bigint;

export const INT64_MIN = -(2n ** 63n);
export const INT64_MAX = 2n ** 63n - 1n;

const MINUS = 0x2d;
const ZERO = 0x30;
const MAX_DIGITS = 19;

export function toInt64(value: bigint): Int64 {
  const near = Number(value);
  return Number.isSafeInteger(near) ? near : value;
}

function inRange(value: bigint): Int64 | null {
  return value < INT64_MIN || value > INT64_MAX ? null : toInt64(value);
}

/** Reads only text that prints back the same (`string2ll`): no `+`, spaces, leading zeros or `-0`. */
export function parseInt64(text: Bytes): Int64 | null {
  const length = text.length;
  if (length === 0) return null;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (length === start || length - start > MAX_DIGITS) return null;
  if (text.charCodeAt(start) === ZERO) return length === 1 ? 0 : null;

  let value = 0;
  for (let at = start; at < length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return null;
    value = value * 10 + digit;
  }
  if (value > Number.MAX_SAFE_INTEGER) return inRange(BigInt(text));
  return start === 1 ? -value : value;
}

/** The sum, or null if it does not fit in 64 bits. */
export function addInt64(a: Int64, b: Int64): Int64 | null {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return inRange(BigInt(a) + BigInt(b));
}

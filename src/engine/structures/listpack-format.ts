/**
 * The bytes of a listpack (`listpack.c`). Numbers in the header and in `intN` entries are little endian.
 *
 *     [total: 4] [count: 2] entry… [ff]            entry = [encoding] [data] [backlen]
 *
 *     0xxxxxxx            uint7        10llllll           str6, then the bytes
 *     110xxxxx xxxxxxxx   int13        1110llll llllllll  str12
 *     f1, f2, f3, f4      int16, 24, 32, 64               f0 + 4 bytes   str32
 *
 * `backlen` is the length of the entry's own encoding and data, written so that it reads from the right.
 * A ziplist entry held the length of the one before it instead, so that one change could cascade.
 */
import { type Bytes, bytes, copyInto, fromArray } from '../data/bytes';
import { type Int64, parseInt64 } from '../data/integer';
import { readInteger, writeInteger } from '../data/little-endian';
import type { ListpackEncoding } from './steps/listpack';

export const HEADER_BYTES = 6;
export const END = 0xff;

/** The data bytes after the markers f1 to f4. */
const INTEGER_WIDTHS = [2, 3, 4, 8] as const;
const INTEGER_ENCODINGS = ['int16', 'int24', 'int32', 'int64'] as const;

/** Text that is a canonical integer is stored as one. */
export type Item = Bytes | Int64;

export function toItem(value: Bytes): Item {
  return parseInt64(value) ?? value;
}

export function encodingAt(data: Uint8Array, at: number): ListpackEncoding {
  const first = data[at]!;
  if (first < 0x80) return 'uint7';
  if (first < 0xc0) return 'str6';
  if (first < 0xe0) return 'int13';
  if (first < 0xf0) return 'str12';
  return first === 0xf0 ? 'str32' : INTEGER_ENCODINGS[first - 0xf1]!;
}

/** The bytes before an entry's data. */
export function prefixSize(first: number): number {
  return first < 0xc0 || first > 0xf0 ? 1 : first === 0xf0 ? 5 : 2;
}

function isString(first: number): boolean {
  return (first >= 0x80 && first < 0xc0) || (first >= 0xe0 && first <= 0xf0);
}

/** An entry's encoding and data, which is what its backlen counts. */
export function bodySize(data: Uint8Array, at: number): number {
  const first = data[at]!;
  if (first < 0x80) return 1;
  if (first < 0xc0) return 1 + (first & 0x3f);
  if (first < 0xe0) return 2;
  if (first < 0xf0) return 2 + (((first & 0x0f) << 8) | data[at + 1]!);
  if (first === 0xf0) return 5 + Number(readInteger(data, at + 1, 4));
  return 1 + INTEGER_WIDTHS[first - 0xf1]!;
}

/** Seven bits a byte, though Redis draws the later lines one short of the powers of two. */
function backlenSize(body: number): number {
  return body <= 127 ? 1 : body < 16383 ? 2 : body < 2097151 ? 3 : body < 268435455 ? 4 : 5;
}

export function entrySize(data: Uint8Array, at: number): number {
  const body = bodySize(data, at);
  return body + backlenSize(body);
}

/** Reads the backlen that ends just before `at`. A set top bit means that more of it lies to the left. */
export function entryBefore(data: Uint8Array, at: number): number {
  let body = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = data[--at]!;
    body |= (byte & 0x7f) << shift;
    if (byte < 0x80) return at - body;
  }
}

export function readItem(data: Uint8Array, at: number): Item {
  const first = data[at]!;
  if (first < 0x80) return first;
  if (isString(first)) return fromArray(data, at + prefixSize(first), at + bodySize(data, at));
  if (first < 0xe0) return ((((first & 0x1f) << 8) | data[at + 1]!) << 19) >> 19;
  return readInteger(data, at + 1, INTEGER_WIDTHS[first - 0xf1]!);
}

export function readText(data: Uint8Array, at: number): Bytes {
  return bytes(String(readItem(data, at)));
}

/** Compares in place, without making a string of the entry. */
export function holds(data: Uint8Array, at: number, item: Item): boolean {
  const first = data[at]!;
  if (typeof item !== 'string') return !isString(first) && readItem(data, at) === item;
  const start = prefixSize(first);
  if (!isString(first) || bodySize(data, at) - start !== item.length) return false;
  // Names tend to differ at their ends.
  for (let i = item.length - 1; i >= 0; i--) if (data[at + start + i] !== item.charCodeAt(i)) return false;
  return true;
}

function itemBodySize(item: Item): number {
  if (typeof item === 'string') return item.length + (item.length < 64 ? 1 : item.length < 4096 ? 2 : 5);
  if (item >= 0 && item <= 127) return 1;
  if (item >= -4096 && item < 4096) return 2;
  if (item >= -(2 ** 15) && item < 2 ** 15) return 3;
  if (item >= -(2 ** 23) && item < 2 ** 23) return 4;
  return item >= -(2 ** 31) && item < 2 ** 31 ? 5 : 9;
}

export function itemSize(item: Item): number {
  const body = itemBodySize(item);
  return body + backlenSize(body);
}

export function writeItem(data: Uint8Array, at: number, item: Item): void {
  const body = itemBodySize(item);
  if (typeof item === 'string') {
    const { length } = item;
    if (length < 64) {
      data[at] = 0x80 | length;
    } else if (length < 4096) {
      data[at] = 0xe0 | (length >> 8);
      data[at + 1] = length;
    } else {
      data[at] = 0xf0;
      writeInteger(data, at + 1, 4, length);
    }
    copyInto(data, at + body - length, item);
  } else if (body === 1) {
    data[at] = Number(item);
  } else if (body === 2) {
    data[at] = 0xc0 | ((Number(item) >> 8) & 0x1f);
    data[at + 1] = Number(item);
  } else {
    data[at] = body === 9 ? 0xf4 : 0xf1 + body - 3;
    writeInteger(data, at + 1, body - 1, item);
  }

  const size = backlenSize(body);
  for (let i = 0; i < size; i++) {
    data[at + body + i] = ((body >>> (7 * (size - 1 - i))) & 0x7f) | (i > 0 ? 0x80 : 0);
  }
}

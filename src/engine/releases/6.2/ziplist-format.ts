import { type Bytes, bytes, copyInto, fromArray } from '../../data/bytes';
import { readInteger, writeInteger } from '../../data/little-endian';
import type { ZiplistEncoding } from './ziplist-steps';
import { END, type Item, toItem } from '../../structures/listpack-format';

/**
 * The bytes of a ziplist (`ziplist.c`). A text's length is big endian, and every other number little endian.
 *
 *     [total: 4] [tail: 4] [count: 2] entry… [ff]       entry = [prevlen] [encoding] [data]
 *
 *     00llllll            str6          f1 to fd             the numbers 0 to 12, with no data
 *     01llllll llllllll   str14         fe, c0, f0, d0, e0   int8, 16, 24, 32, 64
 *     80 + 4 bytes        str32
 *
 * `prevlen` is the size of the entry before: one byte up to 253, and otherwise fe and four more.
 */

export const HEADER_BYTES = 10;
export const NARROW = 1;
export const WIDE = 5;
const WIDE_MARKER = 0xfe;
const ZERO = 0xf1;
const LARGEST_IMMEDIATE = 12;

const INTEGERS = [
  { marker: 0xfe, width: 1, encoding: 'int8' },
  { marker: 0xc0, width: 2, encoding: 'int16' },
  { marker: 0xf0, width: 3, encoding: 'int24' },
  { marker: 0xd0, width: 4, encoding: 'int32' },
  { marker: 0xe0, width: 8, encoding: 'int64' },
] as const;

const BY_MARKER = new Map<number, (typeof INTEGERS)[number]>(INTEGERS.map((form) => [form.marker, form]));

/** The bytes that it takes to say `length`. */
export function widthFor(length: number): number {
  return length < WIDE_MARKER ? NARROW : WIDE;
}

/** The bytes that an entry's prevlen has, which may be more than it needs. */
export function widthAt(data: Uint8Array, at: number): number {
  return data[at] === WIDE_MARKER ? WIDE : NARROW;
}

export function readPrevlen(data: Uint8Array, at: number): number {
  return data[at] === WIDE_MARKER ? Number(readInteger(data, at + 1, 4)) : data[at]!;
}

export function writePrevlen(data: Uint8Array, at: number, length: number, width: number): void {
  data[at] = width === WIDE ? WIDE_MARKER : length;
  if (width === WIDE) writeInteger(data, at + 1, 4, length);
}

export function encodingAt(data: Uint8Array, at: number): ZiplistEncoding {
  const first = data[at + widthAt(data, at)]!;
  if (first < 0xc0) return first < 0x40 ? 'str6' : first < 0x80 ? 'str14' : 'str32';
  return BY_MARKER.get(first)?.encoding ?? 'uint4';
}

/** Where an entry's data starts. */
export function dataAt(data: Uint8Array, at: number): number {
  const body = at + widthAt(data, at);
  const first = data[body]!;
  return body + (first < 0x40 || first >= 0xc0 ? 1 : first < 0x80 ? 2 : 5);
}

export function entrySize(data: Uint8Array, at: number): number {
  const body = at + widthAt(data, at);
  const first = data[body]!;
  if (first >= 0xc0) return body - at + 1 + (BY_MARKER.get(first)?.width ?? 0);
  const start = dataAt(data, at);
  let length = first < 0x80 ? first & 0x3f : 0;
  for (let i = body + 1; i < start; i++) length = length * 256 + data[i]!;
  return start - at + length;
}

export function readItem(data: Uint8Array, at: number): Item {
  const first = data[at + widthAt(data, at)]!;
  const start = dataAt(data, at);
  if (first < 0xc0) return fromArray(data, start, at + entrySize(data, at));
  const form = BY_MARKER.get(first);
  return form ? readInteger(data, start, form.width) : first - ZERO;
}

export function readText(data: Uint8Array, at: number): Bytes {
  return bytes(String(readItem(data, at)));
}

export function lengthBytes(length: number): number {
  return length < 2 ** 6 ? 1 : length < 2 ** 14 ? 2 : 5;
}

/** An entry without its prevlen. */
export function encode(value: Bytes): Uint8Array {
  const item = toItem(value);
  if (typeof item === 'string') {
    const prefix = lengthBytes(item.length);
    const body = new Uint8Array(prefix + item.length);
    for (let i = prefix - 1, rest = item.length; i >= 0; i--, rest >>>= 8) body[i] = rest;
    body[0]! |= prefix === 1 ? 0 : prefix === 2 ? 0x40 : 0x80;
    copyInto(body, prefix, item);
    return body;
  }
  if (item >= 0 && item <= LARGEST_IMMEDIATE) return Uint8Array.of(ZERO + Number(item));
  const { marker, width } = INTEGERS.find(({ width }) => {
    const bound = 2 ** (8 * width - 1);
    return item >= -bound && item < bound;
  })!;
  const body = new Uint8Array(1 + width).fill(marker);
  writeInteger(body, 1, width, item);
  return body;
}

/** The header's count stops here, and then means "walk to find out". */
export const UNKNOWN_COUNT = 65535;

export function writeHeader(data: Uint8Array, total: number, tail: number, count: number): void {
  writeInteger(data, 0, 4, total);
  writeInteger(data, 4, 4, tail);
  writeInteger(data, 8, 2, Math.min(count, UNKNOWN_COUNT));
}

export function pack(texts: readonly Bytes[]): Uint8Array {
  const bodies = texts.map(encode);
  const data = new Uint8Array(bodies.reduce((most, body) => most + WIDE + body.length, HEADER_BYTES + 1));
  let [tail, at] = [HEADER_BYTES, HEADER_BYTES];
  for (const body of bodies) {
    const width = widthFor(at - tail);
    writePrevlen(data, at, at - tail, width);
    data.set(body, at + width);
    [tail, at] = [at, at + width + body.length];
  }
  data[at] = END;
  writeHeader(data, at + 1, tail, texts.length);
  return data.slice(0, at + 1);
}

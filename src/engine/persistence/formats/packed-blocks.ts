/** Checks every byte of a packed block from a file. The engine's own readers trust theirs. */
import { type Bytes, bytes, fromArray } from '../../data/bytes';
import { type Int64, parseInt64 } from '../../data/integer';
import { readInteger } from '../../data/little-endian';
import { INTSET_HEADER_BYTES } from '../../structures/intset';
import { LISTPACK } from '../../structures/listpack';
import * as listpack from '../../structures/listpack-format';
import { END, HEADER_BYTES } from '../../structures/listpack-format';
import type { Cursor } from './cursor';
import { type FileError, requireWithin } from './fault';
import type { Form, Role } from './spans';

/** A header's count stops here, and then means "walk to find out". */
const UNKNOWN_COUNT = 0xffff;

type Kind = 'listpack' | 'ziplist' | 'zipmap' | 'intset';

/** The next string of a file, as a block. Places are counted from the block's own start. */
class Block {
  readonly data: Uint8Array;
  /** Null unless the cursor takes notes and the bytes lie in the file as they are. */
  readonly note:
    ((at: number, size: number, role: Role, value: Int64 | string | null, form?: Form) => void) | null;
  /** The inspector passes over a compressed block. */
  readonly skipped: boolean;
  private readonly start: number;
  private readonly offset: number | null;

  constructor(
    private readonly cursor: Cursor,
    private readonly kind: Kind,
  ) {
    this.start = cursor.at;
    const { data, offset } = cursor.blob();
    const { note } = cursor;
    this.data = data;
    this.offset = offset;
    this.skipped = note !== null && offset === null;
    this.note =
      note && offset !== null
        ? (at, size, ...meaning) => note(offset + at, offset + at + size, ...meaning)
        : null;
  }

  corrupt(at: number): FileError {
    return this.cursor.corrupt(this.offset === null ? this.start : this.offset + at, this.kind);
  }

  /** Unsigned and little endian. */
  field(at: number, width: 1 | 2 | 4, role?: Role): number {
    if (at + width > this.data.length) throw this.corrupt(at);
    const value = (Number(readInteger(this.data, at, width)) >>> 0) % 2 ** (8 * width);
    if (role) this.note?.(at, width, role, value);
    return value;
  }

  /** The walk must have stopped on the end marker, as the block's last byte, after whole groups of entries. */
  finish(at: number, count: number, roles: readonly Role[]): void {
    if (at !== this.data.length - 1 || this.data[at] !== END || count % roles.length !== 0)
      throw this.corrupt(at);
    this.note?.(at, 1, 'blockEnd', null);
  }

  /** For entries that are to be unpacked. */
  limit(count: number): void {
    requireWithin('items', count, this.start);
  }
}

export interface Packed {
  data: Uint8Array;
  count: number;
  /** Of a listpack that stands for a ziplist in the file: that ziplist. */
  ziplist?: Uint8Array;
}

/** `roles` are those of its entries in turn. */
export function readListpack(cursor: Cursor, roles: readonly Role[]): Packed {
  const block = new Block(cursor, 'listpack');
  const { data } = block;
  if (block.skipped) return { data, count: 0 };
  if (block.field(0, 4, 'blockBytes') !== data.length) throw block.corrupt(0);
  const declared = block.field(4, 2, 'blockCount');
  let at = HEADER_BYTES;
  let count = 0;
  for (; at < data.length - 1; count++) {
    const size = soundEntrySize(data, at);
    if (size === null) throw block.corrupt(at);
    block.note?.(
      at,
      size,
      roles[count % roles.length]!,
      listpack.readItem(data, at),
      listpack.encodingAt(data, at),
    );
    at += size;
  }
  if (declared !== UNKNOWN_COUNT && declared !== count) throw block.corrupt(4);
  block.finish(at, count, roles);
  block.limit(count);
  return { data, count };
}

function soundEntrySize(data: Uint8Array, at: number): number | null {
  const first = data[at]!;
  if (first > 0xf4) return null;
  const body = listpack.bodySize(data, at);
  const prefix = listpack.prefixSize(first);
  const size = listpack.entrySize(data, at);
  if (body < prefix || at + size >= data.length) return null;
  for (let i = body; i < size; i++) {
    const expected = ((body >>> (7 * (size - 1 - i))) & 0x7f) | (i > body ? 0x80 : 0);
    if (data[at + i] !== expected) return null;
  }
  // Redis always stores an integer as one, and a search relies on that.
  const mayBeNumber = body - prefix <= 20 && data[at + prefix]! >= 0x2d && data[at + prefix]! <= 0x39;
  const item = mayBeNumber ? listpack.readItem(data, at) : null;
  return typeof item === 'string' && parseInt64(item) !== null ? null : size;
}

/** Of a listpack that is known to be sound. */
export function unpackItems(data: Uint8Array): listpack.Item[] {
  const items: listpack.Item[] = [];
  for (let at = HEADER_BYTES; at < data.length - 1; at += listpack.entrySize(data, at))
    items.push(listpack.readItem(data, at));
  return items;
}

export function unpackTexts(data: Uint8Array): Bytes[] {
  return unpackItems(data).map((item) => bytes(String(item)));
}

const ZIPLIST_HEADER_BYTES = 10;
/** A length from here up takes four more bytes. */
const BIG_LENGTH = 254;
const ZIPLIST_INTEGER_WIDTHS = new Map([
  [0xfe, 1],
  [0xc0, 2],
  [0xf0, 3],
  [0xd0, 4],
  [0xe0, 8],
]);

/** `[total: 4] [tail: 4] [count: 2] entry… [ff]`, where an entry is `[size of the one before] [encoding] [data]`. */
export function readZiplist(cursor: Cursor, roles: readonly Role[]): Packed {
  const block = new Block(cursor, 'ziplist');
  const { data } = block;
  if (block.skipped) return { data, count: 0 };
  if (block.field(0, 4, 'blockBytes') !== data.length) throw block.corrupt(0);
  const tail = block.field(4, 4, 'blockTail');
  const declared = block.field(8, 2, 'blockCount');
  const texts: Bytes[] = [];
  let at = ZIPLIST_HEADER_BYTES;
  let previous = at;
  while (at < data.length && data[at] !== END) {
    const big = data[at] === BIG_LENGTH;
    if ((big ? block.field(at + 1, 4) : data[at]) !== at - previous) throw block.corrupt(at);
    const { text, end } = ziplistEntry(block, at + (big ? 5 : 1));
    block.note?.(at, end - at, roles[texts.length % roles.length]!, text, 'ziplist');
    block.limit(texts.push(text));
    previous = at;
    at = end;
  }
  if (tail !== previous) throw block.corrupt(4);
  if (declared !== UNKNOWN_COUNT && declared !== texts.length) throw block.corrupt(8);
  block.finish(at, texts.length, roles);
  return { data: LISTPACK.pack(texts), count: texts.length, ziplist: data };
}

function ziplistEntry(block: Block, at: number): { text: Bytes; end: number } {
  const { data } = block;
  const first = block.field(at, 1);
  // The numbers 0 to 12 fit in the encoding byte.
  if (first > 0xf0 && first < 0xfe) return { text: bytes(String(first - 0xf1)), end: at + 1 };
  const start = at + (first >= 0xc0 || first < 0x40 ? 1 : first < 0x80 ? 2 : 5);
  const low = data
    .subarray(at + 1, start)
    .reduce((length, byte) => length * 256 + byte, first < 0x80 ? first & 0x3f : 0);
  const size = first < 0xc0 ? low : ZIPLIST_INTEGER_WIDTHS.get(first);
  if (size === undefined || start + size >= data.length) throw block.corrupt(at);
  const end = start + size;
  return {
    text: first < 0xc0 ? fromArray(data, start, end) : bytes(String(readInteger(data, start, size))),
    end,
  };
}

const PAIR = ['field', 'value'] as const;

/** A hash before Redis 2.6: `[count] ([length] field [length] [spare] value spare…)… [ff]`. */
export function readZipmap(cursor: Cursor): Bytes[] {
  const block = new Block(cursor, 'zipmap');
  const { data } = block;
  if (block.skipped) return [];
  const declared = block.field(0, 1, 'blockCount');
  const texts: Bytes[] = [];
  let at = 1;
  while (at < data.length && data[at] !== END) {
    const role = PAIR[texts.length % 2]!;
    const big = data[at] === BIG_LENGTH;
    const size = big ? block.field(at + 1, 4) : data[at]!;
    let start = at + (big ? 5 : 1);
    const spare = role === 'value' ? block.field(start++, 1) : 0;
    const end = start + size + spare;
    if (end >= data.length) throw block.corrupt(at);
    block.limit(texts.push(fromArray(data, start, start + size)));
    block.note?.(at, end - at, role, texts.at(-1)!, 'zipmap');
    at = end;
  }
  if (declared < BIG_LENGTH && declared * 2 !== texts.length) throw block.corrupt(0);
  block.finish(at, texts.length, PAIR);
  return texts;
}

export function readIntset(cursor: Cursor): Packed {
  const block = new Block(cursor, 'intset');
  const { data } = block;
  if (block.skipped) return { data, count: 0 };
  const width = block.field(0, 4, 'blockWidth');
  const count = block.field(4, 4, 'blockCount');
  if (width !== 2 && width !== 4 && width !== 8) throw block.corrupt(0);
  if (count === 0 || INTSET_HEADER_BYTES + count * width !== data.length) throw block.corrupt(4);
  block.limit(count);
  let previous: Int64 = -Infinity;
  for (let at = INTSET_HEADER_BYTES; at < data.length; at += width) {
    const member = readInteger(data, at, width);
    if (member <= previous) throw block.corrupt(at);
    block.note?.(at, width, 'member', member);
    previous = member;
  }
  return { data, count };
}

/** `cmsgpack`: MessagePack as Redis's library writes it, with no binary or extension types. */
import type { Library } from '../lua/lua';
import { LUA_COST } from '../lua/meter';
import type { Thread } from '../lua/thread';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary';

/** A table that lies deeper is written as nil, which is how a cycle ends. */
const MAX_PACK_DEPTH = 16;
const MAX_UNPACK_DEPTH = 1000;

const byte = String.fromCharCode;

/** Tags from `tag` up are followed by a field of each of these sizes. */
function tagged(tag: number, sizes: number[], value: number): string {
  const index = sizes.findIndex((size) =>
    value < 0 ? value >= -(2 ** (8 * size - 1)) : value < 2 ** (8 * size),
  );
  return byte(tag + index) + packInteger(BigInt(value), sizes[index]!);
}

function packNumber(value: number): string {
  if (!Number.isInteger(value) || value >= 2 ** 63 || value < -(2 ** 63))
    return Math.fround(value) === value ? `\xca${packFloat(value, 4)}` : `\xcb${packFloat(value, 8)}`;
  return value >= -32 && value < 128
    ? byte(value & 0xff)
    : tagged(value < 0 ? 0xd0 : 0xcc, [1, 2, 4, 8], value);
}

function packTable(thread: Thread, depth: number): string {
  thread.reserve(4);
  let [count, highest] = [0, 0];
  for (const _ of thread.pairs(-1)) {
    const key = thread.type(-2) === 'number' ? thread.number(-2) : 0;
    highest = key > 0 && Number.isInteger(key) ? Math.max(highest, key) : Infinity;
    count++;
  }
  const isArray = highest === count;
  let output =
    count < 16 ? byte((isArray ? 0x90 : 0x80) | count) : tagged(isArray ? 0xdc : 0xde, [2, 4], count);
  const append = (): void => {
    output += pack(thread, depth + 1);
    thread.meter.requireRoom(output.length);
    thread.pop();
  };
  for (let position = 1; isArray && position <= count; position++) {
    thread.item(-1, position);
    append();
  }
  for (const _ of isArray ? [] : thread.pairs(-1)) {
    thread.copy(-2);
    append();
    append();
  }
  return output;
}

/** Of the value on top of the stack. */
function pack(thread: Thread, depth: number): string {
  thread.meter.spend(LUA_COST.value);
  switch (thread.type(-1)) {
    case 'string': {
      const text = thread.checkString(-1);
      return (text.length < 32 ? byte(0xa0 | text.length) : tagged(0xd9, [1, 2, 4], text.length)) + text;
    }
    case 'boolean':
      return thread.boolean(-1) ? '\xc3' : '\xc2';
    case 'number':
      return packNumber(thread.number(-1));
    case 'table':
      return depth < MAX_PACK_DEPTH ? packTable(thread, depth) : '\xc0';
    default:
      return '\xc0';
  }
}

class Unpacker {
  constructor(
    private readonly thread: Thread,
    private readonly input: { address: number; length: number },
    public at: number,
  ) {}

  /** Pushes the next value. */
  value(depth: number): void {
    const { thread } = this;
    thread.meter.spend(LUA_COST.value);
    const tag = this.take(1).charCodeAt(0);
    if (depth > MAX_UNPACK_DEPTH || !thread.reserve(2))
      throw thread.error(
        'stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)',
      );
    /** The tags from `first` up announce fields that double in size. */
    const field = (first: number, size: number): string => this.take(size << (tag - first));
    if (tag < 0x80 || tag >= 0xe0) thread.push((tag << 24) >> 24);
    else if (tag < 0xa0) this.table(tag & 0xf, tag < 0x90, depth);
    else if (tag < 0xc0) thread.push(this.take(tag & 0x1f));
    else if (tag === 0xc0) thread.push(null);
    else if (tag === 0xc2 || tag === 0xc3) thread.push(tag === 0xc3);
    else if (tag === 0xca || tag === 0xcb) thread.push(unpackFloat(field(0xca, 4)));
    else if (tag >= 0xcc && tag <= 0xcf) thread.push(unpackInteger(field(0xcc, 1), tag === 0xcf));
    else if (tag >= 0xd0 && tag <= 0xd3) thread.push(unpackInteger(field(0xd0, 1), true));
    else if (tag >= 0xd9 && tag <= 0xdb) thread.push(this.take(unpackInteger(field(0xd9, 1), false)));
    else if (tag >= 0xdc) this.table(unpackInteger(field(tag & ~1, 2), false), tag >= 0xde, depth);
    else throw thread.error('Bad data format in input.');
  }

  private table(count: number, isMap: boolean, depth: number): void {
    this.thread.push({});
    for (let position = 1; position <= count; position++) {
      this.thread.meter.requireRoom(0);
      if (isMap) this.value(depth + 1);
      else this.thread.push(position);
      this.value(depth + 1);
      this.thread.setPair(-3);
    }
  }

  private take(size: number): string {
    if (this.at + size > this.input.length) throw this.thread.error('Missing bytes in input.');
    return this.thread.wasm.read(this.input.address + (this.at += size) - size, size);
  }
}

/** With neither a limit nor an offset it gives every value. Otherwise the next offset comes first. */
function unpack(thread: Thread, limit: number, offset: number): number {
  const input = thread.checkSpan(1);
  const { length } = input;
  if (offset < 0 || limit < 0)
    throw thread.error(`Invalid request to unpack with offset of ${offset} and limit of ${length}.`);
  if (offset > length) throw thread.error(`Start offset ${offset} greater than input length ${length}.`);
  const everything = limit === 0 && offset === 0;
  const unpacker = new Unpacker(thread, input, offset);
  thread.top = 1;
  while (unpacker.at < length && (everything || thread.top <= limit)) unpacker.value(0);
  if (everything) return thread.top - 1;
  thread.push(unpacker.at === length ? -1 : unpacker.at);
  thread.replace(1);
  return thread.top;
}

export const CMSGPACK: Library = {
  pack(thread) {
    const count = thread.top;
    thread.check(0, count > 0, 'MessagePack pack needs input.');
    thread.check(0, thread.reserve(count), 'Too many arguments for MessagePack pack.');
    let output = '';
    for (let index = 1; index <= count; index++) {
      thread.copy(index);
      output += pack(thread, 0);
      thread.meter.requireRoom(output.length);
      thread.pop();
    }
    return thread.results(output);
  },
  unpack: (thread) => unpack(thread, 0, 0),
  unpack_one: (thread) => unpack(thread, 1, thread.checkInteger(2, 0)),
  unpack_limit: (thread) => unpack(thread, thread.checkInteger(2), thread.checkInteger(3, 0)),
};

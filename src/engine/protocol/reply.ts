import { bytes, type Bytes } from '../data/bytes';
import { parseInt64, type Int64 } from '../data/integer';
import { InputBuffer } from './input';

/** A RESP2 reply. A nil bulk string and a nil array are both `nil`. */
export type Reply =
  | { type: 'status'; text: Bytes }
  | { type: 'error'; text: Bytes }
  | { type: 'integer'; value: Int64 }
  | { type: 'bulk'; text: Bytes }
  | { type: 'nil' }
  | { type: 'array'; items: Reply[] };

function malformed(line: Bytes): Error {
  return new Error(`Not a RESP2 reply: ${JSON.stringify(line.slice(0, 40))}`);
}

function integerOf(line: Bytes): Int64 {
  const value = parseInt64(bytes(line.slice(1)));
  if (value === null) throw malformed(line);
  return value;
}

/** A bulk string's or an array's length, where -1 means nil. */
function lengthOf(line: Bytes): number {
  const length = integerOf(line);
  if (typeof length !== 'number' || length < -1) throw malformed(line);
  return length;
}

/** Cuts a server's bytes into replies. It keeps its place between chunks, and never parses a byte twice. */
export class ReplyParser {
  private readonly input = new InputBuffer();
  /** Everything fed since the last whole reply. */
  private readonly raw = new InputBuffer();
  /** The arrays that still lack items, outermost first. */
  private readonly open: { items: Reply[]; length: number }[] = [];
  /** The length of the bulk string whose header has been read, or -1. */
  private bulkLength = -1;

  feed(data: Bytes): void {
    this.input.feed(data);
    this.raw.feed(data);
  }

  /** The next reply with the bytes that it came in, or null until more is fed. Throws on other than RESP2. */
  next(): { reply: Reply; raw: Bytes } | null {
    for (let item = this.readItem(); item !== null; item = this.readItem()) {
      const reply = this.place(item);
      if (reply === null) continue;
      const size = this.raw.size - this.input.size;
      this.raw.reach(size);
      return { reply, raw: this.raw.take(size, 0) };
    }
    return null;
  }

  /** Adds an item to the innermost array and closes those that are full. Returns the reply once whole. */
  private place(item: Reply): Reply | null {
    for (let array = this.open.at(-1); array; array = this.open.at(-1)) {
      if (array.items.push(item) < array.length) return null;
      this.open.pop();
      item = { type: 'array', items: array.items };
    }
    return item;
  }

  /** Reads the next value that holds no others, opening the arrays on the way to it. */
  private readItem(): Reply | null {
    const input = this.input;
    while (this.bulkLength < 0) {
      const distance = input.distanceTo('\r');
      if (distance < 0 || !input.has(distance + 2)) return null;
      const line = input.take(distance, 2);
      switch (line[0]) {
        case '+':
          return { type: 'status', text: bytes(line.slice(1)) };
        case '-':
          return { type: 'error', text: bytes(line.slice(1)) };
        case ':':
          return { type: 'integer', value: integerOf(line) };
        case '$':
          this.bulkLength = lengthOf(line);
          if (this.bulkLength < 0) return { type: 'nil' };
          break;
        case '*': {
          const length = lengthOf(line);
          if (length <= 0) return length < 0 ? { type: 'nil' } : { type: 'array', items: [] };
          this.open.push({ items: [], length });
          break;
        }
        default:
          throw malformed(line);
      }
    }

    if (!input.has(this.bulkLength + 2)) return null;
    const text = input.take(this.bulkLength, 2);
    this.bulkLength = -1;
    return { type: 'bulk', text };
  }
}

import { bytes, type Bytes } from '../data/bytes';
import { parseInt64, type Int64 } from '../data/integer';
import { InputBuffer } from './input';

/** A reply in RESP2 or RESP3. A nil bulk string, a nil array and RESP3's null are all `nil`. */
export type Reply =
  | { type: 'status'; text: Bytes }
  | { type: 'error'; text: Bytes }
  | { type: 'integer'; value: Int64 }
  | { type: 'bulk'; text: Bytes }
  | { type: 'nil' }
  /** A map's items are its keys and values in turn. */
  | { type: 'array' | 'map' | 'set' | 'push'; items: Reply[] }
  /** In the server's own digits, or `inf`, `-inf` or `nan`. */
  | { type: 'double' | 'bignumber'; text: Bytes }
  | { type: 'boolean'; value: boolean }
  | { type: 'verbatim'; format: Bytes; text: Bytes };

/** An attribute is a map of remarks on the reply that follows it. It is read and dropped. */
const AGGREGATES = { '*': 'array', '%': 'map', '~': 'set', '>': 'push', '|': 'attribute' } as const;
type Marker = keyof typeof AGGREGATES;

function malformed(line: Bytes): Error {
  return new Error(`Not a RESP reply: ${JSON.stringify(line.slice(0, 40))}`);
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
  /** The aggregates that still lack items, outermost first. */
  private readonly open: { type: (typeof AGGREGATES)[Marker]; items: Reply[]; length: number }[] = [];
  /** The length of the bulk string whose header has been read, or -1. */
  private bulkLength = -1;
  private verbatim = false;

  feed(data: Bytes): void {
    this.input.feed(data);
    this.raw.feed(data);
  }

  /** The next reply with the bytes that it came in, or null until more is fed. Throws on other than RESP. */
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
      if (array.type === 'attribute') return null;
      item = { type: array.type, items: array.items };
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
        case '_':
          return { type: 'nil' };
        case '#':
          return { type: 'boolean', value: line === '#t' };
        case ',':
          return { type: 'double', text: bytes(line.slice(1)) };
        case '(':
          return { type: 'bignumber', text: bytes(line.slice(1)) };
        case '$':
        case '=':
          this.verbatim = line[0] === '=';
          this.bulkLength = lengthOf(line);
          if (this.bulkLength < 0) return { type: 'nil' };
          break;
        case '*':
        case '%':
        case '~':
        case '>':
        case '|': {
          const type = AGGREGATES[line[0] as Marker];
          const length = lengthOf(line) * (type === 'map' || type === 'attribute' ? 2 : 1);
          if (length < 0) return { type: 'nil' };
          if (length > 0) this.open.push({ type, items: [], length });
          else if (type !== 'attribute') return { type, items: [] };
          break;
        }
        default:
          throw malformed(line);
      }
    }

    if (!input.has(this.bulkLength + 2)) return null;
    const text = input.take(this.bulkLength, 2);
    this.bulkLength = -1;
    if (!this.verbatim) return { type: 'bulk', text };
    return { type: 'verbatim', format: bytes(text.slice(0, 3)), text: bytes(text.slice(4)) };
  }
}

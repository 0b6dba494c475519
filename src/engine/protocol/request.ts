import { bytes, type Bytes, detach } from '../data/bytes';
import { parseInt64 } from '../data/integer';
import { ReplyError } from './error';
import { InputBuffer } from './input';
import { splitArguments } from './split';
import { encodeBulk } from './writer';

const STAR = 0x2a;
const DOLLAR = 0x24;

const MAX_LINE = 64 * 1024;
/** What a client may send before it has given the password. */
const STRANGER = { arguments: 10, bulk: 16_384 };
const MAX_ARGUMENTS = 2 ** 31 - 1;
/** V8's strings end just short of Redis's default limit of 512 MB. */
const MAX_STRING = 511 * 1024 * 1024;
/** An argument this short is likely to be hashed and compared, which repays a copy of its own. */
const KEY_LENGTH = 44;

function protocolError(reason: string): ReplyError {
  return new ReplyError(`ERR Protocol error: ${reason}`);
}

/** Cuts a client's bytes into requests: arrays of bulk strings, or inline lines as typed into telnet. */
export class RequestParser {
  private readonly input = new InputBuffer();
  /** Those of the next request that have come so far. */
  args: Bytes[] = [];
  /** How many more arguments the current array has. */
  private remaining = 0;
  /** The length of the argument whose header has been read, or -1. */
  bulkLength = -1;
  /** Redis looks for a line's end as C does, and never sees past a NUL. */
  private stuckAtNul = false;

  constructor(
    private readonly maxBulk: () => number,
    private readonly stranger: () => boolean = () => false,
  ) {}

  /** Bytes that were fed and are not yet part of any argument: Redis's query buffer. */
  get buffered(): number {
    return this.input.size;
  }

  feed(data: Bytes): void {
    this.input.feed(data);
  }

  /**
   * The next request, or null until more is fed. Its arguments may share the buffer's memory. After a
   * protocol error is thrown the stream has no meaning, and the connection should be closed.
   */
  next(): Bytes[] | null {
    const input = this.input;
    while (this.remaining === 0) {
      if (!input.has(1)) return null;
      if (input.peek() === STAR) {
        if (!this.readCount()) return null;
      } else {
        const args = this.readInline();
        if (args === null || args.length > 0) return args;
      }
    }

    for (; this.remaining > 0; this.remaining--) {
      if (this.bulkLength < 0 && !this.readBulkLength()) return null;
      // Redis skips the two bytes after an argument without looking at them.
      if (!input.has(this.bulkLength + 2)) return null;
      const arg = input.take(this.bulkLength, 2);
      this.args.push(arg.length <= KEY_LENGTH ? detach(arg) : arg);
      this.bulkLength = -1;
    }
    const args = this.args;
    this.args = [];
    return args;
  }

  private readInline(): Bytes[] | null {
    const line = this.readLine('\n', 'too big inline request');
    if (line === null) return null;
    const args = splitArguments(line);
    if (args === null) throw protocolError('unbalanced quotes in request');
    return args;
  }

  private readCount(): boolean {
    let count = this.input.takeLength(STAR);
    if (count < 0) {
      const line = this.readLine('\r', 'too big mbulk count string');
      if (line === null) return false;
      const parsed = parseInt64(bytes(line.slice(1)));
      if (parsed === null || parsed > MAX_ARGUMENTS) throw protocolError('invalid multibulk length');
      count = parsed < 0 ? 0 : Number(parsed);
    }
    if (count > STRANGER.arguments && this.stranger())
      throw protocolError('unauthenticated multibulk length');
    this.remaining = count;
    return true;
  }

  private readBulkLength(): boolean {
    let length = this.input.takeLength(DOLLAR);
    if (length < 0) {
      const line = this.readLine('\r', 'too big bulk count string');
      if (line === null) return false;
      if (!line.startsWith('$')) throw protocolError(`expected '$', got '${line[0] ?? ' '}'`);
      length = Number(parseInt64(bytes(line.slice(1))) ?? -1);
    }
    if (length < 0 || length > MAX_STRING || length > this.maxBulk())
      throw protocolError('invalid bulk length');
    if (length > STRANGER.bulk && this.stranger()) throw protocolError('unauthenticated bulk length');
    this.bulkLength = length;
    return true;
  }

  /** A line without its ending. The byte after a CR is taken to be the LF. */
  private readLine(terminator: '\r' | '\n', tooBig: string): Bytes | null {
    const input = this.input;
    const length = this.stuckAtNul ? -1 : input.distanceTo(terminator);
    if (length >= 0) {
      const ending = terminator === '\r' ? 2 : 1;
      if (!input.has(length + ending)) return null;
      this.stuckAtNul = input.look(length).includes('\0');
      if (!this.stuckAtNul) return input.take(length, ending);
    }
    if (input.size > MAX_LINE) throw protocolError(tooBig);
    return null;
  }
}

export function encodeRequest(args: readonly Bytes[]): Bytes {
  let text = `*${args.length}\r\n`;
  for (const arg of args) text += encodeBulk(arg);
  return bytes(text);
}

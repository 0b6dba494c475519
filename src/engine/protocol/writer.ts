import { bytes, type Bytes } from '../data/bytes';
import { formatDouble } from '../data/double';
import type { Int64 } from '../data/integer';
import { ReplyError } from './error';

/** A JavaScript string ends at 512 MiB. This leaves room for the largest value and for the headers around it. */
export const MAX_OUTPUT = 384 * 1024 * 1024;
const TOO_LONG = new ReplyError("ERR beyond Redscope's limit of 384 MB of replies waiting for one client");

/** The usual size of a block of replies. */
export const REPLY_CHUNK = 16 * 1024;

/** Most bulk strings are short, so their headers are made once. */
const BULK_HEADERS = Array.from({ length: 256 }, (_, length) => `$${length}\r\n`);

export function encodeBulk(text: string): string {
  const { length } = text;
  return (length < BULK_HEADERS.length ? BULK_HEADERS[length]! : `$${length}\r\n`) + text + '\r\n';
}

/**
 * Builds replies in the protocol that the client chose. RESP2 has fewer types than RESP3, and sends the
 * nearest one that it has. Every string given here must have one character per byte.
 */
export class ReplyWriter {
  protocol: 2 | 3 = 2;
  /** Where the strings lie that are longer than a block, since they decide the sizes of blocks. */
  long: { start: number; end: number }[] = [];
  private output = '';
  /** Where the output stood when replies were turned off, or -1. */
  private mutedAt = -1;
  /** What was pushed is no part of any reply, and outlives one that is taken back. */
  private pushes: { at: number; data: Bytes }[] = [];

  get size(): number {
    return this.output.length;
  }

  /** Returns what was written, and starts afresh. */
  take(): Bytes {
    this.dropMuted();
    this.mutedAt = Math.min(this.mutedAt, 0);
    const output = this.output;
    this.output = '';
    if (this.pushes.length > 0) this.pushes = [];
    if (this.long.length > 0) this.long = [];
    return bytes(output);
  }

  /** What was written since `size` had this value. */
  since(size: number): Bytes {
    return bytes(this.output.slice(size));
  }

  /** Drops what was written since `size` had this value. */
  truncate(size: number): void {
    if (size >= this.output.length) return;
    this.output = this.output.slice(0, size);
    this.long.length = this.long.findLastIndex(({ start }) => start < size) + 1;
    const later = this.pushes.splice(this.pushes.findLastIndex(({ at }) => at < size) + 1);
    for (const { data } of later) this.push(data);
  }

  /** While it is muted, only pushes get through. */
  mute(muted: boolean): void {
    this.dropMuted();
    this.mutedAt = muted ? this.size : -1;
  }

  dropMuted(): void {
    if (this.mutedAt < 0) return;
    this.truncate(this.mutedAt);
    this.mutedAt = this.size;
  }

  /** Adds something that is already encoded, and answers no request. */
  push(data: Bytes): void {
    this.pushes.push({ at: this.size, data });
    this.output += data;
    if (data.length > REPLY_CHUNK) this.noteLong(data.length - 2);
  }

  ok(): void {
    this.output += '+OK\r\n';
  }

  status(text: string): void {
    this.output += `+${text}\r\n`;
  }

  /** The text starts with its code. It may quote the user's input, whose line breaks would end the reply. */
  error(text: string): void {
    this.output += `-${text.replace(/[\r\n]/g, ' ')}\r\n`;
  }

  integer(n: Int64): void {
    this.output += `:${n}\r\n`;
  }

  bulk(text: string): void {
    if (this.output.length + text.length > MAX_OUTPUT) throw TOO_LONG;
    this.output += encodeBulk(text);
    if (text.length > REPLY_CHUNK) this.noteLong(text.length);
  }

  bulkOrNil(text: string | null): void {
    if (text === null) this.nil();
    else this.bulk(text);
  }

  bulks(items: readonly string[]): void {
    this.array(items.length);
    for (const item of items) this.bulk(item);
  }

  double(n: number): void {
    this.decimal(formatDouble(n));
  }

  /** A double whose digits the caller has chosen. */
  decimal(digits: string): void {
    if (this.protocol === 2) this.bulk(digits);
    else this.output += `,${digits}\r\n`;
  }

  bigNumber(digits: string): void {
    if (this.protocol === 2) this.bulk(digits);
    else this.output += `(${digits}\r\n`;
  }

  boolean(value: boolean): void {
    if (this.protocol === 2) this.integer(Number(value));
    else this.output += value ? '#t\r\n' : '#f\r\n';
  }

  nil(): void {
    this.output += this.protocol === 2 ? '$-1\r\n' : '_\r\n';
  }

  nilArray(): void {
    this.output += this.protocol === 2 ? '*-1\r\n' : '_\r\n';
  }

  /** Opens an array. The next `length` replies are its items. */
  array(length: number): void {
    this.output += `*${length}\r\n`;
  }

  /** An array of items that `write` sends as two replies each: flat in RESP2, and nested in RESP3. */
  pairs<T>(items: readonly T[], write: (item: T) => void): void {
    this.array(this.protocol === 2 ? items.length * 2 : items.length);
    for (const item of items) {
      if (this.protocol === 3) this.array(2);
      write(item);
    }
  }

  /** Opens a map. Keys and values follow in turn. */
  map(pairs: number): void {
    if (this.protocol === 2) this.array(pairs * 2);
    else this.output += `%${pairs}\r\n`;
  }

  /** Opens a map of remarks on the reply that follows. RESP2 has nothing like it. */
  attribute(pairs: number): void {
    this.output += `|${pairs}\r\n`;
  }

  set(length: number): void {
    if (this.protocol === 2) this.array(length);
    else this.output += `~${length}\r\n`;
  }

  /** Plain text for people, such as `INFO`, which a client should print without escapes. */
  verbatim(text: string, format = 'txt'): void {
    if (this.protocol === 2) this.bulk(text);
    else this.output += `=${text.length + 4}\r\n${format}:${text}\r\n`;
  }

  /** The output ends with a string of this length, and a line break. */
  private noteLong(length: number): void {
    const end = this.size - 2;
    this.long.push({ start: end - length, end });
  }
}

/** A message of Pub/Sub. Only RESP3 marks it as something other than a reply. */
export function encodePush(protocol: 2 | 3, items: readonly (string | number | null)[]): Bytes {
  const encoded = items.map((item) => {
    if (item === null) return protocol === 2 ? '$-1\r\n' : '_\r\n';
    return typeof item === 'number' ? `:${item}\r\n` : `$${item.length}\r\n${item}\r\n`;
  });
  return bytes(`${protocol === 2 ? '*' : '>'}${items.length}\r\n${encoded.join('')}`);
}

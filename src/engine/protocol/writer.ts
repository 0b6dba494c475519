import { bytes, type Bytes } from '../data/bytes';
import { formatDouble } from '../data/double';
import type { Int64 } from '../data/integer';
import { ReplyError } from './error';

/** A JavaScript string ends at 512 MiB. This leaves room for the largest value and for the headers around it. */
const MAX_OUTPUT = 384 * 1024 * 1024;
const TOO_LONG = new ReplyError("ERR beyond Redscope's limit of 384 MB of replies waiting for one client");

/** Most bulk strings are short, so their headers are made once. */
const BULK_HEADERS = Array.from({ length: 256 }, (_, length) => `$${length}\r\n`);

/**
 * Builds replies in the protocol that the client chose. RESP2 has fewer types than RESP3, and sends the
 * nearest one that it has. Every string given here must have one character per byte.
 */
export class ReplyWriter {
  protocol: 2 | 3 = 2;
  private output = '';

  get size(): number {
    return this.output.length;
  }

  /** Returns what was written, and starts afresh. */
  take(): Bytes {
    const output = this.output;
    this.output = '';
    return bytes(output);
  }

  /** Drops what was written since `size` had this value. */
  truncate(size: number): void {
    if (size < this.output.length) this.output = this.output.slice(0, size);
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
    const length = text.length;
    if (this.output.length + length > MAX_OUTPUT) throw TOO_LONG;
    this.output += (length < BULK_HEADERS.length ? BULK_HEADERS[length]! : `$${length}\r\n`) + text + '\r\n';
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
    if (this.protocol === 2) this.bulk(formatDouble(n));
    else this.output += `,${formatDouble(n)}\r\n`;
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

  set(length: number): void {
    if (this.protocol === 2) this.array(length);
    else this.output += `~${length}\r\n`;
  }

  /** Plain text for people, such as `INFO`, which a client should print without escapes. */
  verbatim(text: string): void {
    if (this.protocol === 2) this.bulk(text);
    else this.output += `=${text.length + 4}\r\ntxt:${text}\r\n`;
  }
}

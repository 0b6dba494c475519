import { bytes, type Bytes } from '../data/bytes';

const CR = 0x0d;
const ZERO = 0x30;

/** Lengths with this many digits at most stay small integers. */
const SHORT_DIGITS = 9;

/**
 * Bytes that have arrived and are not yet parsed. New chunks are joined to the text being read only once
 * they complete the piece that is wanted, so the work is linear however the input is cut up.
 */
export class InputBuffer {
  private text = '';
  private at = 0;
  /** Only ever appended to, which JavaScript engines do without copying. */
  private later = '';
  /** A terminator that is known to be nowhere in the buffer. */
  private missing: string | null = null;

  get size(): number {
    return this.text.length - this.at + this.later.length;
  }

  feed(data: Bytes): void {
    if (this.missing !== null && data.includes(this.missing)) this.missing = null;
    this.later += data;
  }

  /** Whether so many bytes have arrived. If they have, `peek`, `look` and `take` can reach them. */
  has(count: number): boolean {
    if (count > this.size) return false;
    this.reach(count);
    return true;
  }

  /** Brings so many bytes, which must have arrived, within reach. */
  reach(count: number): void {
    if (this.at + count > this.text.length) this.join();
  }

  /** How many bytes come before the next terminator, or -1 if there is none yet. */
  distanceTo(terminator: '\r' | '\n'): number {
    if (this.missing === terminator) return -1;
    let found = this.text.indexOf(terminator, this.at);
    if (found < 0) {
      this.join();
      found = this.text.indexOf(terminator);
    }
    if (found >= 0) return found - this.at;
    this.missing = terminator;
    return -1;
  }

  peek(): number {
    return this.text.charCodeAt(this.at);
  }

  look(count: number): string {
    return this.text.slice(this.at, this.at + count);
  }

  /** Returns `count` bytes and drops the `skip` after them. The result may share the buffer's memory. */
  take(count: number, skip: number): Bytes {
    const start = this.at;
    this.at += count + skip;
    return bytes(this.text.slice(start, start + count));
  }

  /** Takes a plain, whole header such as `$5␍␊` without making a string. For all else it returns -1. */
  takeLength(marker: number): number {
    const text = this.text;
    const first = this.at + 1;
    const end = Math.min(text.length - 1, first + SHORT_DIGITS + 1);
    if (first >= end || text.charCodeAt(this.at) !== marker) return -1;
    let length = text.charCodeAt(first) - ZERO;
    if (length < 0 || length > 9) return -1;

    for (let at = first + 1; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === CR) {
        this.at = at + 2;
        return length;
      }
      if (length === 0 || code < ZERO || code > ZERO + 9) break;
      length = length * 10 + code - ZERO;
    }
    return -1;
  }

  private join(): void {
    // Joining an array gives a flat string, which reads faster than the tree that `+` builds.
    this.text = this.at === this.text.length ? this.later : [this.text.slice(this.at), this.later].join('');
    this.at = 0;
    this.later = '';
  }
}

/**
 * Simple dynamic strings (`sds.c`): a header, the bytes, and a terminator for C's sake.
 *
 *     sdshdr5         [flags+len]            bytes… \0
 *     sdshdr8/16/32   [len] [alloc] [flags]  bytes… \0  spare…
 *
 * The header makes the length free to read, and records spare room, so that most appends allocate nothing.
 * Keys, fields and members never change, and need only an address. `Sds` is the kind that grows.
 */
import { type Bytes, bytes, copyInto, detach, fromArray } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Address, Allocated, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';

/** Below this a growing string doubles, and above it gets this much more. */
export const MAX_PREALLOCATION = 1024 * 1024;

export type HeaderSize = 1 | 3 | 5 | 9;

const MAX_CAPACITY: Record<HeaderSize, number> = { 1: 31, 3: 255, 5: 65535, 9: 2 ** 32 - 1 };

/** An empty string is made in order to grow, so it gets a header that can record room. */
export function headerFor(length: number): HeaderSize {
  if (length < 32) return length === 0 ? 3 : 1;
  return length < 256 ? 3 : length < 65536 ? 5 : 9;
}

/** The bytes that a new string of this length asks for. */
export function sdsSize(length: number): number {
  return headerFor(length) + length + 1;
}

/** A string that is replaced and never edited, such as a field's value in a hash table. */
export class FixedSds implements Allocated {
  readonly text: Bytes;
  address: Address;

  constructor(heap: Heap, text: Bytes) {
    this.text = detach(text);
    this.address = heap.allocate(sdsSize(text.length));
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
  }
}

export class Sds implements Allocated {
  address: Address;
  header: HeaderSize;
  length: number;
  /** The header's `alloc`: the length and the spare room. */
  capacity = 0;
  /** Counts changes, so that whoever keeps notes on the bytes can tell when those are stale. */
  edits = 0;
  /** Until the first edit. After it, what `buffer` holds, kept from one read to the next. */
  private cached: Bytes | null;
  /** Lets an edit cost what it writes. It is zero beyond `length`. */
  private buffer: Uint8Array | null = null;

  constructor(
    readonly machine: Machine,
    text: Bytes,
  ) {
    this.cached = detach(text);
    this.length = text.length;
    this.header = headerFor(text.length);
    this.address = machine.heap.allocate(sdsSize(text.length));
    this.claimRoom();
    machine.cpu.charge(text.length * COST.byte);
  }

  get text(): Bytes {
    return (this.cached ??= this.slice(0, this.length));
  }

  slice(start: number, end: number): Bytes {
    return this.cached === null ? fromArray(this.buffer!, start, end) : bytes(this.cached.slice(start, end));
  }

  /** Overwrites or appends. A write beyond the end first pads with zeros. */
  write(offset: number, text: Bytes): void {
    const { machine } = this;
    const length = Math.max(this.length, offset + text.length);
    if (length > this.length) this.makeRoom(length - this.length);
    copyInto(this.editable(length), offset, text);
    this.length = length;
    machine.heap.touch(this.address, this.header);
    machine.heap.touch(this.address + this.header + offset, text.length);
    machine.cpu.charge(text.length * COST.byte);
    machine.trace?.step(this, 'sds.write', { offset, count: text.length });
  }

  /** The bytes themselves, for reading. They are good until the length next changes. */
  view(): Uint8Array {
    return this.bufferOf(this.length).subarray(0, this.length);
  }

  /** The bytes themselves, of which the caller is to change `count` from `offset`. */
  edit(offset: number, count: number): Uint8Array {
    this.machine.heap.touch(this.address + this.header + offset, count);
    this.machine.cpu.charge(count * COST.byte);
    return this.editable(this.length);
  }

  /** Makes sure of so much spare room. */
  reserve(needed: number): void {
    if (this.capacity - this.length < needed) this.makeRoom(needed);
  }

  /** `sdsResize`: makes sure of so much spare room, and of up to `extra` more, but never has room for over `most`. */
  reserveWithin(needed: number, extra: number, most: number): void {
    if (this.capacity >= most || this.capacity - this.length >= needed) return;
    const length = this.length + needed;
    this.capacity = Math.min(length + Math.min(length, extra), most);
    this.reallocate(this.capacity);
    if (this.machine.profile.traits.claimsWholeBlock) this.claimRoom();
  }

  /** `sdsgrowzero` */
  extend(length: number): void {
    const old = this.length;
    if (length <= old) return;
    this.reserve(length - old);
    this.resize(length);
    this.edit(old, length - old);
  }

  /** Puts `data` in the place of `count` bytes, and shifts what follows. The room must have been reserved. */
  splice(offset: number, count: number, data: readonly number[]): void {
    const old = this.length;
    if (data.length !== count) {
      this.resize(old + data.length - count);
      const buffer = this.edit(offset, this.length - offset);
      buffer.copyWithin(offset + data.length, offset + count, old).fill(0, this.length, old);
    }
    this.edit(offset, data.length).set(data, offset);
  }

  /** Becomes a new string in a new block, as if by `sdsnewlen`. It takes `data` over. */
  renew(data: Uint8Array): void {
    const { heap } = this.machine;
    const old = this.address;
    this.address = heap.allocate(sdsSize(data.length));
    heap.free(old);
    this.header = headerFor(data.length);
    this.length = data.length;
    this.claimRoom();
    this.buffer = data;
    this.edit(0, data.length);
  }

  /**
   * `trimStringObjectIfNeeded`, for a new string: gives up spare room of more than a tenth. That room is only
   * the allocator's rounding, so the block stays as large as it was, yet the next append must grow it.
   */
  trim(): void {
    if (this.capacity - this.length > this.length / 10) this.capacity = this.length;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
  }

  /** A fresh block's capacity takes in the allocator's rounding, as far as the header can count. */
  private claimRoom(): void {
    if (this.header === 1) {
      this.capacity = this.length;
      return;
    }
    const { heap, profile } = this.machine;
    const size = heap.sizeAt(this.address);
    const room = size - this.header - 1;
    if (room > MAX_CAPACITY[this.header] && profile.traits.claimsWholeBlock) this.header = headerFor(room);
    this.capacity = Math.min(size - this.header - 1, MAX_CAPACITY[this.header]);
  }

  /** `sdsMakeRoomFor` */
  private makeRoom(needed: number): void {
    const { trace } = this.machine;
    const spare = this.capacity - this.length;
    trace?.step(this, spare >= needed ? 'sds.fits' : 'sds.full', { needed, spare });
    if (spare >= needed) return;

    const newLength = this.length + needed;
    const doubled = newLength < MAX_PREALLOCATION;
    const target = doubled ? newLength * 2 : newLength + MAX_PREALLOCATION;
    const old = this.address;
    this.reallocate(target);
    this.claimRoom();
    trace?.step(this, 'sds.grow', { newLength, target, doubled, moved: this.address !== old });
  }

  private reallocate(capacity: number): void {
    const { heap } = this.machine;
    const header = capacity < 32 ? 3 : headerFor(capacity);
    const old = this.address;
    if (header === this.header) {
      this.address = heap.resize(old, header + capacity + 1);
    } else {
      // A wider header shifts the bytes, so the string is copied even within one size class.
      this.address = heap.allocate(header + capacity + 1);
      heap.free(old);
      this.header = header;
    }
  }

  private resize(length: number): void {
    this.bufferOf(length);
    this.length = length;
    this.machine.heap.touch(this.address, this.header);
  }

  private editable(length: number): Uint8Array {
    const buffer = this.bufferOf(length);
    this.cached = null;
    this.edits++;
    return buffer;
  }

  private bufferOf(length: number): Uint8Array {
    if (!this.buffer || this.buffer.length < length) {
      const buffer = new Uint8Array(this.buffer ? Math.max(length, this.buffer.length * 2) : length);
      if (this.buffer) buffer.set(this.buffer);
      else copyInto(buffer, 0, this.text);
      this.buffer = buffer;
    }
    return this.buffer;
  }
}

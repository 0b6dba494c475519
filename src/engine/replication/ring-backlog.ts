/**
 * The backlog before Redis 7: a ring of exactly `repl-backlog-size`, allocated at once. Each replica has a copy of
 * what it has not been sent, so every slow replica costs memory of its own.
 */
import { type Bytes, bytes } from '../data/bytes';
import type { Address, Heap } from '../machine/heap';
import { Inbox } from '../server/inbox';
import { type Backlog, type BacklogMemory, CHUNK, LIST_NODE, type Reader } from './backlog';

export class RingBacklog implements Backlog {
  readonly kind = 'ring';
  readonly blocks = [];
  length = 0;
  /** In pieces of `CHUNK` bytes, each made when it is first written to. */
  private ring: Uint8Array[] = [];
  private capacity: number;
  private address: Address;
  private readonly copies = new Set<Copy>();

  constructor(
    private readonly heap: Heap,
    private readonly size: () => number,
    public first: number,
  ) {
    this.capacity = this.size();
    this.address = heap.allocate(this.capacity);
  }

  get memory(): BacklogMemory {
    const replicas = [...this.copies].reduce((sum, copy) => sum + copy.memory, 0);
    return { backlog: this.heap.sizeAt(this.address), replicas, notCounted: replicas };
  }

  append(data: Bytes): void {
    const start = (this.first + this.length) % this.capacity;
    for (let at = 0; at < data.length; at++) {
      const index = (start + at) % this.capacity;
      (this.ring[Math.floor(index / CHUNK)] ??= new Uint8Array(CHUNK))[index % CHUNK] = data.charCodeAt(at);
    }
    this.heap.touch(this.address + start, Math.min(data.length, this.capacity - start));
    const overwritten = Math.max(0, this.length + data.length - this.capacity);
    this.first += overwritten;
    this.length += data.length - overwritten;
    for (const copy of this.copies) copy.add(data);
  }

  open(from: number): Reader {
    const copy = new Copy(this.heap, this.copies, from);
    for (let at = from, end = this.first + this.length; at < end; at += CHUNK) {
      const codes = Array.from({ length: Math.min(CHUNK, end - at) }, (_, step) => this.byteAt(at + step));
      copy.add(bytes(String.fromCharCode(...codes)));
    }
    return copy;
  }

  /** A ring of another size starts empty. */
  obeySize(): void {
    if (this.size() === this.capacity) return;
    this.free();
    this.capacity = this.size();
    this.address = this.heap.allocate(this.capacity);
  }

  free(): void {
    this.heap.free(this.address);
    this.ring = [];
    this.first += this.length;
    this.length = 0;
  }

  private byteAt(offset: number): number {
    const index = offset % this.capacity;
    return this.ring[Math.floor(index / CHUNK)]![index % CHUNK]!;
  }
}

/** The first `CHUNK` bytes fit in the client's fixed buffer. The rest go into a list of blocks. */
class Copy implements Reader {
  private readonly waiting = new Inbox();
  private readonly blocks: Address[] = [];
  private readonly blockSize: number;

  constructor(
    private readonly heap: Heap,
    private readonly all: Set<Copy>,
    public next: number,
  ) {
    all.add(this);
    this.blockSize = heap.classOf(CHUNK + 16);
  }

  get blockCount(): number {
    return this.blocks.length;
  }

  get memory(): number {
    return this.blocks.length * (this.blockSize + LIST_NODE);
  }

  add(data: Bytes): void {
    this.waiting.add(data);
    this.fit(this.waiting.size);
  }

  take(most: number): Bytes {
    const data = this.waiting.take(most);
    this.next += data.length;
    this.fit(this.waiting.size);
    return data;
  }

  copy(): Reader {
    const other = new Copy(this.heap, this.all, this.next);
    const data = this.waiting.take(Infinity);
    this.waiting.add(data);
    other.add(data);
    return other;
  }

  close(): void {
    this.all.delete(this);
    this.fit(0);
  }

  private fit(size: number): void {
    const { blocks, blockSize, heap } = this;
    const wanted = Math.ceil(Math.max(0, size - CHUNK) / blockSize);
    while (blocks.length < wanted) blocks.push(heap.allocate(blockSize));
    while (blocks.length > wanted) heap.free(blocks.pop()!);
  }
}

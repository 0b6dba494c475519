/**
 * Redis 7's backlog: one list of blocks, in which each replica has only a place. A block goes when no replica
 * needs it and the rest still exceed `repl-backlog-size`, so a slow replica makes the backlog longer.
 */
import { type Bytes, EMPTY, bytes, copyInto, fromArray } from '../data/bytes';
import type { Address, Heap } from '../machine/heap';
import { type Backlog, type BacklogMemory, CHUNK, LIST_NODE, type Reader } from './backlog';

const HEADER = 40;
const OVERHEAD = HEADER + LIST_NODE;

interface Block {
  readonly first: number;
  used: number;
  readonly size: number;
  readonly data: Uint8Array;
  readonly address: Address;
  readonly node: Address;
}

export class SharedBacklog implements Backlog {
  readonly kind = 'blocks';
  readonly blocks: Block[] = [];
  length = 0;
  /** What was appended last. A replica that keeps up is sent this, and its bytes need not be read back. */
  newest = EMPTY;
  private readonly readers = new Set<Place>();
  private allocated = 0;

  constructor(
    private readonly heap: Heap,
    private readonly size: () => number,
    public first: number,
  ) {}

  get memory(): BacklogMemory {
    const size = this.size();
    const replicas = this.readers.size > 0 ? Math.max(0, this.allocated - size) : 0;
    const counted = size + (Math.floor(size / CHUNK) + 1) * OVERHEAD;
    return {
      backlog: this.allocated - replicas,
      replicas,
      notCounted: Math.max(0, this.allocated - counted),
    };
  }

  append(data: Bytes): void {
    this.newest = data.length < CHUNK ? data : EMPTY;
    for (let at = 0; at < data.length;) {
      const last = this.blocks.at(-1);
      const block = last && last.used < last.size ? last : this.addBlock(data.length - at);
      const piece = bytes(data.slice(at, at + block.size - block.used));
      copyInto(block.data, block.used, piece);
      this.heap.touch(block.address + HEADER + block.used, piece.length);
      block.used += piece.length;
      this.length += piece.length;
      at += piece.length;
    }
    this.obeySize();
  }

  open(from: number): Reader {
    const place = new Place(this, from);
    this.readers.add(place);
    return place;
  }

  release(place: Place): void {
    this.readers.delete(place);
    this.obeySize();
  }

  /** `incrementalTrimReplicationBacklog` */
  obeySize(): void {
    const { blocks } = this;
    const size = this.size();
    if (blocks.length < 2 || this.length - blocks[0]!.size <= size) return;
    const needed = Math.min(...Array.from(this.readers, ({ next }) => next));
    let spare = 0;
    for (const block of blocks) {
      if (block === blocks.at(-1) || block.first + block.size > needed || this.length - block.size <= size)
        break;
      this.freeBlock(block);
      spare++;
    }
    blocks.splice(0, spare);
  }

  free(): void {
    for (const block of this.blocks.splice(0)) this.freeBlock(block);
  }

  private addBlock(wanted: number): Block {
    const { heap } = this;
    const address = heap.allocate(HEADER + Math.max(CHUNK, Math.min(wanted, Math.floor(this.size() / 16))));
    const size = heap.sizeAt(address) - HEADER;
    const first = this.first + this.length;
    const block = {
      first,
      used: 0,
      size,
      data: new Uint8Array(size),
      address,
      node: heap.allocate(LIST_NODE),
    };
    this.blocks.push(block);
    this.allocated += size + OVERHEAD;
    return block;
  }

  private freeBlock({ address, node, size, used }: Block): void {
    this.heap.free(address);
    this.heap.free(node);
    this.allocated -= size + OVERHEAD;
    this.first += used;
    this.length -= used;
  }
}

class Place implements Reader {
  constructor(
    private readonly backlog: SharedBacklog,
    public next: number,
  ) {}

  /** Every block from its own on counts against it, though others share them. */
  get blockCount(): number {
    return this.backlog.blocks.length - this.index;
  }

  get memory(): number {
    const { blocks } = this.backlog;
    const { index } = this;
    const last = blocks.at(-1);
    return last ? last.first + last.size - blocks[index]!.first + (blocks.length - index) * OVERHEAD : 0;
  }

  take(most: number): Bytes {
    const block = this.backlog.blocks[this.index];
    if (!block) return EMPTY;
    const start = this.next - block.first;
    const end = Math.min(block.used, start + most);
    const { first, length, newest } = this.backlog;
    const isNewest = end - start === newest.length && block.first + end === first + length;
    const data = isNewest ? newest : fromArray(block.data, start, end);
    this.next += data.length;
    if (start + data.length === block.size) this.backlog.obeySize();
    return data;
  }

  copy(): Reader {
    return this.backlog.open(this.next);
  }

  close(): void {
    this.backlog.release(this);
  }

  /** Of the block that holds its next byte. */
  private get index(): number {
    const { blocks } = this.backlog;
    let [low, high] = [0, blocks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (blocks[middle]!.first <= this.next) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/**
 * The room that a client's replies take until its socket has taken them: one buffer, and a list of blocks for what
 * does not fit. The bytes themselves are in its writer, and then in its socket.
 */
import type { Address } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { REPLY_CHUNK, type ReplyWriter } from '../protocol/writer';
import { LIST_NODE } from '../replication/backlog';

const SMALLEST = 1024;
const BLOCK_HEADER = 16;

export class ReplyBuffer {
  size = REPLY_CHUNK;
  filled = 0;
  /** The most that was filled lately. */
  peak = REPLY_CHUNK;
  readonly blocks: { address: Address; room: number; used: number }[] = [];
  /** Of the blocks, which are all that the limits count. */
  memory = 0;
  /** Bytes of replies that the socket has yet to take. */
  waiting = 0;
  /** Where the buffer is part of the client's struct, it has no address. */
  private address: Address = 0;
  private peakSince = -Infinity;
  /** How much of the writer's output has been given room, and how much of the oldest room has been sent. */
  private placed = 0;
  private sent = 0;

  constructor(
    private readonly machine: Machine,
    private readonly writer: ReplyWriter,
  ) {
    if (machine.profile.traits.leanClients) this.address = machine.heap.lend(REPLY_CHUNK);
  }

  /** Finds room for what has been written since the last call. */
  place(): void {
    const end = this.writer.size;
    let at = this.placed;
    if (end <= at) return;
    this.placed = end;
    this.waiting += end - at;
    if (this.blocks.length === 0) {
      const whole = this.address ? end : Math.max(at, this.writer.long[0]?.start ?? end);
      const count = Math.min(whole - at, this.size - this.filled);
      at += count;
      this.filled += count;
      if (this.filled > this.peak) this.peak = this.filled;
    }
    while (at < end) {
      const last = this.blocks.at(-1);
      const block = last && last.used < last.room ? last : this.addBlock(at);
      const count = Math.min(end - at, block.room - block.used);
      block.used += count;
      at += count;
    }
  }

  /** The writer's output has gone to the socket. */
  flushed(): void {
    this.placed = 0;
  }

  /** Frees the room of all but the last `unsent` bytes that went to the socket. */
  drain(unsent: number): void {
    const gone = this.waiting - this.placed - unsent;
    if (gone <= 0) return;
    this.waiting -= gone;
    this.sent += gone;
    if (this.sent < this.filled) return;
    this.sent -= this.filled;
    this.filled = 0;
    while (this.blocks.length > 0 && this.sent >= this.blocks[0]!.used) {
      const { address, room, used } = this.blocks.shift()!;
      this.sent -= used;
      this.memory -= room + BLOCK_HEADER + LIST_NODE;
      this.machine.heap.takeBack(address);
    }
  }

  /** `clientsCronResizeOutputBuffer`. Returns by how much it has grown. */
  tend(now: number, peakLasts: number): number {
    const { address, peak, size } = this;
    if (!address) return 0;
    if (peakLasts >= 0 && now - this.peakSince >= peakLasts) {
      this.peak = this.filled;
      this.peakSince = now;
    }
    const shrinks = size >= 2 * SMALLEST && peak < size / 2;
    if (!shrinks && (peak < size || size >= REPLY_CHUNK)) return 0;
    const { heap } = this.machine;
    this.address = heap.lend(shrinks ? Math.max(SMALLEST, peak + 1) : Math.min(REPLY_CHUNK, 2 * size));
    this.size = heap.sizeAt(this.address);
    heap.takeBack(address);
    return this.size - size;
  }

  free(): void {
    this.flushed();
    this.drain(0);
    if (this.address) this.machine.heap.takeBack(this.address);
  }

  /** What is left of a long string gets one block, however large. */
  private addBlock(at: number): ReplyBuffer['blocks'][number] {
    const { heap } = this.machine;
    const { long } = this.writer;
    while (long[0] && long[0].end <= at) long.shift();
    const rest = long[0] && long[0].start <= at ? long[0].end - at : 0;
    const address = heap.lend(Math.max(REPLY_CHUNK, rest) + BLOCK_HEADER);
    const block = { address, room: heap.sizeAt(address) - BLOCK_HEADER, used: 0 };
    this.blocks.push(block);
    this.memory += heap.sizeAt(address) + LIST_NODE;
    return block;
  }
}

/** The room that a client's requests take until they are parsed. The bytes themselves are in its parser. */
import type { Address } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { RequestParser } from '../protocol/request';
import { MAX_PREALLOCATION, headerFor } from '../structures/sds';

/** The rest waits for the next pass, so other clients get their turn in the middle of a long pipeline. */
export const READ_SIZE = 16 * 1024;
/** An argument this long gets a buffer of its own size, which then becomes the argument. */
const LONG = 32 * 1024;
const SPARE_KEPT = 4096;

export class QueryBuffer {
  /** With the requests that have been parsed since the last read. */
  length = 0;
  capacity = 0;
  /** Of its allocation. */
  size = 0;
  private address: Address = 0;
  private peak = 0;
  /** The length of the long argument that it is being filled with, or 0. */
  private awaited = 0;

  constructor(
    private readonly machine: Machine,
    private readonly requests: RequestParser,
  ) {
    this.resize(0);
  }

  /** Call it when the parser has been fed. */
  read(fromMaster: boolean): void {
    const { length } = this;
    const lean = this.machine.profile.traits.leanClients;
    if (!this.awaited) this.makeRoom(length + READ_SIZE, !lean || fromMaster || this.capacity >= READ_SIZE);
    this.length = this.requests.buffered;
    this.peak = Math.max(this.peak, lean ? this.length : length);
    if (!this.awaited || this.length < this.awaited) return;
    this.resize(Math.max(this.awaited, this.length));
    this.awaited = 0;
  }

  /** Call it when the parser has taken what it can. */
  parsed(fromMaster: boolean): void {
    const { buffered, bulkLength } = this.requests;
    this.length = buffered;
    if (bulkLength < LONG || fromMaster || this.awaited) return;
    this.awaited = bulkLength + 2;
    this.makeRoom(this.awaited, !this.machine.profile.traits.leanClients);
  }

  /** `clientsCronResizeQueryBuffer` */
  tend(idle: boolean): void {
    const { awaited, capacity, length, peak } = this;
    const lean = this.machine.profile.traits.leanClients;
    const oversized = capacity > LONG && capacity > 2 * peak;
    if (capacity - length > SPARE_KEPT && (oversized || (idle && (lean || capacity > LONG)))) {
      const kept = idle || !lean ? length : Math.max(length, peak, awaited);
      this.resize(kept);
      this.capacity = kept;
      if (kept < awaited) this.awaited = 0;
    }
    this.peak = lean ? Math.max(length, awaited) : 0;
  }

  free(): void {
    this.machine.heap.takeBack(this.address);
  }

  private makeRoom(length: number, greedy: boolean): void {
    if (length > this.capacity) this.resize(greedy ? length + Math.min(length, MAX_PREALLOCATION) : length);
  }

  private resize(length: number): void {
    const { heap } = this.machine;
    const overhead = Math.max(3, headerFor(length)) + 1;
    if (this.address) this.free();
    this.address = heap.lend(length + overhead);
    this.size = heap.sizeAt(this.address);
    this.capacity = length && this.size - overhead;
  }
}

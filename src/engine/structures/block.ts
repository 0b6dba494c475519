import { COST } from '../machine/cpu';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';

/** One allocation of packed bytes, reallocated to fit on every change. Listpacks and intsets are such blocks. */
export abstract class Block implements Allocated {
  address: Address;
  /** Bytes in use. `data` may be longer. */
  size: number;

  constructor(
    protected readonly machine: Machine,
    public data: Uint8Array,
  ) {
    this.size = data.length;
    this.address = machine.heap.allocate(data.length);
  }

  get allocated(): number {
    return this.machine.heap.sizeAt(this.address);
  }

  /** As `MEMORY USAGE` counts it. */
  get usage(): number {
    return this.machine.heap.usageOf(this.address, this.size);
  }

  /** A copy of the bytes in use. */
  snapshot(): Uint8Array {
    return this.data.slice(0, this.size);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
  }

  /** Turns the `removed` bytes at `offset` into room for `added`, shifting all that follows. */
  protected splice(offset: number, removed: number, added: number): void {
    const { heap, cpu } = this.machine;
    const size = this.size - removed + added;
    const old = this.data;
    // The JavaScript array keeps slack of its own, so that it is not copied as often as the block is.
    if (size > old.length || size * 4 + 64 < old.length) {
      this.data = new Uint8Array(size <= 64 ? 64 : size + (size >> 1));
      this.data.set(old.subarray(0, offset));
      this.data.set(old.subarray(offset + removed, this.size), offset + added);
    } else {
      old.copyWithin(offset + added, offset + removed, this.size);
    }
    this.size = size;
    this.address = heap.resize(this.address, size);
    heap.touch(this.address);
    heap.touch(this.address + offset, size - offset);
    cpu.charge((size - offset) * COST.byte);
  }
}

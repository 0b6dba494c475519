import type { Bytes } from '../data/bytes';
import type { Address, Allocated, Heap, Relocate } from '../machine/heap';

const RAX_BYTES = 24;
/** A compressed node with the rest of an ID's eight bytes, and the empty node on which the ID ends. */
const ID_NODES = [24, 8];

/** The IDs of the clients that have read one key. Redis keeps them in a radix tree of its own. */
export class Readers implements Allocated {
  readonly ids = new Set<number>();
  private addresses: Address[];
  /** From the second ID on, a node has a child for each. */
  private branch: Address | null = null;

  constructor(
    private readonly heap: Heap,
    readonly key: Bytes,
  ) {
    this.addresses = [heap.allocate(RAX_BYTES)];
  }

  add(id: number): void {
    const { heap, ids } = this;
    ids.add(id);
    for (const size of ID_NODES) this.addresses.push(heap.allocate(size));
    if (ids.size === 1) return;
    const size = Math.ceil((4 + ids.size) / 8) * 8 + ids.size * 8;
    this.branch = this.branch === null ? heap.allocate(size) : heap.resize(this.branch, size);
  }

  relocate(visit: Relocate): void {
    this.addresses = this.addresses.map((address) => visit(address));
    if (this.branch !== null) this.branch = visit(this.branch);
  }
}

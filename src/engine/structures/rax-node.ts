/**
 * A node of a radix tree. Its bytes lead away from it, so a key is the path that ends at a node.
 *
 *     branch       [header: 4] [a b c] [padding] [→a] [→b] [→c] [→value]?     one child for each byte
 *     compressed   [header: 4] [x y z] [padding] [→xyz] [→value]?             one child for the whole run
 */
import type { Address, Heap } from '../machine/heap';

export const RAX_HEADER_BYTES = 4;
const POINTER_BYTES = 8;

export class RaxNode<V> {
  address: Address;
  /** The keys at and below this node. Redis keeps no such count: it lets a diagram find its window. */
  keys: number;

  constructor(
    heap: Heap,
    readonly id: number,
    public bytes = '',
    public children: RaxNode<V>[] = [],
    public value: V | null = null,
  ) {
    this.keys = children.reduce((total, child) => total + child.keys, value === null ? 0 : 1);
    this.address = heap.allocate(this.size);
  }

  get compressed(): boolean {
    return this.bytes.length > this.children.length;
  }

  get size(): number {
    const padded = Math.ceil((RAX_HEADER_BYTES + this.bytes.length) / POINTER_BYTES);
    return (padded + this.children.length + (this.value === null ? 0 : 1)) * POINTER_BYTES;
  }

  /** It holds no key and offers no choice, so it can be merged with others of its kind. */
  get passing(): boolean {
    return this.value === null && this.children.length === 1;
  }

  /** The bytes that lead to a child. */
  edge(child: number): string {
    return this.compressed ? this.bytes : this.bytes[child]!;
  }
}

import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { PackedSequence } from './packed';
import { QuicklistNode } from './quicklist-node';

/**
 * The linked nodes of a quicklist, and the rule that all but `depth` at each end are compressed. Redis
 * restores that rule near each change instead of everywhere, so the order of these calls shows in memory.
 */
export class QuicklistChain implements Allocated {
  address: Address;
  head: QuicklistNode | null = null;
  tail: QuicklistNode | null = null;
  nodeCount = 0;
  private nextId = 0;

  constructor(
    readonly machine: Machine,
    readonly depth: number,
  ) {
    this.address = machine.heap.allocate(machine.profile.traits.sizes.quicklist);
  }

  *nodes(): Generator<QuicklistNode> {
    for (let node = this.head; node; node = node.next) yield node;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    for (const node of this.nodes()) node.relocate(visit);
  }

  /** Links in a new node beside `neighbour`, which is null only in an empty list. */
  protected addNode(
    neighbour: QuicklistNode | null,
    after: boolean,
    contents?: Uint8Array | PackedSequence,
    plain = false,
  ): QuicklistNode {
    const node = new QuicklistNode(this.machine, this.nextId++, contents, plain);
    const previous = after ? neighbour : (neighbour?.previous ?? null);
    const next = after ? (neighbour?.next ?? null) : neighbour;
    this.join(previous, node);
    this.join(node, next);
    this.nodeCount++;
    return node;
  }

  /** `__quicklistDelNode` */
  protected removeNode(node: QuicklistNode): void {
    this.join(node.previous, node.next);
    this.nodeCount--;
    this.machine.heap.release(node);
    this.compressBeyondDepth(null);
  }

  /** Decompresses a node for a visit, after which `close` or `settle` is due. */
  protected open(node: QuicklistNode): void {
    if (!node.lzf) return;
    this.decompress(node);
    node.recompress = true;
  }

  protected close(node: QuicklistNode): void {
    if (node.recompress) this.compress(node);
  }

  /** `quicklistCompress` */
  protected settle(node: QuicklistNode): void {
    if (node.recompress) this.compress(node);
    else this.compressBeyondDepth(node);
  }

  protected decompress(node: QuicklistNode): void {
    const { lzf } = node;
    if (!lzf) return;
    node.decompress();
    this.machine.trace?.step(this, 'quicklist.decompress', { compressed: lzf.length }, node);
  }

  protected compress(node: QuicklistNode): void {
    if (node.compress()) this.machine.trace?.step(this, 'quicklist.compress', {}, node);
  }

  /** Opens the nodes within the depth, and compresses `changed` and the first beyond it on each side. */
  private compressBeyondDepth(changed: QuicklistNode | null): void {
    if (this.depth === 0 || this.nodeCount < this.depth * 2) return;
    let left = this.head!;
    let right = this.tail!;
    let inner = changed;
    for (let depth = 0; depth < this.depth; depth++) {
      this.decompress(left);
      this.decompress(right);
      if (left === inner || right === inner) inner = null;
      if (left === right || left.next === right) return;
      left = left.next!;
      right = right.previous!;
    }
    if (inner) this.compress(inner);
    this.compress(left);
    this.compress(right);
  }

  private join(left: QuicklistNode | null, right: QuicklistNode | null): void {
    if (left) left.next = right;
    else this.head = right;
    if (right) right.previous = left;
    else this.tail = left;
    this.machine.heap.touch(left?.address ?? this.address);
    this.machine.heap.touch(right?.address ?? this.address);
  }
}

/**
 * One array of Valkey's buckets. A bucket is 64 bytes, which is one cache line:
 *
 *     chained bit, 7 presence bits | 7 hash bytes | 7 pointers
 *
 * A full bucket gives up its last pointer to lead to a child bucket, which may have a child in turn.
 */
import type { Address, Heap, Relocate } from '../../../machine/heap';
import type { Entry } from '../../../structures/key-table';

export const BUCKET_BYTES = 64;
export const SLOTS = 7;
/** Of a bucket that has a child. */
export const PARENT_SLOTS = SLOTS - 1;

/** The top byte of a hash. The bucket's number comes from the other end. */
export function tagOf(hash: number): number {
  return hash >>> 22;
}

/** The fewest buckets, a power of two, that hold `count` entries at no more than 6.4 each. */
export function bucketsFor(count: number): number {
  const least = Math.ceil((count * 5) / 32);
  return least <= 1 ? 1 : 2 ** (32 - Math.clz32(least - 1));
}

/** A bucket and its children, with their slots numbered straight through. Only the last of them has free ones. */
export class Chain<V> {
  readonly slots: (Entry<V> | null)[] = [null, null, null, null, null, null, null];
  readonly children: Address[] = [];

  /** The first slot of the last bucket. */
  get tail(): number {
    return this.children.length * PARENT_SLOTS;
  }

  entries(): Entry<V>[] {
    return this.slots.filter((entry) => entry !== null);
  }

  /** 0 for the bucket in the array, 1 for its child, and so on. */
  depthOf(slot: number): number {
    return Math.min(Math.floor(slot / PARENT_SLOTS), this.children.length);
  }

  /** Just past the slots of the bucket at this depth. */
  endOf(depth: number): number {
    return depth * PARENT_SLOTS + (depth < this.children.length ? PARENT_SLOTS : SLOTS);
  }
}

export class Buckets<V> {
  used = 0;
  childCount = 0;
  address: Address;
  readonly mask: number;
  /** Null for a bucket that nothing has been put in. */
  readonly chains: (Chain<V> | null)[];
  readonly parents = new Set<Chain<V>>();

  constructor(
    private readonly heap: Heap,
    readonly size: number,
  ) {
    this.mask = size - 1;
    this.chains = new Array<Chain<V> | null>(size).fill(null);
    this.address = heap.allocate(size * BUCKET_BYTES);
  }

  /** A child that deletions have emptied stays until the rehash reaches it. */
  get bare(): boolean {
    return this.used === 0 && this.childCount === 0;
  }

  entriesAt(bucket: number): Entry<V>[] {
    return this.chains[bucket]?.entries() ?? [];
  }

  put(bucket: number, slot: number, entry: Entry<V> | null): void {
    const chain = this.chains[bucket]!;
    const depth = chain.depthOf(slot);
    this.used += Number(entry !== null) - Number(chain.slots[slot] !== null);
    chain.slots[slot] = entry;
    this.heap.touch(depth === 0 ? this.address + bucket * BUCKET_BYTES : chain.children[depth - 1]!);
  }

  /** The parent's seventh entry becomes the child's first, and so keeps its number. */
  addChild(bucket: number): void {
    const chain = this.chains[bucket]!;
    this.put(bucket, chain.tail, chain.slots[chain.tail]!);
    chain.children.push(this.heap.allocate(BUCKET_BYTES));
    for (let slot = 0; slot < PARENT_SLOTS; slot++) chain.slots.push(null);
    this.childCount++;
    this.parents.add(chain);
  }

  /** Of a last child with at most one entry, which goes back to its parent and is returned. */
  dropChild(bucket: number): Entry<V> | null {
    const chain = this.chains[bucket]!;
    const { tail } = chain;
    const left = chain.slots.splice(tail).find((entry) => entry !== null) ?? null;
    chain.slots.push(left);
    this.heap.free(chain.children.pop()!);
    this.put(bucket, tail, left);
    this.childCount--;
    if (chain.children.length === 0) this.parents.delete(chain);
    return left;
  }

  /** Of a bucket whose entries have all gone. */
  clear(bucket: number): void {
    const chain = this.chains[bucket];
    this.heap.touch(this.address + bucket * BUCKET_BYTES);
    if (!chain) return;
    for (const child of chain.children) this.heap.free(child);
    this.childCount -= chain.children.length;
    this.parents.delete(chain);
    this.chains[bucket] = null;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    for (const { children } of this.parents) children.forEach((child, at) => (children[at] = visit(child)));
  }
}

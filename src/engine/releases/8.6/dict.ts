/**
 * Redis 8's dict. Every item carries its own key, so a bucket points straight at the last item of its chain, and
 * only the others need an entry: two pointers. A search first moves the bucket that it is about to read.
 */
import type { Bytes } from '../../data/bytes';
import type { Machine } from '../../machine/machine';
import {
  BUCKET_BYTES,
  Dict,
  type DictEntry,
  ENTRY_BYTES,
  LEAN_ENTRY_BYTES,
  tableSizeFor,
} from '../../structures/dict';
import type { Ownership } from '../../structures/key-table';
import { countedSize } from '../embedded/sizes';

/** What follows the header. A table of keys has histograms of their sizes there, even in a cluster's every slot. */
const METADATA = { keys: 2440, expires: 8, set: 8, hash: 8, zset: 0 };
/** It shrinks once it has this many buckets for each item. */
const SPARSE = 8;
/** While a child shares the pages, it must be this many times further out. */
const FORCED_RATIO = 4;

export class DirectDict<V> extends Dict<V> {
  /** What `MEMORY USAGE` counts of the keys that it owns. */
  keyBytes = 0;
  private sought: Bytes | null = null;

  constructor(machine: Machine, owns: Ownership<V>) {
    super(machine, { ...owns, lean: true }, machine.profile.traits.sizes.dict + METADATA[owns.use ?? 'zset']);
  }

  /** For a value's items, Redis still counts the entries of old. */
  override get entryBytes(): number {
    return this.ofDatabase ? LEAN_ENTRY_BYTES : ENTRY_BYTES;
  }

  override get shellBytes(): number {
    return this.ofDatabase ? this.headerBytes + this.bucketCount * BUCKET_BYTES : super.shellBytes;
  }

  override find(key: Bytes): DictEntry<V> | null {
    this.sought = key;
    return super.find(key);
  }

  /** A search that has just found the key absent has found its place too, unless the table now changes. */
  override add(key: Bytes, value: V): DictEntry<V> {
    if (this.sought !== key) this.stepFor(key);
    this.sought = null;
    const { rehashing } = this;
    this.growIfFull();
    if (this.rehashing && !rehashing) this.stepFor(key);
    if (this.owns.keys) this.keyBytes += countedSize(this.machine, key.length);
    return this.link(key, value);
  }

  override addIfAbsent(key: Bytes, value: V): DictEntry<V> | null {
    const existing = this.find(key);
    if (!existing) this.add(key, value);
    return existing;
  }

  override delete(key: Bytes): DictEntry<V> | null {
    const entry = super.delete(key);
    if (entry && this.owns.keys) this.keyBytes -= countedSize(this.machine, key.length);
    return entry;
  }

  /** Only ever to a larger table. */
  override resize(count: number): void {
    if (count > (this.tables[0]?.size ?? 0)) this.changeSize(count);
  }

  /** The cron also grows a table that is full, without waiting for the next insert. */
  override get misfit(): boolean {
    return !this.rehashing && (this.sparserThan(SPARSE) || (this.ofDatabase && this.full));
  }

  override refit(): void {
    const { sharedWithChild } = this.machine.heap;
    if (this.sparserThan(sharedWithChild ? SPARSE * FORCED_RATIO : SPARSE)) this.changeSize(this.size);
    else if (this.misfit && this.full) this.growIfFull();
  }

  protected override stepFor(key: Bytes): void {
    if (!this.rehashing || this.pauses > 0) return;
    const { closeTrace, heap } = this.machine;
    const [from, to] = [this.tables[0]!, this.tables[1]!];
    const bucket = this.machine.hash(key) & from.mask;
    if (!from.buckets[bucket]) return this.rehashStep();
    if (heap.sharedWithChild && !this.worthCopying(from.size, to.size)) return;
    closeTrace?.step(this, 'rehash.bucket', {
      rehashIndex: bucket,
      chain: from.chainLength(bucket),
      visited: true,
    });
    this.moveBucket(from, to, bucket);
    if (from.used === 0) this.finishRehash(from, to);
  }

  protected override firstTableFor(hash: number): number {
    return this.rehashing && (hash & this.tables[0]!.mask) < this.rehashIndex ? 1 : 0;
  }

  protected override worthCopying(from: number, to: number): boolean {
    return to >= from * FORCED_RATIO || from >= to * SPARSE * FORCED_RATIO;
  }

  protected override mayOutgrow(size: number): boolean {
    return this.machine.heap.sharedWithChild ? this.size >= size * FORCED_RATIO : super.mayOutgrow(size);
  }

  private get ofDatabase(): boolean {
    return this.owns.use === 'keys' || this.owns.use === 'expires';
  }

  /** And there is memory to do something about it. */
  private get full(): boolean {
    if (this.size === 0 || this.size < this.bucketCount) return false;
    return this.owns.hasRoomFor?.(tableSizeFor(this.size + 1) * BUCKET_BYTES) ?? true;
  }

  private sparserThan(bucketsPerItem: number): boolean {
    return this.bucketCount > tableSizeFor(0) && this.size * bucketsPerItem <= this.bucketCount;
  }

  /** An empty table has nothing to move, and is replaced at once. */
  private changeSize(count: number): void {
    if (this.rehashing) return;
    super.resize(count);
    const [from, to] = this.tables;
    if (from?.used === 0 && to) this.finishRehash(from, to);
  }
}

/**
 * Valkey's hash table (`hashtable.c`). Its buckets point straight at the items, and keep one byte of each one's
 * hash, so that a search seldom reads any item but the one it wants. It rehashes as a dict does, a bucket at a time.
 */
import { type Bytes, detach } from '../../../data/bytes';
import type { DictText } from '../../../inspect/dict-frame';
import type { DictFrame } from '../../../inspect/frames';
import type { Lens } from '../../../inspect/lens';
import { COST } from '../../../machine/cpu';
import type { Address, Relocate } from '../../../machine/heap';
import type { Machine } from '../../../machine/machine';
import type { Entry, KeyTable, Ownership } from '../../../structures/key-table';
import { sdsSize } from '../../../structures/sds';
import { tellWalk } from '../../../structures/walk';
import { BUCKET_BYTES, Buckets, Chain, PARENT_SLOTS, SLOTS, bucketsFor, tagOf } from './buckets';
import { frameBuckets } from './frame';
import { pick, sample, scan } from './scan';

const HEADER_BYTES = 80;
/** A hash has a pointer to its deadlines, and a database's table two to its kvstore. */
const METADATA_BYTES = { keys: 16, expires: 16, hash: 8, set: 0, zset: 0 };
/** Percentages of the slots between which a table is left as it is, and those while a child shares the pages. */
const FILL = { least: 13, most: 100 };
const FORCED_FILL = { least: 3, most: 500 };
/** A step of shrinking gives up after this many empty buckets. */
const EMPTY_VISITS = 10;
const CRON_BATCH = 128;
/** Picking among ten buckets' worth evens out the advantage of being alone in one. */
const FAIR_SAMPLE = 10 * SLOTS;

export class Hashtable<V> implements KeyTable<V> {
  address: Address;
  /** None before the first insert, and two during a rehash. */
  tables: Buckets<V>[] = [];
  rehashIndex = -1;
  size = 0;
  readonly entryBytes = 0;
  readonly headerBytes: number;
  private pauses = 0;
  mayShrink = true;

  constructor(
    readonly machine: Machine,
    private readonly owns: Ownership<V>,
  ) {
    this.headerBytes = HEADER_BYTES + METADATA_BYTES[owns.use ?? 'set'];
    this.address = machine.heap.allocate(this.headerBytes);
  }

  get rehashing(): boolean {
    return this.rehashIndex >= 0;
  }

  get bucketCount(): number {
    return (this.tables[0]?.size ?? 0) + (this.tables[1]?.size ?? 0);
  }

  /** `hashtableMemUsage` */
  get shellBytes(): number {
    return this.tables.reduce(
      (sum, each) => sum + (each.size + each.childCount) * BUCKET_BYTES,
      this.headerBytes,
    );
  }

  /** Whether a search has reason to look in this bucket. */
  mayHold(table: number, bucket: number): boolean {
    return this.tables[table]!.used > 0 && (table === 1 || bucket >= this.rehashIndex);
  }

  /** `hashtableFind` */
  find(key: Bytes): Entry<V> | null {
    if (this.size > 0) this.rehashStep();
    const { closeTrace: trace, cpu } = this.machine;
    const hash = this.machine.hash(key);
    const tag = tagOf(hash);
    for (let table = 0; table < this.tables.length; table++) {
      const current = this.tables[table]!;
      const bucket = hash & current.mask;
      if (!this.mayHold(table, bucket)) continue;
      const chain = current.chains[bucket] ?? new Chain<V>();
      const { size } = current;
      trace?.step(this, 'dict.hash', { key, hash, table, size, bucket, chain: chain.entries().length });
      for (let depth = 0; depth <= chain.children.length; depth++) {
        const [start, end] = [depth * PARENT_SLOTS, chain.endOf(depth)];
        cpu.charge(COST.hop);
        if (trace) {
          const held = chain.slots.slice(start, end).filter((entry) => entry !== null);
          const matches = held.filter((entry) => tagOf(entry.hash) === tag).length;
          trace.step(this, 'bucket.match', { key, tag, table, bucket, depth, filled: held.length, matches });
        }
        for (let slot = start; slot < end; slot++) {
          const entry = chain.slots[slot];
          if (!entry || tagOf(entry.hash) !== tag) continue;
          cpu.charge(COST.hop);
          if (entry.key === key) {
            trace?.step(this, 'dict.found', { key, table, bucket });
            return entry;
          }
          trace?.step(this, 'dict.pass', { key, other: entry.key, table, bucket });
        }
      }
    }
    trace?.step(this, 'dict.absent', { key });
    return null;
  }

  peek(key: Bytes, hash = this.machine.hash(key)): Entry<V> | null {
    for (const { chains, mask } of this.tables) {
      const chain = chains[hash & mask];
      if (chain) for (const entry of chain.slots) if (entry?.hash === hash && entry.key === key) return entry;
    }
    return null;
  }

  /** `hashtableAdd` searches too, which takes the rehash a step on. */
  add(key: Bytes, value: V): Entry<V> {
    if (this.size > 0) this.rehashStep();
    return this.insert(key, value);
  }

  addIfAbsent(key: Bytes, value: V): Entry<V> | null {
    const existing = this.find(key);
    if (!existing) this.insert(key, value);
    return existing;
  }

  /** `hashtablePop` */
  delete(key: Bytes): Entry<V> | null {
    const entry = this.size > 0 ? this.find(key) : null;
    if (!entry) return null;
    const { heap, trace } = this.machine;
    const { table, bucket, slot } = this.slotOf(entry);
    trace?.step(this, 'dict.unlink', { key, table, bucket });
    this.tables[table]!.put(bucket, slot, null);
    this.size--;
    heap.touch(this.address);
    if (this.owns.keys) heap.free(entry.keyAddress);
    this.fillHole(table, bucket, slot);
    this.shrinkIfSparse();
    return entry;
  }

  setValue(entry: Entry<V>, value: V): void {
    const { table, bucket, slot } = this.slotOf(entry);
    entry.value = value;
    this.tables[table]!.put(bucket, slot, entry);
  }

  locate(entry: Entry<V>): { table: number; bucket: number } {
    const { table, bucket } = this.slotOf(entry);
    return { table, bucket };
  }

  /** `hashtableExpand`: makes room for `count` entries, by a first array or by starting a rehash. */
  resize(count: number): void {
    const { heap, trace } = this.machine;
    const size = bucketsFor(count);
    const old = this.tables[0];
    if (this.rehashing || count < this.size || size === old?.size) return;
    const capacity = (old?.size ?? 0) * SLOTS;
    const optional = old && size > old.size && count * 100 < capacity * FORCED_FILL.most;
    const bytes = size * BUCKET_BYTES;
    if (optional && this.owns.hasRoomFor?.(bytes) === false)
      return trace?.step(this, 'evict.postpone', { used: this.size, size: old.size, bytes });
    this.tables.push(new Buckets(heap, size));
    heap.touch(this.address);
    if (!old) return trace?.step(this, 'dict.firstTable', { size });
    this.rehashIndex = 0;
    trace?.step(this, size > old.size ? 'dict.grow' : 'dict.shrink', {
      used: this.size,
      from: old.size,
      to: size,
    });
    if (old.bare) this.finishRehash();
  }

  /** The cron also grows a database's table that has no room for one more key. */
  get misfit(): boolean {
    const tended = this.owns.use === 'keys' || this.owns.use === 'expires';
    return !this.rehashing && (this.sparse || (tended && this.size > 0 && this.full));
  }

  refit(): void {
    if (this.misfit && this.pauses === 0 && this.mayShrink)
      this.resize(this.sparse ? this.size : this.size + 1);
  }

  /** While a child shares the pages, reads leave a rehash alone, and inserts carry it on. */
  rehashStep(): void {
    if (this.rehashing && this.pauses === 0 && !this.machine.heap.sharedWithChild) this.rehash();
  }

  rehashUntil(spent: number): void {
    const { cpu, heap, trace } = this.machine;
    if (!this.rehashing || this.pauses > 0 || heap.sharedWithChild) return;
    trace?.step(this, 'rehash.cron', { rehashIndex: this.rehashIndex, left: this.tables[0]!.used });
    for (let steps = 1; this.rehashing; steps++) {
      this.rehash();
      if (steps % CRON_BATCH === 0 && cpu.spent >= spent) return;
    }
  }

  paused<T>(work: () => T): T {
    this.pauses++;
    try {
      return work();
    } finally {
      this.pauses--;
      this.shrinkIfSparse();
    }
  }

  *[Symbol.iterator](): Generator<Entry<V>> {
    for (const table of this.tables) {
      for (let bucket = 0, left = table.used; left > 0 && bucket < table.size; bucket++) {
        const entries = table.chains[bucket]?.entries();
        if (!entries) continue;
        left -= entries.length;
        yield* entries;
      }
    }
  }

  entries(): Entry<V>[] {
    const { trace, cpu } = this.machine;
    cpu.charge(this.size * COST.hop + this.bucketCount * COST.packedEntry);
    const entries = [...this];
    if (trace)
      tellWalk(entries, (entry, taken) =>
        trace.step(this, 'walk.entry', { key: entry.key, ...this.locate(entry), taken }),
      );
    return entries;
  }

  scan(cursor: number, visit: (entry: Entry<V>) => void): number {
    return this.size === 0 ? 0 : this.paused(() => scan(this, cursor % 2 ** 30, visit, this.machine.trace));
  }

  random(): Entry<V> {
    return pick(this, this.size >= this.bucketCount ? FAIR_SAMPLE : SLOTS);
  }

  anyEntry(): Entry<V> {
    return pick(this, SLOTS);
  }

  sample(count: number): Entry<V>[] {
    return sample(this, count);
  }

  *strided(stride: number): Generator<Entry<V>> {
    for (const table of this.tables)
      for (let bucket = 0; bucket < table.size; bucket += stride)
        for (const entry of table.entriesAt(bucket)) if (entry.hash % stride === 0) yield entry;
  }

  relocate(visit: Relocate): void {
    this.relocateShell(visit);
    for (const entry of this) {
      this.relocateEntry(entry, visit);
      this.owns.value?.(entry.value).relocate(visit);
    }
  }

  relocateShell(visit: Relocate): void {
    this.address = visit(this.address);
    for (const table of this.tables) table.relocate(visit);
  }

  relocateEntry(entry: Entry<V>, visit: Relocate): void {
    if (this.owns.keys) entry.keyAddress = visit(entry.keyAddress);
  }

  frame(text: DictText<V>, lens: Lens): DictFrame {
    return frameBuckets(this, text, lens);
  }

  private get fill(): typeof FILL {
    return this.machine.heap.sharedWithChild ? FORCED_FILL : FILL;
  }

  private get full(): boolean {
    return (this.size + 1) * 100 > this.bucketCount * SLOTS * this.fill.most;
  }

  private get sparse(): boolean {
    return this.bucketCount > 1 && this.size * 100 <= this.bucketCount * SLOTS * this.fill.least;
  }

  private slotOf(entry: Entry<V>): { table: number; bucket: number; slot: number } {
    for (let table = 0; ; table++) {
      const { chains, mask } = this.tables[table]!;
      const bucket = entry.hash & mask;
      const slot = chains[bucket]?.slots.indexOf(entry) ?? -1;
      if (slot >= 0) return { table, bucket, slot };
    }
  }

  private insert(key: Bytes, value: V): Entry<V> {
    const { heap, closeTrace: trace } = this.machine;
    this.growIfFull();
    if (this.rehashing && this.pauses === 0 && heap.sharedWithChild) this.rehash();
    const hash = this.machine.hash(key);
    const table = this.tables.length - 1;
    const newest = this.tables[table]!;
    const bucket = hash & newest.mask;
    const slot = this.freeSlot(table, bucket);
    const entry: Entry<V> = {
      hash,
      key: this.owns.keys ? detach(key) : key,
      value,
      address: 0,
      keyAddress: this.owns.keys ? heap.allocate(sdsSize(key.length)) : 0,
    };
    newest.put(bucket, slot, entry);
    this.size++;
    heap.touch(this.address);
    trace?.step(this, 'dict.link', {
      key,
      hash,
      table,
      bucket,
      chain: newest.entriesAt(bucket).length,
      used: this.size,
    });
    return entry;
  }

  /** `findBucketForInsert` */
  private freeSlot(table: number, bucket: number): number {
    const current = this.tables[table]!;
    const chain = (current.chains[bucket] ??= new Chain());
    const slot = chain.slots.indexOf(null, chain.tail);
    if (slot >= 0) return slot;
    current.addChild(bucket);
    this.machine.closeTrace?.step(this, 'bucket.chain', { key: chain.slots[chain.tail]!.key, table, bucket });
    return chain.tail + 1;
  }

  /** `fillBucketHole`: a bucket that has a child is kept full, from the end of its chain. */
  private fillHole(table: number, bucket: number, hole: number): void {
    const { trace } = this.machine;
    const current = this.tables[table]!;
    const { slots, tail } = current.chains[bucket]!;
    if (hole >= tail) return;
    const last = slots.slice(tail).filter((entry) => entry !== null);
    const [filler] = last;
    if (filler) {
      current.put(bucket, slots.indexOf(filler), null);
      current.put(bucket, hole, filler);
      trace?.step(this, 'bucket.fill', { key: filler.key, table, bucket });
    }
    if (last.length > 2) return;
    const left = current.dropChild(bucket);
    trace?.step(this, 'bucket.prune', { moved: left?.key ?? null, table, bucket });
    // An empty child had nothing to give, so the one before it does.
    if (!filler) this.fillHole(table, bucket, hole);
  }

  /** `hashtableExpandIfNeeded`. A table that fills up while it shrinks turns back to its larger array. */
  private growIfFull(): void {
    const [from, to] = this.tables;
    if (!from || !to) {
      if (this.full) this.resize(this.size + 1);
    } else if (to.size < from.size && this.pauses === 0) {
      if ((this.size + 1) * 100 <= to.size * SLOTS * FORCED_FILL.most) return;
      this.tables = [to, from];
      this.rehashIndex = 0;
      this.machine.trace?.step(this, 'bucket.reverse', { used: this.size, from: to.size, to: from.size });
    }
  }

  shrinkIfSparse(): void {
    if (!this.rehashing && this.pauses === 0 && this.mayShrink && this.sparse) this.resize(this.size);
  }

  /** `rehashStep`: one bucket and its children. Only a shrinking table passes empty ones first. */
  private rehash(): void {
    const { cpu, trace, closeTrace } = this.machine;
    const [from, to] = this.tables as [Buckets<V>, Buckets<V>];
    const isEmpty = (chain: Chain<V> | null | undefined): boolean =>
      !chain || (chain.tail === 0 && chain.slots.every((entry) => entry === null));
    let count = 0;
    while (to.size < from.size && count < EMPTY_VISITS && isEmpty(from.chains[this.rehashIndex])) {
      if (from.bare) return this.finishRehash();
      from.clear(this.rehashIndex++);
      count++;
    }
    const { rehashIndex } = this;
    const gaveUp = count === EMPTY_VISITS;
    cpu.charge(COST.hop + count * COST.packedEntry);
    if (count > 0) trace?.step(this, 'rehash.skip', { count, rehashIndex, gaveUp });
    if (gaveUp) return;

    closeTrace?.step(this, 'rehash.bucket', { rehashIndex, chain: from.entriesAt(rehashIndex).length });
    from.chains[rehashIndex]?.slots.forEach((entry, slot) => {
      if (!entry) return;
      const { key, hash } = entry;
      const target = hash & to.mask;
      to.put(target, this.freeSlot(1, target), entry);
      from.put(rehashIndex, slot, null);
      // Growing needs more bits of the hash, and so reads the key. Shrinking has enough in the bucket's number.
      cpu.charge(to.size > from.size ? 2 * COST.hop : COST.packedEntry);
      closeTrace?.step(this, 'rehash.move', {
        key,
        hash,
        from: rehashIndex,
        to: target,
        fromSize: from.size,
        toSize: to.size,
      });
    });
    from.clear(this.rehashIndex++);
    closeTrace?.step(this, 'rehash.advance', { rehashIndex: this.rehashIndex, left: from.used });
    if (from.bare) this.finishRehash();
  }

  private finishRehash(): void {
    const [from, to] = this.tables as [Buckets<V>, Buckets<V>];
    this.machine.heap.free(from.address);
    this.tables = [to];
    this.rehashIndex = -1;
    this.machine.trace?.step(this, 'rehash.done', { size: to.size, used: to.used });
  }
}

/**
 * Redis's hash table (`dict.c`): chained buckets, a power of two of them, picked by the low bits of a SipHash.
 *
 * Where a textbook table moves every entry at once when it resizes, this one allocates a second table and
 * moves one bucket on each later call. `rehashIndex` is the next bucket of table 0 to go. Meanwhile a search
 * looks in both tables and new entries go to table 1, so table 0 only ever shrinks.
 */
import { type Bytes, detach } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Address, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { fromRandomBucket, randomEntry, sampleNeighbours } from './dict-sample';
import { scan } from './dict-scan';
import type { Entry, KeyIndex, KeyTable, Keyspace, Ownership } from './key-table';
import { sdsSize } from './sds';
import { tellWalk } from './walk';

export const ENTRY_BYTES = 24;
/** A key and a next pointer. */
export const LEAN_ENTRY_BYTES = 16;
export const BUCKET_BYTES = 8;

const FIRST_SIZE = 4;
/** A table shrinks when less than this percentage of its buckets would be in use. */
const MIN_FILL = 10;
/** A sparse table could make one step walk a million empty buckets, so a step gives up after this many. */
const EMPTY_VISITS = 10;
/** While a child shares the pages, only a table this many times too small or too large is worth rewriting. */
const FORCED_RATIO = 5;
/** Past this load a table grows even if there is no memory for it. */
const MAX_LOAD = 1.618;
const CRON_BATCH = 100;

export interface DictEntry<V> extends Entry<V> {
  next: DictEntry<V> | null;
}

export class Table<V> {
  used = 0;
  address: Address;
  readonly mask: number;
  readonly buckets: (DictEntry<V> | null)[];

  constructor(
    heap: Heap,
    readonly size: number,
  ) {
    this.mask = size - 1;
    this.buckets = new Array<DictEntry<V> | null>(size).fill(null);
    this.address = heap.allocate(size * BUCKET_BYTES);
  }

  chainLength(bucket: number): number {
    let length = 0;
    for (let entry = this.buckets[bucket]; entry; entry = entry.next) length++;
    return length;
  }
}

export function tableSizeFor(count: number): number {
  return count <= FIRST_SIZE ? FIRST_SIZE : 2 ** (32 - Math.clz32(count - 1));
}

/** A table of the release's own kind. */
export function createTable<V>(machine: Machine, owns: Ownership<V>): KeyTable<V> {
  return machine.profile.parts.table?.(machine, owns) ?? new Dict(machine, owns);
}

export class Dict<V> implements Keyspace<V> {
  address: Address;
  /** None before the first insert, and two during a rehash. */
  tables: Table<V>[] = [];
  rehashIndex = -1;
  size = 0;
  index: KeyIndex | null = null;
  protected pauses = 0;

  constructor(
    readonly machine: Machine,
    protected readonly owns: Ownership<V>,
    readonly headerBytes = machine.profile.traits.sizes.dict,
  ) {
    this.address = machine.heap.allocate(headerBytes);
  }

  get rehashing(): boolean {
    return this.rehashIndex >= 0;
  }

  get entryBytes(): number {
    return ENTRY_BYTES + (this.index?.bytesPerEntry ?? 0);
  }

  get bucketCount(): number {
    return (this.tables[0]?.size ?? 0) + (this.tables[1]?.size ?? 0);
  }

  get shellBytes(): number {
    return this.machine.profile.traits.sizes.dict + this.bucketCount * BUCKET_BYTES;
  }

  get parts(): Dict<V>[] {
    return [this];
  }

  includes(source: object): boolean {
    return source === this;
  }

  partFor(): Dict<V> {
    return this;
  }

  /** `dictFind` */
  find(key: Bytes): DictEntry<V> | null {
    if (this.size > 0) this.stepFor(key);
    return this.search(key);
  }

  peek(key: Bytes, hash = this.machine.hash(key)): DictEntry<V> | null {
    for (const table of this.tables) {
      for (let entry = table.buckets[hash & table.mask]; entry; entry = entry.next) {
        if (entry.hash === hash && entry.key === key) return entry;
      }
    }
    return null;
  }

  /** `dictAdd`, for a key that the caller has found to be absent. */
  add(key: Bytes, value: V): DictEntry<V> {
    this.stepFor(key);
    this.growIfFull();
    return this.link(key, value);
  }

  /** `dictAddRaw`. Returns the entry that was already there, or null if it added one. */
  addIfAbsent(key: Bytes, value: V): DictEntry<V> | null {
    this.stepFor(key);
    this.growIfFull();
    const existing = this.search(key);
    if (!existing) this.link(key, value);
    return existing;
  }

  /** `dictDelete`. Frees the entry and its key, and hands the value to the caller. */
  delete(key: Bytes): DictEntry<V> | null {
    if (this.size === 0) return null;
    const entry = this.find(key);
    if (!entry) return null;
    const { heap, trace } = this.machine;
    const index = this.tableOf(entry);
    const table = this.tables[index]!;
    const bucket = entry.hash & table.mask;
    trace?.step(this, 'dict.unlink', { key, table: index, bucket });

    let previous = table.buckets[bucket]!;
    if (previous === entry) {
      this.setHead(table, bucket, entry.next);
    } else {
      while (previous.next !== entry) previous = previous.next!;
      previous.next = entry.next;
      heap.touch(previous.address);
    }
    table.used--;
    this.size--;
    this.index?.delete(key);
    if (entry.address !== 0) heap.free(entry.address);
    if (this.owns.keys) heap.free(entry.keyAddress);
    return entry;
  }

  setValue(entry: Entry<V>, value: V): void {
    entry.value = value;
    this.machine.heap.touch(
      entry.address || this.tables[this.tableOf(entry)]!.address + this.locate(entry).bucket * BUCKET_BYTES,
    );
  }

  /** Of the entry that has this address. */
  bytesAt(address: Address): number {
    return address === 0 ? 0 : this.owns.lean ? LEAN_ENTRY_BYTES : ENTRY_BYTES;
  }

  locate(entry: Entry<V>): { table: number; bucket: number } {
    const table = this.tableOf(entry);
    return { table, bucket: entry.hash & this.tables[table]!.mask };
  }

  protected tableOf(entry: Entry<V>): number {
    const first = this.tables[0]!;
    for (let other = first.buckets[entry.hash & first.mask]; other; other = other.next) {
      if (other === entry) return 0;
    }
    return 1;
  }

  /** `dictExpand`: makes room for `count` entries, by a first table or by starting a rehash. */
  resize(count: number): void {
    const { heap, trace } = this.machine;
    const size = tableSizeFor(count);
    const old = this.tables[0];
    if (this.rehashing || this.size > count || size === old?.size) return;
    this.tables.push(new Table(heap, size));
    heap.touch(this.address);
    if (!old) return trace?.step(this, 'dict.firstTable', { size });
    this.rehashIndex = 0;
    trace?.step(this, size > old.size ? 'dict.grow' : 'dict.shrink', {
      used: this.size,
      from: old.size,
      to: size,
    });
  }

  /** `htNeedsResize` */
  get misfit(): boolean {
    const buckets = this.bucketCount;
    return !this.rehashing && buckets > FIRST_SIZE && this.size * 100 < buckets * MIN_FILL;
  }

  refit(): void {
    if (this.misfit && !this.machine.heap.sharedWithChild) this.resize(this.size);
  }

  /** What every add, find and delete does first. */
  rehashStep(): void {
    if (this.rehashing && this.pauses === 0) this.rehash(1);
  }

  rehashUntil(spent: number): void {
    const { cpu, trace } = this.machine;
    trace?.step(this, 'rehash.cron', { rehashIndex: this.rehashIndex, left: this.tables[0]!.used });
    while (this.rehash(CRON_BATCH) && cpu.spent < spent);
  }

  /** `dictRehash`: moves up to `buckets` chains. Returns whether any are left. */
  rehash(buckets: number): boolean {
    const [from, to] = this.tables;
    if (!from || !to) return false;
    const { heap, trace, cpu } = this.machine;
    if (heap.sharedWithChild && !this.worthCopying(from.size, to.size)) return false;
    let emptyVisits = buckets * EMPTY_VISITS;
    for (let moved = 0; moved < buckets && from.used > 0; moved++) {
      const start = this.rehashIndex;
      while (emptyVisits > 0 && !from.buckets[this.rehashIndex]) {
        this.rehashIndex++;
        emptyVisits--;
      }
      const { rehashIndex } = this;
      const count = rehashIndex - start;
      cpu.charge(count * COST.packedEntry);
      if (count > 0) trace?.step(this, 'rehash.skip', { count, rehashIndex, gaveUp: emptyVisits === 0 });
      if (emptyVisits === 0) return true;
      this.machine.closeTrace?.step(this, 'rehash.bucket', {
        rehashIndex,
        chain: from.chainLength(rehashIndex),
      });
      this.moveBucket(from, to, rehashIndex);
      this.rehashIndex++;
      this.machine.closeTrace?.step(this, 'rehash.advance', {
        rehashIndex: this.rehashIndex,
        left: from.used,
      });
    }
    if (from.used > 0) return true;
    this.finishRehash(from, to);
    return false;
  }

  paused<T>(work: () => T): T {
    this.pauses++;
    try {
      return work();
    } finally {
      this.pauses--;
    }
  }

  /** Table 0 and then table 1, bucket by bucket. The caller may not add or rehash meanwhile. */
  *[Symbol.iterator](): Generator<DictEntry<V>> {
    for (const table of this.tables) {
      let left = table.used;
      for (let bucket = table === this.tables[0] ? Math.max(0, this.rehashIndex) : 0; left > 0; bucket++) {
        for (let entry = table.buckets[bucket]; entry; entry = entry.next, left--) yield entry;
      }
    }
  }

  /** Every entry, as a walk that costs time. */
  entries(): DictEntry<V>[] {
    const { trace, cpu } = this.machine;
    cpu.charge(this.size * COST.hop + this.bucketCount * COST.packedEntry);
    const entries = [...this];
    if (trace)
      tellWalk(entries, (entry, taken) =>
        trace.step(this, 'walk.entry', { key: entry.key, ...this.locate(entry), taken }),
      );
    return entries;
  }

  /** Only a cursor's low bits can select a bucket. */
  scan(cursor: number, visit: (entry: Entry<V>) => void): number {
    return scan(this, cursor % 2 ** 30, visit);
  }

  /** The cursor walks the buckets in order, and takes whole chains. */
  sweep(cursor: number, visit: (entry: Entry<V>) => void): { next: number; buckets: number } {
    for (const { buckets, mask } of this.tables)
      for (let entry = buckets[cursor & mask]; entry; entry = entry.next) visit(entry);
    return { next: cursor + 1, buckets: this.tables.length };
  }

  placeOf(cursor: number): { bucket: number; size: number } {
    const { size } = this.tables[0]!;
    return { bucket: cursor % size, size };
  }

  random(): Entry<V> {
    return randomEntry(this);
  }

  anyEntry(): Entry<V> {
    return fromRandomBucket(this);
  }

  sample(count: number): Entry<V>[] {
    return sampleNeighbours(this, count);
  }

  *strided(stride: number): Generator<Entry<V>> {
    for (const { buckets, size } of this.tables) {
      for (let bucket = 0; bucket < size; bucket += stride) {
        // In a table smaller than the stride, bucket 0 has more than its share.
        for (let entry = buckets[bucket]; entry; entry = entry.next)
          if (entry.hash % stride === 0) yield entry;
      }
    }
  }

  exchange(other: Dict<V>): void {
    [this.tables, other.tables] = [other.tables, this.tables];
    [this.rehashIndex, other.rehashIndex] = [other.rehashIndex, this.rehashIndex];
    [this.size, other.size] = [other.size, this.size];
    for (const dict of [this, other]) {
      dict.index?.clear();
      if (dict.index) for (const { key } of dict) dict.index.add(key);
    }
  }

  /** `dictEmpty` */
  clear(): void {
    this.machine.heap.release({ relocate: (visit) => this.relocateContents(visit) });
    this.forgetTables();
  }

  handOver(): Dict<V> {
    const { tables, rehashIndex, size } = this;
    this.forgetTables();
    return Object.assign(new Dict(this.machine, this.owns), { tables, rehashIndex, size });
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.relocateContents(visit);
  }

  relocateShell(visit: Relocate): void {
    this.address = visit(this.address);
    for (const table of this.tables) table.address = visit(table.address);
  }

  relocateEntry(entry: Entry<V>, visit: Relocate): void {
    if (entry.address !== 0) entry.address = visit(entry.address);
    if (this.owns.keys) entry.keyAddress = visit(entry.keyAddress);
  }

  /** The share of a rehash that goes with a search for this key. */
  protected stepFor(_key: Bytes): void {
    this.rehashStep();
  }

  protected firstTableFor(_hash: number): number {
    return 0;
  }

  /** Whether a rehash goes on while a child shares the pages. */
  protected worthCopying(from: number, to: number): boolean {
    return Math.max(from / to, to / from) >= FORCED_RATIO;
  }

  protected finishRehash(from: Table<V>, to: Table<V>): void {
    this.machine.heap.free(from.address);
    this.tables = [to];
    this.rehashIndex = -1;
    this.machine.trace?.step(this, 'rehash.done', { size: to.size, used: to.used });
  }

  private relocateContents(visit: Relocate): void {
    for (const table of this.tables) table.address = visit(table.address);
    for (const entry of this) {
      this.relocateEntry(entry, visit);
      this.owns.value?.(entry.value).relocate(visit);
    }
  }

  private forgetTables(): void {
    this.tables = [];
    this.rehashIndex = -1;
    this.size = 0;
    this.index?.clear();
  }

  protected search(key: Bytes): DictEntry<V> | null {
    const { closeTrace: trace, cpu } = this.machine;
    const hash = this.machine.hash(key);
    for (let table = this.firstTableFor(hash); table < this.tables.length && this.size > 0; table++) {
      const current = this.tables[table]!;
      const bucket = hash & current.mask;
      trace?.step(this, 'dict.hash', {
        key,
        hash,
        table,
        size: current.size,
        bucket,
        chain: current.chainLength(bucket),
      });
      cpu.charge(COST.hop);
      for (let entry = current.buckets[bucket]; entry; entry = entry.next) {
        cpu.charge(COST.hop);
        if (entry.hash === hash && entry.key === key) {
          trace?.step(this, 'dict.found', { key, table, bucket });
          return entry;
        }
        trace?.step(this, 'dict.pass', { key, other: entry.key, table, bucket });
      }
    }
    trace?.step(this, 'dict.absent', { key });
    return null;
  }

  /** Checked before an insert: a table of 4 starts to grow on its fifth. */
  protected growIfFull(): void {
    const size = this.tables[0]?.size ?? 0;
    if (this.size < size || this.rehashing) return;
    if (size === 0 || this.mayOutgrow(size)) this.resize(this.size + 1);
  }

  protected mayOutgrow(size: number): boolean {
    const { heap, trace } = this.machine;
    if (heap.sharedWithChild) return Math.floor(this.size / size) > FORCED_RATIO;
    const bytes = tableSizeFor(this.size + 1) * BUCKET_BYTES;
    if (this.size / size > MAX_LOAD || (this.owns.hasRoomFor?.(bytes) ?? true)) return true;
    trace?.step(this, 'evict.postpone', { used: this.size, size, bytes });
    return false;
  }

  /** At the head of the chain, which needs no walk, and in the newest table. */
  protected link(key: Bytes, value: V): DictEntry<V> {
    const { heap, closeTrace: trace } = this.machine;
    const hash = this.machine.hash(key);
    const index = this.tables.length - 1;
    const table = this.tables[index]!;
    const bucket = hash & table.mask;
    const entry: DictEntry<V> = {
      hash,
      next: table.buckets[bucket] ?? null,
      key: this.owns.keys ? detach(key) : key,
      value,
      address: this.owns.lean ? this.leanAddress(0, table.buckets[bucket]) : heap.allocate(this.entryBytes),
      keyAddress: this.owns.keys ? heap.allocate(sdsSize(key.length)) : 0,
    };
    this.setHead(table, bucket, entry);
    table.used++;
    this.size++;
    this.index?.add(entry.key);
    trace?.step(this, 'dict.link', {
      key,
      hash,
      table: index,
      bucket,
      chain: table.chainLength(bucket),
      used: this.size,
    });
    return entry;
  }

  protected moveBucket(from: Table<V>, to: Table<V>, bucket: number): void {
    const { heap, closeTrace: trace, cpu } = this.machine;
    for (let entry = from.buckets[bucket]; entry; entry = from.buckets[bucket]) {
      const { key, hash } = entry;
      const target = hash & to.mask;
      this.setHead(from, bucket, entry.next);
      entry.next = to.buckets[target] ?? null;
      this.setHead(to, target, entry);
      from.used--;
      to.used++;
      if (this.owns.lean) entry.address = this.leanAddress(entry.address, entry.next);
      if (entry.address !== 0) heap.touch(entry.address);
      cpu.charge(3 * COST.hop);
      trace?.step(this, 'rehash.move', {
        key,
        hash,
        from: bucket,
        to: target,
        fromSize: from.size,
        toSize: to.size,
      });
    }
  }

  /** For an entry that goes before `next`: it gets an allocation, keeps the one at `address`, or gives that up. */
  private leanAddress(address: Address, next: DictEntry<V> | null | undefined): Address {
    const { heap } = this.machine;
    if (next) return address || heap.allocate(LEAN_ENTRY_BYTES);
    if (address !== 0) heap.free(address);
    return 0;
  }

  private setHead(table: Table<V>, bucket: number, entry: DictEntry<V> | null): void {
    table.buckets[bucket] = entry;
    this.machine.heap.touch(table.address + bucket * BUCKET_BYTES);
    this.machine.heap.touch(this.address);
  }
}

/**
 * A database's keys, or its deadlines, in Redis 8 and Valkey: one table, or in a cluster one for each slot that has
 * keys. So a slot's keys need no list of their own, and a rehash is never larger than one slot.
 */
import { SLOTS, keySlot } from '../../cluster/key-slot';
import type { Bytes } from '../../data/bytes';
import { type DictText, tableFrame } from '../../inspect/dict-frame';
import type { TableFrameOf } from '../../inspect/frames';
import type { Lens } from '../../inspect/lens';
import type { Relocate } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import { createTable } from '../../structures/dict';
import type { Entry, KeyIndex, KeyTable, Keyspace, Ownership } from '../../structures/key-table';
import { Fenwick } from './fenwick';

const RESIZES_PER_TICK = 16;

/** One slot's table, and what the totals have counted of it. */
interface Part<V> {
  readonly slot: number;
  readonly table: KeyTable<V>;
  size: number;
  buckets: number;
}

class Contents<V> {
  readonly bySlot = new Map<number, Part<V>>();
  readonly rehashing = new Set<Part<V>>();
  readonly misfits = new Set<Part<V>>();
  /** Keys by slot. Made with the first table. */
  counts: Fenwick | null = null;
  size = 0;
  buckets = 0;
  /** The one that was used last, which is the one to draw. */
  recent: Part<V> | undefined;
}

export class Kvstore<V> implements Keyspace<V> {
  index: KeyIndex | null = null;
  private held = new Contents<V>();
  private pauses = 0;
  private readonly slots: number;

  constructor(
    readonly machine: Machine,
    private readonly owns: Ownership<V>,
    private readonly sharded: boolean,
  ) {
    this.slots = sharded ? SLOTS : 1;
  }

  get size(): number {
    return this.held.size;
  }

  get rehashing(): boolean {
    return this.held.rehashing.size > 0;
  }

  get bucketCount(): number {
    return this.held.buckets;
  }

  get entryBytes(): number {
    return this.shownPart?.table.entryBytes ?? 0;
  }

  get shellBytes(): number {
    let total = 0;
    for (const { table } of this.held.bySlot.values()) total += table.shellBytes;
    return total;
  }

  get parts(): KeyTable<V>[] {
    return Array.from(this.held.bySlot.values(), ({ table }) => table);
  }

  get shown(): Keyspace<V>['shown'] {
    if (!this.sharded) return undefined;
    const { bySlot, size } = this.held;
    const part = this.shownPart;
    // In a step, the totals have yet to hear of that table's change.
    const total = size + (part ? part.table.size - part.size : 0);
    return { slot: part?.slot ?? null, tables: bySlot.size, total };
  }

  /** Only the table in use reports steps. */
  includes(source: object): boolean {
    return source === this.held.recent?.table;
  }

  partFor(slot: number): KeyTable<V> | undefined {
    return this.held.bySlot.get(slot)?.table;
  }

  find(key: Bytes): Entry<V> | null {
    const part = this.partOf(key);
    return part ? this.use(part, (table) => table.find(key)) : null;
  }

  peek(key: Bytes, hash?: number): Entry<V> | null {
    return this.partOf(key)?.table.peek(key, hash) ?? null;
  }

  add(key: Bytes, value: V): Entry<V> {
    const entry = this.use(this.open(this.slotOf(key)), (table) => table.add(key, value));
    this.index?.add(entry.key);
    return entry;
  }

  addIfAbsent(key: Bytes, value: V): Entry<V> | null {
    const existing = this.use(this.open(this.slotOf(key)), (table) => table.addIfAbsent(key, value));
    if (!existing) this.index?.add(key);
    return existing;
  }

  /** A table shrinks there and then, and a slot's goes with its last key. */
  delete(key: Bytes): Entry<V> | null {
    const part = this.partOf(key);
    const entry = part && this.use(part, (table) => table.delete(key));
    if (!entry) return null;
    this.index?.delete(key);
    if (this.sharded && part.size === 0) this.close(part);
    else this.use(part, (table) => table.refit());
    return entry;
  }

  setValue(entry: Entry<V>, value: V): void {
    this.partOf(entry.key)!.table.setValue(entry, value);
  }

  locate(entry: Entry<V>): { table: number; bucket: number } {
    return this.partOf(entry.key)!.table.locate(entry);
  }

  /** A count says nothing of how many keys each slot will get. */
  resize(count: number): void {
    if (count > 0 && !this.sharded) this.use(this.open(0), (table) => table.resize(count));
  }

  get misfit(): boolean {
    for (const { table } of this.held.misfits) if (table.misfit) return true;
    return false;
  }

  refit(): void {
    let left = RESIZES_PER_TICK;
    for (const part of this.held.misfits) if (left-- > 0) this.use(part, (table) => table.refit());
  }

  rehashStep(): void {
    const { recent } = this.held;
    if (recent) this.use(recent, (table) => table.rehashStep());
  }

  rehashUntil(spent: number): void {
    for (const part of this.held.rehashing)
      if (this.machine.cpu.spent < spent) this.use(part, (table) => table.rehashUntil(spent));
  }

  paused<T>(work: () => T): T {
    this.pauses++;
    try {
      return work();
    } finally {
      this.pauses--;
    }
  }

  *[Symbol.iterator](): Generator<Entry<V>> {
    for (const { table } of this.inOrder()) yield* table;
  }

  /** The walk of the first table stands for the rest. */
  entries(): Entry<V>[] {
    return [...this.inOrder()].flatMap((part, at) =>
      at === 0
        ? this.use(part, (table) => table.entries())
        : this.machine.untraced(() => part.table.entries()),
    );
  }

  /** A cursor's low bits are the slot, and the rest are the cursor of that slot's table. */
  scan(cursor: number, visit: (entry: Entry<V>) => void): number {
    const slot = cursor % this.slots;
    const part = this.held.bySlot.get(slot);
    const next = part ? this.use(part, (table) => table.scan(Math.floor(cursor / this.slots), visit)) : 0;
    return next === 0 ? (this.after(slot)?.slot ?? 0) : next * this.slots + slot;
  }

  /** The cycle scans. It runs ten times a second, and must not take the picture away from the slot in use. */
  sweep(cursor: number, visit: (entry: Entry<V>) => void): { next: number; buckets: number } {
    const { recent } = this.held;
    const next = this.machine.untraced(() => this.scan(cursor, visit));
    this.held.recent = recent;
    return { next, buckets: 1 };
  }

  placeOf(cursor: number): { bucket: number; size: number } {
    const size = this.bucketCount;
    return { bucket: Math.floor(cursor / this.slots) % size, size };
  }

  random(): Entry<V> {
    return this.use(this.randomPart(), (table) => table.random());
  }

  anyEntry(): Entry<V> {
    return this.use(this.randomPart(), (table) => table.anyEntry());
  }

  /** A slot may have too few, and then more are asked. */
  sample(count: number): Entry<V>[] {
    const found = new Set<Entry<V>>();
    for (let tries = this.held.bySlot.size; tries > 0 && found.size < Math.min(count, this.size); tries--)
      for (const entry of this.use(this.randomPart(), (table) => table.sample(count))) found.add(entry);
    return [...found];
  }

  *strided(stride: number): Generator<Entry<V>> {
    for (const { table } of this.held.bySlot.values()) yield* table.strided(stride);
  }

  exchange(other: Kvstore<V>): void {
    [this.held, other.held] = [other.held, this.held];
    for (const store of [this, other]) {
      store.index?.clear();
      if (store.index) for (const { key } of store) store.index.add(key);
    }
  }

  clear(): void {
    this.machine.heap.release(this.handOver());
  }

  handOver(): Kvstore<V> {
    const heir = new Kvstore(this.machine, this.owns, this.sharded);
    this.exchange(heir);
    return heir;
  }

  relocate(visit: Relocate): void {
    for (const { table } of this.held.bySlot.values()) table.relocate(visit);
  }

  relocateShell(visit: Relocate): void {
    for (const { table } of this.held.bySlot.values()) table.relocateShell(visit);
  }

  relocateEntry(entry: Entry<V>, visit: Relocate): void {
    this.partOf(entry.key)!.table.relocateEntry(entry, visit);
  }

  frame(text: DictText<V>, lens: Lens): TableFrameOf {
    const table = this.shownPart?.table;
    if (table) return tableFrame(table, text, lens);
    const [block, page] = [
      { address: 0, size: 0, allocated: 0 },
      { offset: 0, size: 0, total: 0 },
    ];
    return { part: 'dict', direct: true, block, used: 0, tables: [], rehashIndex: null, page };
  }

  private get shownPart(): Part<V> | undefined {
    return this.held.recent ?? this.after(-1);
  }

  private slotOf(key: Bytes): number {
    return this.sharded ? keySlot(key) : 0;
  }

  private partOf(key: Bytes): Part<V> | undefined {
    return this.held.bySlot.get(this.slotOf(key));
  }

  /** The next that has keys. */
  private after(slot: number): Part<V> | undefined {
    const { bySlot, counts, size } = this.held;
    const before = counts?.sumThrough(slot) ?? 0;
    return before < size ? bySlot.get(counts!.find(before)) : undefined;
  }

  private *inOrder(): Generator<Part<V>> {
    for (let part = this.after(-1); part; part = this.after(part.slot)) yield part;
  }

  /** As likely as its share of the keys. */
  private randomPart(): Part<V> {
    const { bySlot, counts, size } = this.held;
    return bySlot.get(this.sharded ? counts!.find(this.machine.random.sampling.below(size)) : 0)!;
  }

  private open(slot: number): Part<V> {
    const { held } = this;
    let part = held.bySlot.get(slot);
    if (!part) {
      held.counts ??= new Fenwick(this.slots);
      part = { slot, table: createTable(this.machine, this.owns), size: 0, buckets: 0 };
      held.bySlot.set(slot, part);
    }
    return part;
  }

  private close(part: Part<V>): void {
    const { held } = this;
    held.bySlot.delete(part.slot);
    held.rehashing.delete(part);
    held.misfits.delete(part);
    held.buckets -= part.buckets;
    held.recent = undefined;
    this.machine.heap.release(part.table);
  }

  /** Works on one table, and brings the totals up to date. */
  private use<T>(part: Part<V>, work: (table: KeyTable<V>) => T): T {
    const { held } = this;
    const { table } = part;
    held.recent = part;
    const result = this.pauses > 0 ? table.paused(() => work(table)) : work(table);
    held.counts!.add(part.slot, table.size - part.size);
    held.size += table.size - part.size;
    held.buckets += table.bucketCount - part.buckets;
    part.size = table.size;
    part.buckets = table.bucketCount;
    held.rehashing[table.rehashing ? 'add' : 'delete'](part);
    held.misfits[table.misfit ? 'add' : 'delete'](part);
    return result;
  }
}

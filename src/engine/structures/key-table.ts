/** What the engine asks of a hash table, whichever kind a release has. */
import type { Bytes } from '../data/bytes';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';

export interface Entry<V> {
  readonly key: Bytes;
  value: V;
  /** `machine.hash(key)`. Redis computes it again when the entry moves. The result is the same. */
  readonly hash: number;
  /** 0 if the table points straight at the item. */
  address: Address;
  /** Of the key's SDS, or 0 if that belongs to another structure. */
  keyAddress: Address;
}

/** What a table is for, and what it allocates and frees along with its entries. */
export interface Ownership<V> {
  use?: 'keys' | 'expires' | 'set' | 'hash' | 'zset';
  keys: boolean;
  /** It has no values, so the last entry of a chain needs nothing but its key. */
  lean?: boolean;
  value?: (value: V) => Allocated;
  /** Whether there is memory for a new table of this many bytes. */
  hasRoomFor?: (bytes: number) => boolean;
}

/** Iterating costs nothing and changes nothing. The caller may not add or rehash meanwhile. */
export interface KeyTable<V> extends Allocated, Iterable<Entry<V>> {
  readonly machine: Machine;
  readonly size: number;
  readonly rehashing: boolean;
  /** Of both tables during a rehash. */
  readonly bucketCount: number;
  /** What `MEMORY USAGE` counts for each entry, and for all the rest of the table. */
  readonly entryBytes: number;
  readonly shellBytes: number;

  find(key: Bytes): Entry<V> | null;
  /** Looks without moving a bucket, costing time or reporting a step. */
  peek(key: Bytes, hash?: number): Entry<V> | null;
  /** Of a key that the caller has found to be absent. */
  add(key: Bytes, value: V): Entry<V>;
  /** Returns the entry that was already there, or null if it added one. */
  addIfAbsent(key: Bytes, value: V): Entry<V> | null;
  /** Frees the entry and its key, and hands the value to the caller. */
  delete(key: Bytes): Entry<V> | null;
  setValue(entry: Entry<V>, value: V): void;
  /** `table` is 1 for the new table of a rehash. */
  locate(entry: Entry<V>): { table: number; bucket: number };

  /** Makes room for `count` entries. */
  resize(count: number): void;
  /** Whether it is of a size that the cron would change. */
  readonly misfit: boolean;
  /** Changes that size, unless a child or a rehash is in the way. A value calls it after deleting. */
  refit(): void;
  /** The share of a rehash that one lookup does. */
  rehashStep(): void;
  /** The cron's share: in batches, until `cpu.spent` has got this far. */
  rehashUntil(spent: number): void;
  /** Runs `work` with the tables standing still, as a safe iterator does. */
  paused<T>(work: () => T): T;

  /** Every entry, as a walk that costs time. */
  entries(): Entry<V>[];
  /** One call of `SCAN`'s iteration. Returns the next cursor, which is 0 at the end. */
  scan(cursor: number, visit: (entry: Entry<V>) => void): number;
  /** These three are for a table that is not empty. The first is the fairer, and the second the quicker. */
  random(): Entry<V>;
  anyEntry(): Entry<V>;
  sample(count: number): Entry<V>[];
  /** For an onlooker: those whose hash is a multiple of `stride`, a power of two, without a look at every bucket. */
  strided(stride: number): Iterable<Entry<V>>;

  /** All but the entries, for those who take these a few at a time. */
  relocateShell(visit: Relocate): void;
  /** An entry and its key, without its value. */
  relocateEntry(entry: Entry<V>, visit: Relocate): void;
}

/** A second way to a database's keys, which is told of each that comes or goes: a cluster node's lists by slot. */
export interface KeyIndex {
  readonly bytesPerEntry: number;
  add(key: Bytes): void;
  delete(key: Bytes): void;
  clear(): void;
}

/** A database's keys or its deadlines: one table, or one for each slot. */
export interface Keyspace<V> extends KeyTable<V> {
  index: KeyIndex | null;
  /** The tables that it is made of. */
  readonly parts: readonly KeyTable<V>[];
  /** If it has a table for each slot: the one that its frame shows, and how many tables and entries it has in all. */
  readonly shown?: { slot: number | null; tables: number; total: number };
  /** Whether a step's source is one of them. */
  includes(source: object): boolean;
  /** The one that holds this slot's keys. */
  partFor(slot: number): KeyTable<V> | undefined;
  /** One move of the active expire cycle's cursor, and the number of buckets that it looked at. */
  sweep(cursor: number, visit: (entry: Entry<V>) => void): { next: number; buckets: number };
  /** Where that cursor stands. */
  placeOf(cursor: number): { bucket: number; size: number };
  /** Swaps contents with another of the same kind. */
  exchange(other: this): void;
  clear(): void;
  /** Empties itself by handing its tables, untouched, to a new one. */
  handOver(): KeyTable<V>;
}

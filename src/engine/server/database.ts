/**
 * One of a server's numbered databases (`db.c`): a table from key to value, and a second from key to deadline.
 *
 * Redis often looks a key up again, sometimes only to assert that it is there. Each of those finds moves a
 * bucket of a rehash, so they are kept here, as `findAgain`, without the steps of the search.
 */
import type { Bytes } from '../data/bytes';
import type { Int64 } from '../data/integer';
import type { Housing } from '../inspect/frames';
import type { Machine } from '../machine/machine';
import type { Eviction } from '../memory/eviction';
import { type LazyFree, worthHandingOver } from '../memory/lazy-free';
import type { Cause, Reclaimed } from '../memory/reclaimed';
import { ReplyError } from '../protocol/error';
import type { Replication } from '../replication/replication';
import { Dict } from '../structures/dict';
import type { Entry, Keyspace, Ownership } from '../structures/key-table';
import type { TimedHashes } from '../values/field-expiry';
import { SharedInteger } from '../values/string';
import type { AnyValue, ValueOf } from '../values/types';
import type { ClientPause } from './client-pause';
import type { Config } from './config/config';
import type { EventClass, KeyEvents } from './key-events';
import { keyUsage } from './memory';
import type { LatencyMonitor } from './latency';
import type { Recency } from './recency';
import type { Stats } from './stats';

export interface DatabaseHost {
  readonly machine: Machine;
  readonly config: Config;
  readonly mode: string;
  readonly eviction: Eviction;
  readonly lazyFree: LazyFree;
  readonly reclaimed: Reclaimed;
  readonly childActive: boolean;
  readonly noTouch: boolean;
  readonly loading: boolean;
  readonly recency: Recency;
  readonly stats: Stats;
  readonly latency: LatencyMonitor;
  readonly events: KeyEvents;
  readonly pause: ClientPause;
  readonly replication: Replication;
  readonly dispatcher: { readonly fromMaster: boolean };
  /** Unix milliseconds. It stands still during a command, so that a key cannot expire halfway through one. */
  readonly now: number;
}

export const WRONG_TYPE = new ReplyError('WRONGTYPE Operation against a key holding the wrong kind of value');

/** The value if it is of this type, and null if there is none. */
export function ofType<T extends keyof ValueOf>(value: AnyValue | null, type: T): ValueOf[T] | null {
  if (value && value.type !== type) throw WRONG_TYPE;
  return value as ValueOf[T] | null;
}

export function createDatabase(host: DatabaseHost, id: number): Database {
  return new (host.machine.profile.parts.Database ?? Database)(host, id);
}

export function createKeyspace<V>(host: DatabaseHost, owns: Ownership<V>): Keyspace<V> {
  return host.machine.profile.parts.keyspace?.(host, owns) ?? new Dict(host.machine, owns);
}

export class Database {
  readonly keys: Keyspace<AnyValue>;
  /** Deadlines in Unix milliseconds. It borrows its keys' strings from `keys`. */
  readonly expires: Keyspace<Int64>;
  /** In a release whose hashes' fields can expire. */
  fields: TimedHashes | undefined;
  /** The bucket of `expires` that the active expire cycle looks at next, and its estimate in milliseconds. */
  expireCursor = 0;
  averageTtl = 0;
  /** For an onlooker: this key has come or gone. Null stands for all of them. */
  onPresence: ((key: Bytes | null) => void) | null = null;

  constructor(
    protected readonly host: DatabaseHost,
    public id: number,
  ) {
    const hasRoomFor = (bytes: number): boolean => host.eviction.hasRoomFor(bytes);
    const { parts, traits } = host.machine.profile;
    this.keys = createKeyspace<AnyValue>(host, {
      use: 'keys',
      keys: !traits.embedsKeys,
      value: (value) => value,
      hasRoomFor,
    });
    this.expires = createKeyspace(host, { use: 'expires', keys: false, hasRoomFor });
    this.fields = parts.fieldExpiry?.index(host);
  }

  /** Only where keys lie inside objects: what this one's holds, and the bytes that a new string would take. */
  housingOf?(entry: Entry<AnyValue>): Housing;
  stringBytes?(keyLength: number, length: number, hasDeadline: boolean): number;

  /** `lookupKeyRead`: counts a hit or a miss. Commands that only ask about a key do not `touch` it. */
  lookup(key: Bytes, touch = true): AnyValue | null {
    const value = this.counted(this.find(key, touch));
    if (!value) this.notify(key, 'm', 'keymiss');
    return value;
  }

  /** `objectCommandLookup`: a miss is counted, and not announced. */
  examine(key: Bytes): AnyValue | null {
    return this.counted(this.find(key, false));
  }

  /** `lookupKeyWrite` */
  lookupForWrite(key: Bytes): AnyValue | null {
    return this.find(key, true, true);
  }

  read<T extends keyof ValueOf>(key: Bytes, type: T): ValueOf[T] | null {
    return ofType(this.lookup(key), type);
  }

  edit<T extends keyof ValueOf>(key: Bytes, type: T): ValueOf[T] | null {
    return ofType(this.lookupForWrite(key), type);
  }

  /** A command reports each key that it has written, with the event's name and how many changes that counts for. */
  changed(key: Bytes, kind: EventClass, event: string, count = 1): void {
    this.host.events.dirty += count;
    this.host.events.modified(this.id, key, kind !== 'x' && kind !== 'e');
    this.host.events.onChange?.(this, key, event);
    this.notify(key, kind, event);
  }

  /** An event that is no change to the key's value, or a second event of one change. */
  notify(key: Bytes, kind: EventClass, event: string): void {
    this.host.events.notify(this.id, key, kind, event);
  }

  /** `dbAdd`, of a new value under a key that is absent. */
  add<V extends AnyValue>(key: Bytes, value: V): V {
    this.stamp(value);
    return this.adopt(key, value) as V;
  }

  /** Adds a value that keeps its history, as in `RENAME`. */
  adopt(key: Bytes, given: AnyValue, hasDeadline = false): AnyValue {
    const value = this.place(key, given, hasDeadline);
    this.fields?.enter(key, value);
    this.onPresence?.(key);
    this.notify(key, 'n', 'new');
    this.reportStored(key, value);
    return value;
  }

  /** Adds a key and tells nobody. Returns what it holds: a release may have to make a string anew to fit the key in. */
  place(key: Bytes, value: AnyValue, _hasDeadline: boolean): AnyValue {
    return this.keys.add(key, value).value;
  }

  /** `dbOverwrite`, of a key that is present. Its deadline and its LFU counter stay. */
  overwrite(key: Bytes, given: AnyValue, report = true, keepDeadline = true): AnyValue {
    const entry = this.findAgain(key);
    const old = entry.value;
    if (this.host.recency.countsFrequency) given.lru = old.lru;
    else this.stamp(given);
    this.fields?.leave(key, old);
    this.replace(entry, given, keepDeadline);
    const { value } = entry;
    this.free(key, old, this.freesLazily);
    if (report) this.reportStored(key, value);
    return value;
  }

  /** `setKey`: replaces whatever is there. */
  set(key: Bytes, value: AnyValue, present = this.lookupForWrite(key) !== null, keepDeadline = false): void {
    if (present) this.overwrite(key, value, true, keepDeadline);
    else this.add(key, value);
    if (!keepDeadline) this.persist(key);
  }

  /** `dbDelete`. If `lazy`, a large value is left to the background thread. */
  delete(key: Bytes, lazy = this.freesLazily): boolean {
    const { trace } = this.host.machine;
    const doomed = trace && this.keys.peek(key);
    if (doomed && !(lazy && worthHandingOver(doomed.value))) {
      const emptied = !['string', 'stream'].includes(doomed.value.type) && doomed.value.length === 0;
      trace.step(doomed.value, 'key.free', { key, bytes: keyUsage(this.keys, doomed), emptied });
    }
    const value = this.detach(key);
    if (value) this.free(key, value, lazy);
    return value !== null;
  }

  /** Deletes a key at a command's wish, and reports it. */
  remove(key: Bytes, lazy = this.freesLazily): boolean {
    const found = this.delete(key, lazy);
    if (found) this.changed(key, 'g', 'del');
    return found;
  }

  /** No key ever holds an empty collection. The change that emptied it is reported first. */
  deleteIfEmpty(key: Bytes, value: AnyValue): void {
    if (value.length > 0) return;
    this.delete(key);
    this.notify(key, 'g', 'del');
  }

  /** Removes a key without freeing its value. */
  detach(key: Bytes): AnyValue | null {
    this.onPresence?.(key);
    this.dropDeadline(key);
    const value = this.keys.delete(key)?.value ?? null;
    if (value) this.fields?.leave(key, value);
    return value;
  }

  /** `getExpire` */
  deadline(key: Bytes): Int64 | null {
    const entry = this.expires.size > 0 ? this.expires.find(key) : null;
    if (entry) this.keys.rehashStep();
    return entry?.value ?? null;
  }

  /** `setExpire`, of a key that is present. */
  setDeadline(key: Bytes, deadline: Int64): void {
    const owner = this.findAgain(key);
    this.recordDeadline(owner, deadline);
    if (this.host.replication.isReplica) this.host.replication.localDeadlines.note(this.id, key);
    this.host.machine.trace?.step(owner.value, 'key.deadline', {
      key,
      inMs: Number(deadline) - this.host.now,
    });
  }

  /** `removeExpire`, of a key that is present. */
  persist(key: Bytes): boolean {
    this.lookAgain();
    return this.dropDeadline(key);
  }

  isExpired(key: Bytes): boolean {
    return this.host.now > (this.deadline(key) ?? Infinity) && !this.host.loading;
  }

  /**
   * Lazy expiry: whoever looks up a key that is past its deadline deletes it. A replica only hides it, and not from
   * its master, whose clock alone decides. Only a client's own write to a writable replica deletes it there.
   */
  expireIfNeeded(key: Bytes, forWrite = false): boolean {
    if (!this.isExpired(key)) return false;
    const { config, dispatcher, pause, replication } = this.host;
    if (replication.isReplica) {
      if (dispatcher.fromMaster) return false;
      if (!forWrite || config.values['replica-read-only']) return true;
    }
    if (!pause.holds) this.reclaim(key, 'lazy');
    return true;
  }

  /** Every key that the server deletes unasked goes through here. */
  reclaim(key: Bytes, cause: Cause): void {
    const { config, latency, machine, now, reclaimed, stats } = this.host;
    const evicted = cause === 'evicted';
    const unlinked = config.values[evicted ? 'lazyfree-lazy-eviction' : 'lazyfree-lazy-expire'];
    const deadline = evicted ? null : Number(this.expires.peek(key)!.value);
    if (deadline !== null)
      machine.trace?.step(this.keys.peek(key)!.value, 'key.expire', { key, lateMs: now - deadline });
    const { start } = latency;
    // The cycle and eviction delete keys by the dozen, and the steps of each would bury their own.
    if (cause === 'lazy') this.delete(key, unlinked);
    else machine.untraced(() => this.delete(key, unlinked));
    latency.since(evicted ? 'eviction-del' : 'expire-del', start);

    stats.count[evicted ? 'evictedKeys' : 'expiredKeys']++;
    if (cause === 'lazy') stats.count.expiredLazily++;
    this.changed(key, evicted ? 'e' : 'x', evicted ? 'evicted' : 'expired', 0);
    reclaimed.add({ db: this.id, key, cause, unlinked, at: now, deadline });
  }

  /** `dbRandomKey` */
  randomKey(): Bytes | null {
    for (let tries = 1; this.keys.size > 0; tries++) {
      const { key } = this.keys.random();
      // A pause or a replica keeps expired keys in place, and there may be no others.
      if ((this.host.pause.holds || this.host.replication.isReplica) && tries === 100) return key;
      if (!this.expires.find(key) || !this.expireIfNeeded(key)) return key;
    }
    return null;
  }

  flush(lazy = false): void {
    this.onPresence?.(null);
    this.host.events.replaced(this);
    this.host.events.dirty += this.keys.size;
    this.expireCursor = this.averageTtl = 0;
    const { heap, profile } = this.host.machine;
    if (this.fields) heap.release(this.fields);
    this.fields = profile.parts.fieldExpiry?.index(this.host);
    if (lazy) return this.host.lazyFree.freeDatabase(this);
    this.keys.clear();
    this.expires.clear();
  }

  /** Swaps contents with one that a loader has set aside. */
  exchange(other: Database): void {
    this.keys.exchange(other.keys);
    this.expires.exchange(other.expires);
    [this.fields, other.fields] = [other.fields, this.fields];
  }

  /** Frees one that was set aside. */
  release(): void {
    for (const part of [this.fields, this.expires, this.keys]) if (part) this.host.machine.heap.release(part);
  }

  protected replace(entry: Entry<AnyValue>, value: AnyValue, _keepDeadline: boolean): void {
    this.keys.setValue(entry, value);
  }

  protected recordDeadline(owner: Entry<AnyValue>, deadline: Int64): void {
    const existing = this.expires.addIfAbsent(owner.key, deadline);
    if (existing) this.expires.setValue(existing, deadline);
  }

  protected dropDeadline(key: Bytes): boolean {
    return this.expires.delete(key) !== null;
  }

  protected lookAgain(): void {
    this.keys.rehashStep();
  }

  /** For a deletion that is a side effect of a command. */
  private get freesLazily(): boolean {
    return this.host.config.values['lazyfree-lazy-server-del'];
  }

  private free(key: Bytes, value: AnyValue, lazy: boolean): void {
    if (lazy) this.host.lazyFree.freeValue(this.id, key, value);
    else this.host.machine.heap.release(value);
  }

  private find(key: Bytes, touch: boolean, forWrite = false): AnyValue | null {
    const entry = this.keys.find(key);
    if (!entry || this.expireIfNeeded(key, forWrite)) return null;
    if (touch && !this.host.childActive && !this.host.noTouch) this.touch(entry);
    return entry.value;
  }

  private touch({ key, value }: Entry<AnyValue>): void {
    const { machine, recency } = this.host;
    const stored = value.lru & 255;
    const from = machine.trace && recency.countsFrequency ? recency.frequency(value) : null;
    recency.touch(value);
    machine.heap.touch(value.address);
    if (from === null) return;
    const to = recency.frequency(value);
    machine.trace?.step(value, 'lfu.access', {
      key,
      decay: stored - from,
      from,
      to,
      odds: recency.odds(from),
    });
  }

  private counted(value: AnyValue | null): AnyValue | null {
    if (value) this.host.stats.count.hits++;
    else this.host.stats.count.misses++;
    return value;
  }

  private findAgain(key: Bytes): Entry<AnyValue> {
    this.lookAgain();
    return this.keys.peek(key)!;
  }

  private stamp(value: AnyValue): void {
    if (!(value instanceof SharedInteger)) value.lru = this.host.recency.initial();
  }

  private reportStored(key: Bytes, value: AnyValue): void {
    this.host.machine.trace?.step(value, 'key.store', {
      key,
      type: value.type,
      encoding: value.encoding,
      length: value.length,
      shared: value instanceof SharedInteger,
    });
  }
}

/**
 * A consumer group (`t_stream.c`): a cursor into its stream, and a record of each entry that has been handed
 * out and not acknowledged. A record is in two radix trees at once, the group's and its consumer's.
 */
import { type Bytes, detach } from '../data/bytes';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { Rax } from './rax';
import { ascending } from './rax-order';
import { FixedSds } from './sds';
import type { Stream, StreamEntry } from './stream';
import { MAX_ID, type StreamId, idKey } from './stream-id';
import type { Traits } from '../releases/traits';

/** A `streamNACK`. Times are Unix milliseconds. */
export class Pending implements Allocated {
  address: Address;
  deliveries = 1n;
  /** Orders the deliveries of one millisecond. */
  turn = 0;

  constructor(
    { heap, profile }: Machine,
    readonly id: StreamId,
    public consumer: Consumer,
    public deliveredAt: number,
  ) {
    this.address = heap.allocate(profile.traits.sizes.pending);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
  }
}

export class Consumer implements Allocated {
  address: Address;
  seenAt: number;
  /** When it was last given something, or -1. */
  activeAt = -1;
  readonly pending: Rax<Pending>;
  private readonly string: FixedSds;

  constructor({ machine }: Stream, name: Bytes) {
    this.address = machine.heap.allocate(machine.profile.traits.sizes.consumer);
    this.string = new FixedSds(machine.heap, name);
    this.pending = new Rax(machine, { owns: false });
    this.seenAt = machine.date;
  }

  get name(): Bytes {
    return this.string.text;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.string.relocate(visit);
    this.pending.relocate(visit);
  }
}

/** A group's or a consumer's records, from an ID on. */
export function* pendingFrom(owner: Group | Consumer, id: StreamId): Generator<Pending, undefined> {
  if (id <= MAX_ID) yield* ascending(owner.pending, idKey(id));
}

export class Group implements Allocated {
  address: Address;
  readonly name: Bytes;
  readonly pending: Rax<Pending>;
  readonly consumers: Rax<Consumer>;
  private turns = 0;

  private constructor(
    private readonly stream: Stream,
    name: Bytes,
    public lastId: StreamId,
    /** How many entries the stream had ever held up to the cursor, or null if that is not known. */
    public entriesRead: bigint | null,
  ) {
    const { machine } = stream;
    this.name = detach(name);
    this.address = machine.heap.allocate(machine.profile.traits.sizes.group);
    this.pending = new Rax(machine, { owns: true });
    this.consumers = new Rax(machine, { owns: true });
  }

  /** `streamCreateCG`, under a name that is free. */
  static create(stream: Stream, name: Bytes, lastId: StreamId, entriesRead: bigint | null): Group {
    stream.groups ??= new Rax(stream.machine, { owns: true });
    const group = new Group(stream, name, lastId, entriesRead);
    stream.groups.insert(group.name, group);
    stream.machine.trace?.step(stream, 'stream.cursor', { id: lastId, group, created: true });
    return group;
  }

  /** How many entries lie beyond the cursor, if that can be told without counting them. */
  get lag(): bigint | null {
    const { entriesAdded, firstId, length, maxDeletedId } = this.stream;
    if (entriesAdded === 0n) return 0n;
    const allAhead = length === 0 || (this.lastId < firstId && maxDeletedId < firstId);
    if (this.lagRules === 'trims' && allAhead) return BigInt(length);
    const counted = this.entriesRead !== null && !this.deletionsFrom(this.lastId);
    const read = counted ? this.entriesRead : this.estimateRead(this.lastId);
    return read === null ? null : BigInt.asIntN(64, entriesAdded - read);
  }

  destroy(): void {
    const { awaited } = this.stream;
    if (awaited) for (const { id } of ascending(this.pending)) awaited.remove(idKey(id));
    this.stream.groups!.remove(this.name);
    this.stream.machine.heap.release(this);
  }

  moveTo(id: StreamId, entriesRead: bigint | null): void {
    this.lastId = id;
    this.entriesRead = entriesRead;
    this.stream.machine.heap.touch(this.address);
    this.stream.machine.trace?.step(this.stream, 'stream.cursor', { id, group: this, created: false });
  }

  addConsumer(name: Bytes): Consumer {
    const consumer = new Consumer(this.stream, name);
    this.consumers.insert(consumer.name, consumer);
    return consumer;
  }

  /** What was pending for it is forgotten, and will not be delivered again. */
  removeConsumer(consumer: Consumer): void {
    for (const pending of Array.from(ascending(consumer.pending))) this.forget(pending, 'consumer');
    this.consumers.remove(consumer.name);
    this.stream.machine.heap.release(consumer);
  }

  /** Hands a consumer the entries beyond the cursor. Without `track` they count as acknowledged at once. */
  deliver(consumer: Consumer, count: number, track: boolean): StreamEntry[] {
    const { stream } = this;
    const { machine } = stream;
    const entries = machine.untraced(() => stream.range(this.lastId + 1n, MAX_ID, count));
    for (const { id } of entries) {
      const { entriesRead } = this;
      const unbroken = this.lagRules
        ? this.lastId >= stream.firstId && !this.deletionsFrom(this.lastId)
        : !this.deletionsFrom(id);
      const counted = entriesRead !== null && unbroken;
      this.entriesRead = counted ? entriesRead + 1n : this.estimateRead(id);
      this.lastId = id;
      // It can be pending already if the cursor has been moved back.
      if (track) this.assign(id, consumer, machine.date).deliveries = 1n;
      machine.trace?.step(stream, 'stream.deliver', { id, group: this, consumer, tracked: track });
    }
    machine.heap.touch(this.address);
    return entries;
  }

  /** Hands a consumer one of its own pending entries again, if the stream still has it. */
  redeliver(pending: Pending): StreamEntry | undefined {
    const { stream } = this;
    const { id, consumer } = pending;
    const entry = stream.get(id);
    if (!entry) return undefined;
    this.assign(id, consumer, stream.machine.date).deliveries++;
    stream.machine.trace?.step(stream, 'stream.redeliver', { id, group: this, pending });
    return entry;
  }

  /** Whether an entry has waited long enough to be taken from its consumer. */
  claimable({ id, consumer, deliveredAt }: Pending, minIdleMs: number): boolean {
    const { stream } = this;
    const idleMs = stream.machine.date - deliveredAt;
    if (minIdleMs <= 0 || idleMs >= minIdleMs) return true;
    stream.machine.trace?.step(stream, 'stream.tooSoon', { id, group: this, consumer, idleMs, minIdleMs });
    return false;
  }

  /** `recount` turns the number of deliveries so far into the new one. */
  claim(id: StreamId, consumer: Consumer, at: number, recount: (deliveries: bigint) => bigint): void {
    const { stream } = this;
    const from = this.pending.find(idKey(id))?.consumer;
    const pending = this.assign(id, consumer, at);
    pending.deliveries = recount(pending.deliveries);
    stream.machine.trace?.step(stream, 'stream.claim', { id, group: this, from, pending });
  }

  forget(pending: Pending, why: 'acknowledged' | 'deleted' | 'consumer'): void {
    const { stream } = this;
    const { id, consumer } = pending;
    stream.machine.trace?.step(stream, 'stream.forget', { id, group: this, consumer, why });
    const key = idKey(id);
    this.pending.remove(key);
    consumer.pending.remove(key);
    stream.awaited?.remove(key);
    stream.machine.heap.release(pending);
  }

  /** Makes an entry pending for this consumer, whoever had it before. */
  assign(id: StreamId, consumer: Consumer, at: number): Pending {
    const { heap, profile } = this.stream.machine;
    const { Awaited } = profile.parts;
    const key = idKey(id);
    const known = this.pending.find(key);
    const pending = known ?? new Pending(this.stream.machine, id, consumer, at);
    if (!known) this.pending.insert(key, pending);
    if (!known && Awaited) (this.stream.awaited ??= new Awaited(this.stream.machine)).add(key);
    if (known?.consumer !== consumer) {
      known?.consumer.pending.remove(key);
      consumer.pending.insert(key, pending);
    }
    pending.consumer = consumer;
    pending.deliveredAt = at;
    pending.turn = this.turns++;
    heap.touch(pending.address);
    return pending;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.pending.relocate(visit);
    this.consumers.relocate(visit);
  }

  private get lagRules(): Traits['lagRules'] {
    return this.stream.machine.profile.traits.lagRules;
  }

  /** `streamRangeHasTombstones`: whether `XDEL` may have left a hole at or after this ID. */
  private deletionsFrom(id: StreamId): boolean {
    const { length, firstId, maxDeletedId } = this.stream;
    return (
      length > 0 &&
      maxDeletedId > 0n &&
      (maxDeletedId >= firstId || this.lagRules !== undefined) &&
      maxDeletedId >= id
    );
  }

  /** `streamEstimateDistanceFromFirstEverEntry`. Only at the ends of the stream is the answer known. */
  estimateRead(id: StreamId): bigint | null {
    const { entriesAdded, length, firstId, lastId, maxDeletedId } = this.stream;
    if (entriesAdded === 0n) return 0n;
    if (length === 0 && id <= lastId) return entriesAdded;
    if (this.lagRules && id > 0n && id < maxDeletedId) return null;
    if (id === lastId) return entriesAdded;
    if (id > lastId || id > firstId || (maxDeletedId > 0n && maxDeletedId >= firstId)) return null;
    return entriesAdded - BigInt(length) + (id === firstId ? 1n : 0n);
  }
}

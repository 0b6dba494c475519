/**
 * A stream (`t_stream.c`): a log of entries in order of ID. A radix tree maps the first ID of each run of
 * entries to the listpack that holds the run, so a lookup is a short descent and then a short scan.
 * `stream-node.ts` has the bytes, and `stream-group.ts` the consumer groups.
 */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { Rax } from './rax';
import { ascending, descending, lastOf } from './rax-order';
import type { Group } from './stream-group';
import { MAX_ID, type StreamId, idKey } from './stream-id';
import { type Slot, StreamNode } from './stream-node';
import type { Awaited } from '../releases/8.6/awaited';

const MAX_RESERVATION = 4096;
/** The rest of a long read is more of the same. */
const TRACED_READS = 8;

export interface StreamEntry {
  id: StreamId;
  /** Fields and values in turn. */
  fields: Bytes[];
}

/** 0 means no limit. */
export interface NodeLimits {
  entries: number;
  bytes: number;
}

export interface Trim {
  /** Entries go while there are more than `length`, or while they are older than `id`. */
  keep: { length: number } | { id: StreamId };
  /** Only whole nodes go. */
  approximate: boolean;
  /** The most entries that may go. */
  limit: number;
  /** Is asked about each entry, and may spare it. Entries then go one by one, even in an approximate trim. */
  mayGo?: (id: StreamId) => boolean;
}

/** The messages that each producer has lately added, in a release that tells a repeated one. */
export interface Idempotency {
  seconds: number;
  /** The most for one producer. */
  size: number;
  producers: Map<Bytes, Map<Bytes, StreamId>>;
  added: number;
  duplicates: number;
}

export class Stream implements Allocated {
  address: Address;
  readonly nodes: Rax<StreamNode>;
  groups: Rax<Group> | null = null;
  /** In a release that has it, it is made for the first pending entry, and then stays. */
  awaited: Awaited | null = null;
  length = 0;
  /** It outlives its entry, so that no ID is ever given out twice. */
  lastId: StreamId = 0n;
  firstId: StreamId = 0n;
  maxDeletedId: StreamId = 0n;
  entriesAdded = 0n;
  idempotency: Idempotency | null = null;

  constructor(readonly machine: Machine) {
    this.address = machine.heap.allocate(machine.profile.traits.sizes.stream);
    this.nodes = new Rax(machine, { owns: true, traced: true });
  }

  /** `streamAppendItem`. The ID must be above `lastId`. */
  append(id: StreamId, fields: readonly Bytes[], limits: NodeLimits): void {
    const { heap, trace } = this.machine;
    const node = this.tailWithRoom(fields, limits) ?? this.addNode(id, fields, limits);
    const before = node.size;
    const sameFields = node.append(id, fields);
    if (++this.length === 1) this.firstId = id;
    this.lastId = id;
    this.entriesAdded++;
    heap.touch(this.address);
    trace?.step(this, 'stream.append', { id, sameFields, bytes: node.size - before }, node);
  }

  /** Up to `count` entries from `start` to `end`, both included. */
  range(start: StreamId, end: StreamId, count: number, reverse = false): StreamEntry[] {
    const found: StreamEntry[] = [];
    for (const entry of this.entries(start, end, reverse)) {
      if (found.push(entry) <= TRACED_READS)
        this.machine.trace?.step(this, 'stream.read', { id: entry.id, found: found.length });
      if (found.length === count) break;
    }
    return found;
  }

  *entries(start: StreamId = 0n, end = MAX_ID, reverse = false): Generator<StreamEntry, undefined> {
    for (const [node, slot] of this.scan(start, end, reverse))
      yield { id: slot.id, fields: node.fieldsOf(slot) };
  }

  get(id: StreamId): StreamEntry | undefined {
    return this.machine.untraced(() => this.entries(id, id).next().value);
  }

  /** The ID of the first or last entry that has not been deleted, or 0-0. */
  edgeId(which: 'first' | 'last'): StreamId {
    return this.scan(0n, MAX_ID, which === 'last').next().value?.[1].id ?? 0n;
  }

  /** `streamDeleteItem` */
  delete(id: StreamId): boolean {
    const found = this.scan(id, id, false).next().value;
    if (!found) return false;
    const [node, slot] = found;
    this.bury(node, [slot], false);
    if (node.live === 0) this.dropNode(node);
    if (id === this.firstId || this.length === 0) this.firstId = this.edgeId('first');
    if (id > this.maxDeletedId) this.maxDeletedId = id;
    return true;
  }

  /** `streamTrim`. Returns how many entries went. */
  trim({ keep, approximate, limit, mayGo }: Trim): number {
    const before = this.length;
    const excess = (): number => ('length' in keep ? this.length - keep.length : Infinity);
    const old = ({ id }: Slot): boolean => 'length' in keep || id < keep.id;
    for (let from = 0n; from <= MAX_ID && excess() > 0;) {
      const node = ascending(this.nodes, from > 0n ? idKey(from) : undefined).next().value;
      if (!node) break;
      const overLimit = before - this.length + node.live > limit;
      const whole = !overLimit && node.live <= excess() && old(node.slots(true).next().value!);
      if (mayGo && !overLimit) {
        const doomed: Slot[] = [];
        for (const slot of node.slots())
          if (doomed.length < excess() && !slot.deleted && old(slot) && mayGo(slot.id)) doomed.push(slot);
        this.bury(node, doomed, true);
        if (!whole) break;
        if (node.live === 0) this.dropNode(node);
        from = node.master + 1n;
        continue;
      }
      if (whole) {
        this.dropNode(node);
        continue;
      }
      if (approximate) {
        this.machine.trace?.step(this, 'stream.spare', { id: node.master, overLimit }, node);
      } else {
        const doomed = [...node.slots()].filter((slot) => !slot.deleted && old(slot));
        this.bury(node, doomed.slice(0, excess()), true);
      }
      break;
    }
    if (this.length < before) this.firstId = this.edgeId('first');
    return before - this.length;
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.nodes.relocate(visit);
    this.groups?.relocate(visit);
    this.awaited?.relocate(visit);
  }

  /** `streamIteratorGetID`: the live entries of a range, with the nodes that they lie in. */
  private *scan(start: StreamId, end: StreamId, reverse: boolean): Generator<[StreamNode, Slot], undefined> {
    for (const node of this.nodesFrom(reverse ? end : start, reverse)) {
      this.machine.cpu.charge(COST.hop);
      for (const slot of node.slots(reverse)) {
        this.machine.cpu.charge(4 * COST.packedEntry);
        if (reverse ? slot.id < start : slot.id > end) return;
        if (!slot.deleted && slot.id >= start && slot.id <= end) yield [node, slot];
      }
    }
  }

  /** From the node that would hold `id`: the last whose key is not above it. */
  private nodesFrom(id: StreamId, reverse: boolean): Iterable<StreamNode> {
    const { nodes } = this;
    if (id === (reverse ? MAX_ID : 0n)) return reverse ? descending(nodes) : ascending(nodes);
    const key = idKey(id);
    nodes.approach(key);
    const node = descending(nodes, key).next().value;
    if (!node) return reverse ? [] : ascending(nodes);
    this.machine.trace?.step(this, 'stream.seek', { id }, node);
    return (reverse ? descending : ascending)(nodes, idKey(node.master));
  }

  /** Tombstones count against the limits, and the new entry counts by its text alone. */
  private tailWithRoom(fields: readonly Bytes[], limits: NodeLimits): StreamNode | null {
    const tail = lastOf(this.nodes);
    if (!tail) return null;
    const { trace } = this.machine;
    const entries = tail.live + tail.deleted;
    const bytes = fields.reduce((total, text) => total + text.length, tail.size);
    const unit = bytes >= (limits.bytes || Infinity) ? 'bytes' : 'entries';
    if (unit === 'entries' && entries < (limits.entries || Infinity)) {
      trace?.step(this, 'stream.fits', { id: tail.master }, tail);
      return tail;
    }
    tail.shrink();
    trace?.step(this, 'stream.full', { id: tail.master, unit, limit: limits[unit] }, tail);
    return null;
  }

  private addNode(id: StreamId, fields: readonly Bytes[], limits: NodeLimits): StreamNode {
    const names = fields.filter((_, i) => i % 2 === 0);
    const node = StreamNode.create(
      this.machine,
      id,
      names,
      Math.min(limits.bytes || Infinity, MAX_RESERVATION),
    );
    this.nodes.insert(idKey(id), node);
    this.machine.trace?.step(this, 'stream.newNode', { id, fields: names.length }, node);
    return node;
  }

  private bury(node: StreamNode, slots: readonly Slot[], trimming: boolean): void {
    if (slots.length === 0) return;
    node.bury(slots);
    this.length -= slots.length;
    this.machine.heap.touch(this.address);
    const [since, id] = [slots[0]!.id, slots.at(-1)!.id];
    this.machine.trace?.step(this, 'stream.tombstone', { id, since, count: slots.length, trimming }, node);
  }

  private dropNode(node: StreamNode): void {
    const { heap, trace } = this.machine;
    trace?.step(this, 'stream.dropNode', { id: node.master }, node);
    this.length -= node.live;
    heap.touch(this.address);
    this.nodes.remove(idKey(node.master));
    heap.release(node);
  }
}

/**
 * A run of a stream's entries in one listpack (`t_stream.c`). Each box is a listpack element.
 *
 *     master entry   [live] [deleted] [n] [field]×n [0]
 *     same fields    [flags] [ms delta] [seq delta] [value]×n [elements]
 *     other fields   [flags] [ms delta] [seq delta] [n] ([field] [value])×n [elements]
 *
 * IDs are stored as their distance from the node's key, the master ID, which keeps them a byte or two long.
 * `elements` lets a reader step back over an entry. Deleting one only sets a flag.
 */
import { type Bytes, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import { Listpack } from './listpack';
import { END, HEADER_BYTES, entryBefore, entrySize } from './listpack-format';
import type { Position } from './packed';
import { type StreamId, msOf, sequenceOf, streamId } from './stream-id';

const DELETED = 1;
const SAME_FIELDS = 2;

/** Where an entry lies in its node. It holds until the node's counts next change. */
export interface Slot {
  id: StreamId;
  at: Position;
  end: Position;
  deleted: boolean;
  sameFields: boolean;
}

function number(value: number | bigint): Bytes {
  return bytes(String(value));
}

export class StreamNode extends Listpack {
  constructor(
    machine: Machine,
    readonly master: StreamId,
    data: Uint8Array,
  ) {
    super(machine, data);
  }

  /** `reserve` bytes are allocated at once, so that filling the node does not move it again and again. */
  static create(machine: Machine, master: StreamId, names: readonly Bytes[], reserve: number): StreamNode {
    const data = new Uint8Array(machine.heap.classOf(Math.max(reserve, HEADER_BYTES + 1)));
    const node = new StreamNode(machine, master, data);
    node.size = HEADER_BYTES + 1;
    data[HEADER_BYTES] = END;
    node.extend([number(0), number(0), number(names.length), ...names, number(0)]);
    return node;
  }

  get live(): number {
    return Number(this.item(HEADER_BYTES));
  }

  get deleted(): number {
    return Number(this.item(this.skip(HEADER_BYTES, 1)));
  }

  /** Where the master entry ends. */
  get firstSlot(): Position {
    const at = this.skip(HEADER_BYTES, 2);
    return this.skip(at, Number(this.item(at)) + 2);
  }

  /** The master entry's fields. */
  names(): Bytes[] {
    const at = this.skip(HEADER_BYTES, 2);
    return this.read(this.skip(at, 1), Number(this.item(at)));
  }

  /** Every entry, deleted or not. */
  *slots(reverse = false): Generator<Slot, undefined> {
    const { data, firstSlot } = this;
    const names = Number(this.item(this.skip(HEADER_BYTES, 2)));
    for (let at = reverse ? this.end : firstSlot; at !== (reverse ? firstSlot : this.end);) {
      if (reverse) {
        at = entryBefore(data, at);
        for (let left = Number(this.item(at)); left > 0; left--) at = entryBefore(data, at);
      }
      const slot = this.slotAt(at, names);
      yield slot;
      if (!reverse) at = slot.end;
    }
  }

  /** Fields and values in turn. */
  fieldsOf({ at, sameFields }: Slot): Bytes[] {
    const body = this.skip(at, 3);
    if (!sameFields) return this.read(this.skip(body, 1), 2 * Number(this.item(body)));
    const names = this.names();
    return this.read(body, names.length).flatMap((value, i) => [names[i]!, value]);
  }

  /** Returns whether the entry could leave out its field names. */
  append(id: StreamId, fields: readonly Bytes[]): boolean {
    const names = this.names();
    const same = fields.length === 2 * names.length && names.every((name, i) => name === fields[2 * i]);
    const elements = [
      number(same ? SAME_FIELDS : 0),
      number(BigInt.asIntN(64, msOf(id) - msOf(this.master))),
      number(BigInt.asIntN(64, sequenceOf(id) - sequenceOf(this.master))),
      ...(same ? fields.filter((_, i) => i % 2 === 1) : [number(fields.length / 2), ...fields]),
    ];
    this.write(HEADER_BYTES, this.live + 1);
    this.extend([...elements, number(elements.length)]);
    return same;
  }

  /** Turns entries into tombstones. Their bytes stay until the whole node goes. */
  bury(slots: readonly Slot[]): void {
    for (const { at, sameFields } of slots) this.write(at, DELETED | (sameFields ? SAME_FIELDS : 0));
    this.write(HEADER_BYTES, this.live - slots.length);
    this.write(this.skip(HEADER_BYTES, 1), this.deleted + slots.length);
  }

  /** `lpShrinkToFit`: gives back what is left of the reservation. */
  shrink(): void {
    super.splice(this.size, 0, 0);
  }

  /** A listpack that grows is reallocated only when it outgrows its block. */
  protected override splice(offset: number, removed: number, added: number): void {
    const size = this.size - removed + added;
    if (added < removed || size > Math.min(this.allocated, this.data.length))
      return super.splice(offset, removed, added);
    this.data.copyWithin(offset + added, offset + removed, this.size);
    this.size = size;
    this.machine.heap.touch(this.address);
    this.machine.heap.touch(this.address + offset, size - offset);
    this.machine.cpu.charge((size - offset) * COST.byte);
  }

  private slotAt(at: Position, names: number): Slot {
    const flags = Number(this.item(at));
    const sameFields = (flags & SAME_FIELDS) !== 0;
    const msAt = this.skip(at, 1);
    const sequenceAt = this.skip(msAt, 1);
    const body = this.skip(sequenceAt, 1);
    return {
      id: streamId(
        msOf(this.master) + BigInt(this.item(msAt)),
        sequenceOf(this.master) + BigInt(this.item(sequenceAt)),
      ),
      at,
      end: this.skip(body, sameFields ? names + 1 : 2 * Number(this.item(body)) + 2),
      deleted: (flags & DELETED) !== 0,
      sameFields,
    };
  }

  private skip(at: Position, elements: number): Position {
    for (let i = 0; i < elements; i++) at += entrySize(this.data, at);
    return at;
  }

  private read(at: Position, elements: number): Bytes[] {
    const texts: Bytes[] = [];
    for (; texts.length < elements; at = this.skip(at, 1)) texts.push(this.get(at));
    return texts;
  }

  private write(at: Position, value: number): void {
    this.machine.untraced(() => this.replace(at, number(value)));
  }

  private extend(elements: readonly Bytes[]): void {
    this.machine.untraced(() => {
      for (const element of elements) this.insert(this.end, element);
    });
  }
}

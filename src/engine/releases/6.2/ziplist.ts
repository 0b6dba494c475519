/**
 * A ziplist (`ziplist.c`): entries end to end in one block, as in a listpack, but each starts with the size of the
 * one before it. So a change reaches the next entry, and if that one has to grow, the next again: a cascade.
 */
import type { Bytes } from '../../data/bytes';
import { readInteger } from '../../data/little-endian';
import { COST } from '../../machine/cpu';
import type { Machine } from '../../machine/machine';
import { Block } from '../../structures/block';
import type { Item } from '../../structures/listpack-format';
import type { PackedFormat, PackedSequence, Position } from '../../structures/packed';
import * as format from './ziplist-format';
import { HEADER_BYTES, NARROW, UNKNOWN_COUNT, WIDE } from './ziplist-format';

const GROWTH = WIDE - NARROW;
/** The rest of a long walk or cascade is more of the same. */
const TRACED_MISSES = 6;
const TRACED_OVERFLOWS = 12;

class Ziplist extends Block implements PackedSequence {
  readonly encoding = 'ziplist';
  count: number;
  /** Where the last entry starts. */
  private tail: Position;

  constructor(machine: Machine, data = format.pack([])) {
    super(machine, data);
    this.tail = Number(readInteger(data, 4, 4));
    this.count = data[8]! | (data[9]! << 8);
    if (this.count === UNKNOWN_COUNT) this.count = this.values().length;
  }

  get end(): Position {
    return this.size - 1;
  }

  first(): Position | null {
    return this.end > HEADER_BYTES ? HEADER_BYTES : null;
  }

  next(at: Position): Position | null {
    const next = at + this.sizeAt(at);
    return next < this.end ? next : null;
  }

  previous(at: Position): Position | null {
    return at > HEADER_BYTES ? at - this.sizeBefore(at) : null;
  }

  /** `ziplistIndex`: from the tail only if the index is negative. */
  seek(index: number): Position | null {
    if (index < -this.count || index >= this.count) return null;
    let at = index < 0 ? this.end : HEADER_BYTES;
    for (let hops = Math.abs(index); hops > 0; hops--)
      at += index < 0 ? -this.sizeBefore(at) : this.sizeAt(at);
    this.machine.cpu.charge(Math.abs(index) * COST.packedEntry);
    return at;
  }

  /** `ziplistFind` */
  find(wanted: Bytes, stride: number): Position | null {
    const { trace, cpu } = this.machine;
    let compared = 0;
    let offset = HEADER_BYTES;
    while (offset < this.end) {
      compared++;
      const entry = this.get(offset);
      if (entry === wanted) break;
      if (compared <= TRACED_MISSES) trace?.step(this, 'listpack.pass', { offset, entry, wanted, compared });
      for (let i = 0; i < stride; i++) offset += this.sizeAt(offset);
    }
    cpu.charge(compared * stride * COST.packedEntry);
    if (offset < this.end) trace?.step(this, 'listpack.found', { offset, wanted, compared });
    else trace?.step(this, 'listpack.absent', { wanted, compared });
    return offset < this.end ? offset : null;
  }

  get(at: Position): Bytes {
    return format.readText(this.data, at);
  }

  item(at: Position): Item {
    return format.readItem(this.data, at);
  }

  holds(at: Position, item: Item): boolean {
    return this.get(at) === String(item);
  }

  values(): Bytes[] {
    const values: Bytes[] = [];
    for (let at = this.first(); at !== null; at = this.next(at)) values.push(this.get(at));
    return values;
  }

  /** `__ziplistInsert` */
  insert(offset: Position, value: Bytes): Position {
    const { trace } = this.machine;
    const before = this.sizeBefore(offset);
    const width = format.widthFor(before);
    const body = format.encode(value);
    const size = width + body.length;
    const { address } = this;
    this.tail = offset === this.end ? offset : this.tail + size;
    this.splice(offset, 0, size);
    this.writeHeader();
    trace?.step(this, 'listpack.open', { offset, size, moved: this.address !== address });

    format.writePrevlen(this.data, offset, before, width);
    this.data.set(body, offset + width);
    this.count++;
    this.writeHeader();
    trace?.step(this, 'listpack.write', { offset, size, value });
    // An insert never leaves the block smaller, so after a tiny entry a wide prevlen stays wide.
    this.follow(offset + size, size, size < GROWTH);
    return offset + size;
  }

  /** `ziplistReplace`: in place if the sizes agree, and otherwise a delete and an insert. */
  replace(offset: Position, value: Bytes): void {
    const body = format.encode(value);
    const size = this.sizeAt(offset);
    const width = format.widthAt(this.data, offset);
    if (width + body.length !== size) {
      this.remove(offset, 1);
      this.insert(offset, value);
      return;
    }
    this.data.set(body, offset + width);
    this.machine.heap.touch(this.address + offset, size);
    this.machine.trace?.step(this, 'listpack.overwrite', { offset, size, value, oldSize: size, shifted: 0 });
  }

  /** `__ziplistDelete`. This too can cascade, when a large entry comes to stand before a small one's successor. */
  remove(offset: Position, entries: number): void {
    if (entries === 0) return;
    const { trace, cpu } = this.machine;
    const before = this.sizeBefore(offset);
    let size = 0;
    for (let i = 0; i < entries; i++) size += this.sizeAt(offset + size);
    cpu.charge(entries * COST.packedEntry);
    trace?.step(this, 'listpack.remove', { offset, size, entries, value: this.get(offset) });

    this.tail = offset + size === this.end ? offset - before : this.tail - size;
    this.splice(offset, size, 0);
    this.count -= entries;
    this.writeHeader();
    trace?.step(this, 'listpack.close', { offset, size });
    this.follow(offset, before, false);
  }

  /** `ziplistMerge`, at either end. The entry after the seam has a neighbour for the first time. */
  insertAll(offset: Position, other: PackedSequence): void {
    const theirs = other.snapshot();
    const entries = theirs.subarray(HEADER_BYTES, -1);
    const theirTail = offset + Number(readInteger(theirs, 4, 4)) - HEADER_BYTES;
    const appends = offset === this.end;
    const seam = appends ? this.tail : theirTail;
    this.tail = appends ? theirTail : this.tail + entries.length;
    this.splice(offset, 0, entries.length);
    this.data.set(entries, offset);
    this.count += other.count;
    this.writeHeader();
    // The two are not one list until their nodes are merged, which is the step that is shown.
    this.machine.untraced(() => this.cascade(seam));
  }

  private sizeAt(at: Position): number {
    return format.entrySize(this.data, at);
  }

  private sizeBefore(at: Position): number {
    return at === this.end ? at - this.tail : format.readPrevlen(this.data, at);
  }

  /** Tells the entry at `offset`, if there is one, that its neighbour now takes `length` bytes. */
  private follow(offset: Position, length: number, keepsWidth: boolean): void {
    if (offset === this.end) return;
    const from = format.widthAt(this.data, offset);
    const to = keepsWidth ? from : format.widthFor(length);
    if (to !== from) this.splice(offset, from, to);
    if (offset < this.tail) this.tail += to - from;
    format.writePrevlen(this.data, offset, length, to);
    this.writeHeader();
    this.machine.trace?.step(this, 'prevlen.update', { offset, length, from, to });
    if (to !== from) this.cascade(offset);
  }

  /**
   * `__ziplistCascadeUpdate`, after the entry at `changed` has a new size. It first finds how far the change
   * reaches, and then reallocates once. Releases before 6.2 reallocated for every entry.
   */
  private cascade(changed: Position): void {
    const { trace, cpu } = this.machine;
    const start = changed + this.sizeAt(changed);
    const growing: { offset: Position; size: number; length: number }[] = [];
    let offset = start;
    let length = start - changed;
    while (offset < this.end && format.widthAt(this.data, offset) < format.widthFor(length)) {
      const size = this.sizeAt(offset);
      const found = growing.push({ offset, size, length });
      if (found <= TRACED_OVERFLOWS)
        trace?.step(this, 'prevlen.overflow', { offset, length, size, start, found });
      offset += size;
      length = size + GROWTH;
    }
    if (offset < this.end) {
      // A prevlen that is wider than it need be stays so, or the next change might cascade the other way.
      const width = format.widthAt(this.data, offset);
      format.writePrevlen(this.data, offset, length, width);
      trace?.step(this, 'prevlen.absorb', { offset, length, width });
    }
    if (growing.length === 0) return;

    const entries = growing.length;
    const extra = entries * GROWTH;
    const shifted = this.size - start;
    this.tail += offset === this.end ? extra - GROWTH : extra;
    this.splice(offset, 0, extra);
    // Back to front, so that no entry is overwritten before it has moved.
    for (let i = entries - 1; i >= 0; i--) {
      const entry = growing[i]!;
      const target = entry.offset + i * GROWTH;
      this.data.copyWithin(target + WIDE, entry.offset + NARROW, entry.offset + entry.size);
      format.writePrevlen(this.data, target, entry.length, WIDE);
    }
    this.writeHeader();
    const size = offset - start + extra;
    this.machine.heap.touch(this.address + start, size);
    cpu.charge(2 * entries * COST.packedEntry + size * COST.byte);
    trace?.step(this, 'prevlen.cascade', { offset: start, size, entries, shifted, total: this.size });
  }

  private writeHeader(): void {
    format.writeHeader(this.data, this.size, this.tail, this.count);
  }
}

export const ZIPLIST: PackedFormat = {
  name: 'ziplist',
  header: { total: 4, tail: 4, count: 2 },
  headerBytes: HEADER_BYTES,
  create: (machine, snapshot) => new Ziplist(machine, snapshot),
  pack: format.pack,
  overhead: (length) => format.widthFor(length) + format.lengthBytes(length),
  entrySize: format.entrySize,
  encodingAt: format.encodingAt,
  readText: format.readText,
  runsAt(data, at) {
    const [body, start] = [at + format.widthAt(data, at), format.dataAt(data, at)];
    return {
      prevlen: data.subarray(at, body),
      encoding: data.subarray(body, start),
      data: data.subarray(start, at + format.entrySize(data, at)),
    };
  },
};

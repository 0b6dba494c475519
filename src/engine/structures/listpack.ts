/**
 * A listpack (`listpack.c`): entries end to end in one block, with no pointers. It is very small, and every
 * search is a walk and every insert a shift, which is why Redis keeps it short. `listpack-format.ts` has the bytes.
 */
import type { Bytes } from '../data/bytes';
import { writeInteger } from '../data/little-endian';
import { COST } from '../machine/cpu';
import type { Machine } from '../machine/machine';
import { Block } from './block';
import * as format from './listpack-format';
import { END, HEADER_BYTES, type Item } from './listpack-format';
import type { PackedFormat, PackedSequence, Position } from './packed';

/** The header's count stops here, and then means "walk to find out". */
const UNKNOWN_COUNT = 65535;
/** The rest of a long walk is more of the same. */
const TRACED_MISSES = 6;

export class Listpack extends Block implements PackedSequence {
  readonly encoding = 'listpack';
  count = 0;

  constructor(machine: Machine, data: Uint8Array = Uint8Array.of(HEADER_BYTES + 1, 0, 0, 0, 0, 0, END)) {
    super(machine, data);
    this.count = data[4]! | (data[5]! << 8);
    if (this.count === UNKNOWN_COUNT) this.count = this.values().length;
  }

  get end(): Position {
    return this.size - 1;
  }

  first(): Position | null {
    return this.end > HEADER_BYTES ? HEADER_BYTES : null;
  }

  next(at: Position): Position | null {
    const next = at + format.entrySize(this.data, at);
    return next < this.end ? next : null;
  }

  previous(at: Position): Position | null {
    return at > HEADER_BYTES ? format.entryBefore(this.data, at) : null;
  }

  /** `lpSeek`, from whichever end is nearer. */
  seek(index: number): Position | null {
    const { data, count } = this;
    if (index < 0) index += count;
    if (index < 0 || index >= count) return null;
    const forward = index <= count / 2;
    let at = forward ? HEADER_BYTES : this.end;
    const hops = forward ? index : count - index;
    for (let i = 0; i < hops; i++)
      at = forward ? at + format.entrySize(data, at) : format.entryBefore(data, at);
    this.machine.cpu.charge(hops * COST.packedEntry);
    return at;
  }

  /** `lpFind` */
  find(wanted: Bytes, stride: number): Position | null {
    const { closeTrace: trace, cpu } = this.machine;
    const { data, end } = this;
    const item = format.toItem(wanted);
    let compared = 0;
    let offset = HEADER_BYTES;
    while (offset < end) {
      compared++;
      if (format.holds(data, offset, item)) break;
      if (compared <= TRACED_MISSES)
        trace?.step(this, 'listpack.pass', { offset, entry: this.get(offset), wanted, compared });
      for (let i = 0; i < stride; i++) offset += format.entrySize(data, offset);
    }
    cpu.charge(compared * stride * COST.packedEntry);
    if (offset < end) trace?.step(this, 'listpack.found', { offset, wanted, compared });
    else trace?.step(this, 'listpack.absent', { wanted, compared });
    return offset < end ? offset : null;
  }

  get(at: Position): Bytes {
    return format.readText(this.data, at);
  }

  item(at: Position): Item {
    return format.readItem(this.data, at);
  }

  holds(at: Position, item: Item): boolean {
    return format.holds(this.data, at, item);
  }

  values(): Bytes[] {
    const values: Bytes[] = [];
    for (let at = this.first(); at !== null; at = this.next(at)) values.push(this.get(at));
    return values;
  }

  /** `lpInsert` */
  insert(offset: Position, value: Bytes): Position {
    const { trace } = this.machine;
    const item = format.toItem(value);
    const size = format.itemSize(item);
    const { address } = this;
    this.splice(offset, 0, size);
    this.writeHeader(this.count);
    trace?.step(this, 'listpack.open', { offset, size, moved: this.address !== address });

    format.writeItem(this.data, offset, item);
    this.writeHeader(this.count + 1);
    trace?.step(this, 'listpack.write', { offset, size, value });
    return offset + size;
  }

  /** `lpReplace`: one shift by the difference in size, and none if there is no difference. */
  replace(offset: Position, value: Bytes): void {
    const item = format.toItem(value);
    const size = format.itemSize(item);
    const oldSize = format.entrySize(this.data, offset);
    const shifted = size === oldSize ? 0 : this.size - offset - oldSize;
    if (shifted > 0) this.splice(offset, oldSize, size);
    format.writeItem(this.data, offset, item);
    this.writeHeader(this.count);
    this.machine.heap.touch(this.address + offset, size);
    this.machine.trace?.step(this, 'listpack.overwrite', { offset, size, value, oldSize, shifted });
  }

  /** `lpDeleteRangeWithEntry` */
  remove(offset: Position, entries: number): void {
    const { trace, cpu } = this.machine;
    let size = 0;
    for (let i = 0; i < entries; i++) size += format.entrySize(this.data, offset + size);
    cpu.charge(entries * COST.packedEntry);
    trace?.step(this, 'listpack.remove', { offset, size, entries, value: this.get(offset) });

    this.splice(offset, size, 0);
    this.writeHeader(this.count - entries);
    trace?.step(this, 'listpack.close', { offset, size });
  }

  /** `lpMerge`. No entry refers to a neighbour, so the bytes are copied as they are. */
  insertAll(offset: Position, other: PackedSequence): void {
    const entries = other.snapshot().subarray(HEADER_BYTES, -1);
    this.splice(offset, 0, entries.length);
    this.data.set(entries, offset);
    this.writeHeader(this.count + other.count);
  }

  private writeHeader(count: number): void {
    this.count = count;
    writeInteger(this.data, 0, 4, this.size);
    writeInteger(this.data, 4, 2, Math.min(count, UNKNOWN_COUNT));
  }
}

export const LISTPACK: PackedFormat = {
  name: 'listpack',
  header: { total: 4, count: 2 },
  headerBytes: HEADER_BYTES,
  create: (machine, snapshot) => new Listpack(machine, snapshot),
  pack(texts) {
    const items = texts.map(format.toItem);
    const size = items.reduce<number>((total, item) => total + format.itemSize(item), HEADER_BYTES + 1);
    const data = new Uint8Array(size);
    writeInteger(data, 0, 4, size);
    writeInteger(data, 4, 2, Math.min(items.length, UNKNOWN_COUNT));
    let at = HEADER_BYTES;
    for (const item of items) {
      format.writeItem(data, at, item);
      at += format.itemSize(item);
    }
    data[at] = END;
    return data;
  },
  overhead: () => 8,
  entrySize: format.entrySize,
  encodingAt: format.encodingAt,
  readText: format.readText,
  runsAt(data, at) {
    const [start, end] = [at + format.prefixSize(data[at]!), at + format.bodySize(data, at)];
    return {
      encoding: data.subarray(at, start),
      data: data.subarray(start, end),
      backlen: data.subarray(end, at + format.entrySize(data, at)),
    };
  },
};

import { compress, decompress } from '../data/lzf';
import { COST } from '../machine/cpu';
import type { Address, Allocated, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { type PackedSequence, createPacked } from './packed';
import { PlainItem } from './plain-item';

const MIN_COMPRESS_BYTES = 48;
/** Saving this many bytes or fewer is not worth a decompression on every visit. */
const MIN_SAVING = 8;
/** LZF takes about this many times as long as a copy. */
const LZF_SLOWDOWN = 16;

interface Compressed {
  readonly data: Uint8Array;
  address: Address;
  readonly size: number;
  readonly count: number;
}

/** What a quicklist can ask of any open node. */
export type NodeItems = Pick<PackedSequence, keyof PlainItem & keyof PackedSequence>;

/** One link of a quicklist. It holds a listpack, or one large item if it is plain, or the LZF form of either. */
export class QuicklistNode implements Allocated {
  previous: QuicklistNode | null = null;
  next: QuicklistNode | null = null;
  address: Address;
  /** It was decompressed for a visit, and is to be compressed again after it. */
  recompress = false;
  private contents: NodeItems | Compressed;

  constructor(
    private readonly machine: Machine,
    /** Unique in its list, and unlike the address it never changes. */
    readonly id: number,
    /** Bytes to copy, or a block to take over. */
    contents?: Uint8Array | PackedSequence,
    readonly plain = false,
  ) {
    this.address = machine.heap.allocate(machine.profile.traits.sizes.quicklistNode);
    this.contents = contents && 'relocate' in contents ? contents : this.unpack(contents);
  }

  get count(): number {
    return this.contents.count;
  }

  /** The listpack's size, compressed or not. */
  get size(): number {
    return this.contents.size;
  }

  get dataAddress(): Address {
    return this.contents.address;
  }

  get lzf(): Uint8Array | null {
    return 'relocate' in this.contents ? null : this.contents.data;
  }

  get items(): NodeItems {
    if ('relocate' in this.contents) return this.contents;
    throw new Error('A compressed node was used without being opened');
  }

  /** Of a node that is not plain. */
  get packed(): PackedSequence {
    if (this.plain) throw new Error('A plain node has no listpack');
    return this.items as PackedSequence;
  }

  /** The listpack's bytes. The node stays as it is. */
  snapshot(): Uint8Array {
    const { lzf } = this;
    return lzf ? decompress(lzf, this.size)! : this.items.snapshot();
  }

  /** `__quicklistCompressNode`. Returns whether that changed anything. */
  compress(): boolean {
    if (this.lzf) return false;
    const { heap, cpu, profile } = this.machine;
    const { items, size, count } = this;
    this.recompress = false;
    if (size < MIN_COMPRESS_BYTES) return false;
    cpu.charge(size * COST.byte * LZF_SLOWDOWN);
    const data = compress(items.snapshot(), size);
    if (!data || data.length + MIN_SAVING >= size) return false;
    this.contents = {
      data,
      address: heap.allocate(profile.traits.sizes.lzfHeader + data.length),
      size,
      count,
    };
    heap.release(items);
    heap.touch(this.address);
    return true;
  }

  /** Of a node that is compressed. */
  decompress(): void {
    const { heap, cpu } = this.machine;
    const { address } = this.contents;
    cpu.charge((this.size * COST.byte * LZF_SLOWDOWN) / 2);
    this.contents = this.unpack(this.snapshot());
    this.recompress = false;
    heap.free(address);
    heap.touch(this.address);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    if ('relocate' in this.contents) this.contents.relocate(visit);
    else this.contents.address = visit(this.contents.address);
  }

  private unpack(snapshot?: Uint8Array): NodeItems {
    return this.plain ? new PlainItem(this.machine, snapshot!) : createPacked(this.machine, snapshot);
  }
}

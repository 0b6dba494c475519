/**
 * A simulated jemalloc. It holds no data: it decides where each allocation lies and how large it really
 * is, which gives the addresses in diagrams, `MEMORY USAGE` and `used_memory`.
 *
 * A request is rounded up to a size class. Small classes are carved from slabs, lowest address first, and
 * a slab's pages are returned only when its last region is free. A large allocation is a slab of one region.
 */
import TinyQueue from 'tinyqueue';
import { COST, type Cpu } from './cpu';
import { PageAllocator } from './pages';
import { LARGEST_SMALL, PAGE, sizeClass, slabPages } from './size-classes';

/** An offset into the heap. Never 0. */
export type Address = number;

/** Added to an address to show it as a pointer. */
export const HEAP_BASE = 0x7f3a_0000_0000;

/** Is shown each allocation of a structure, and returns where it lies from now on. */
export type Relocate = (address: Address) => Address;

export interface Allocated {
  /** Visits every allocation that this owns. Listing, freeing and defragmenting are all such visits. */
  relocate(visit: Relocate): void;
}

export class Slab {
  freeRegions: number;
  /** Whether its bin's queue holds it. */
  queued = false;
  readonly regions: number;
  /** One bit per region, set while it is in use. */
  private readonly bitmap: Int32Array;
  /** For each region in use, the bytes that rounding added to its request. */
  private readonly slack: Uint16Array | Uint32Array;

  constructor(
    readonly start: Address,
    readonly pages: number,
    readonly size: number,
  ) {
    this.regions = this.freeRegions = (pages * PAGE) / size;
    this.bitmap = new Int32Array(Math.ceil(this.regions / 32));
    this.slack = size > LARGEST_SMALL ? new Uint32Array(1) : new Uint16Array(this.regions);
  }

  get usedRegions(): number {
    return this.regions - this.freeRegions;
  }

  regionAt(address: Address): number {
    return (address - this.start) / this.size;
  }

  inUse(region: number): boolean {
    return (this.bitmap[region >> 5]! & (1 << region)) !== 0;
  }

  slackAt(address: Address): number {
    return this.slack[this.regionAt(address)]!;
  }

  setRequest(address: Address, requested: number): void {
    this.slack[this.regionAt(address)] = this.size - requested;
  }

  take(requested: number): Address {
    let word = 0;
    while (this.bitmap[word] === -1) word++;
    const bits = this.bitmap[word]!;
    const lowestClear = ~bits & (bits + 1);
    this.bitmap[word] = bits | lowestClear;
    this.freeRegions--;
    const region = word * 32 + 31 - Math.clz32(lowestClear);
    this.slack[region] = this.size - requested;
    return this.start + region * this.size;
  }

  release(address: Address): void {
    const region = this.regionAt(address);
    const bits = this.bitmap[region >> 5]!;
    if (!(bits & (1 << region))) throw new Error(`Double free at ${address}`);
    this.bitmap[region >> 5] = bits & ~(1 << region);
    this.freeRegions++;
  }
}

/** The slabs of one size class that have room. */
class Bin {
  current: Slab | null = null;
  readonly others = new TinyQueue<Slab>([], (a, b) => a.start - b.start);
  /** How many of the others are still slabs, and how many of their regions are in use. */
  partial = 0;
  usedInPartial = 0;
}

export class Heap {
  /** Bytes in use, by size class, as `zmalloc` counts them. */
  used = 0;
  peak = 0;
  /** The part of `used` that connections hold. */
  lent = 0;
  /** Pages that hold at least one allocation, or wait as a bin's current slab. */
  activePages = 0;
  /** Hears of every write, for copy-on-write. */
  onWrite: ((address: Address, length: number) => void) | null = null;
  /** While a forked child shares these pages, every write costs a copy, so housekeeping holds back. */
  sharedWithChild = false;
  readonly pages = new PageAllocator();

  private readonly slabOfPage: (Slab | null)[] = [null];
  private readonly bins = Array.from({ length: LARGEST_SMALL / 8 + 1 }, (): Bin | null => null);

  constructor(
    private readonly quantum: number,
    private readonly cpu: Cpu,
    private readonly usage: 'used' | 'allocated' = 'allocated',
  ) {}

  /** What a request of `size` bytes really takes. */
  classOf(size: number): number {
    return sizeClass(size, this.quantum);
  }

  sizeAt(address: Address): number {
    return this.slabAt(address).size;
  }

  /** What `MEMORY USAGE` counts of a block that has `used` bytes in use. */
  usageOf(address: Address, used: number): number {
    return this.usage === 'used' ? used : this.sizeAt(address);
  }

  slabAt(address: Address): Slab {
    const slab = this.slabOfPage[Math.floor(address / PAGE)];
    if (!slab) throw new Error(`Nothing is allocated at ${address}`);
    return slab;
  }

  /** All of them, by address. */
  slabs(): Slab[] {
    return this.slabOfPage.filter((slab, page): slab is Slab => slab?.start === page * PAGE);
  }

  isCurrent(slab: Slab): boolean {
    return slab === this.binOf(slab)?.current;
  }

  /** All but what connections hold, which comes and goes. */
  get stored(): number {
    return this.used - this.lent;
  }

  allocate(requested: number): Address {
    this.cpu.charge(COST.allocation);
    return this.place(requested);
  }

  /** Allocates for a connection. The prices of reading, parsing and writing cover its cost. */
  lend(requested: number): Address {
    this.lent += this.classOf(requested);
    return this.place(requested);
  }

  takeBack(address: Address): void {
    this.lent -= this.sizeAt(address);
    this.freeInBackground(address);
  }

  private place(requested: number): Address {
    const size = this.classOf(requested);
    const slab = size > LARGEST_SMALL ? this.newSlab(size / PAGE, size) : this.slabWithRoom(size);
    const address = slab.take(requested);
    this.used += size;
    if (this.used > this.peak) this.peak = this.used;
    this.onWrite?.(address, requested);
    return address;
  }

  free(address: Address): void {
    this.cpu.charge(COST.allocation);
    this.freeInBackground(address);
  }

  /** Costs the main thread nothing. */
  freeInBackground(address: Address): void {
    const slab = this.slabAt(address);
    slab.release(address);
    this.used -= slab.size;
    const bin = this.binOf(slab);
    if (slab === bin?.current) return;
    if (bin && slab.queued) bin.usedInPartial--;
    if (slab.freeRegions === slab.regions) {
      if (bin && slab.queued) bin.partial--;
      this.releaseSlab(slab);
    } else if (bin && !slab.queued) {
      slab.queued = true;
      bin.others.push(slab);
      bin.partial++;
      bin.usedInPartial += slab.usedRegions;
    }
  }

  /**
   * `je_get_defrag_hint`: whether this lies in a slab that is no more than an eighth fuller than the average of
   * its class's partly used ones. As in jemalloc, one full slab is taken out of that average, so the last few
   * slabs' worth of a class may never move.
   */
  worthMoving(address: Address): boolean {
    const slab = this.slabAt(address);
    const bin = this.binOf(slab);
    if (!bin || !slab.queued) return false;
    const used = bin.usedInPartial - slab.regions;
    return used < 0 || slab.usedRegions * (bin.partial - 1) <= used + Math.floor(used / 8);
  }

  /** Copies an allocation to wherever a new one of its size would go. */
  move(address: Address): Address {
    const slab = this.slabAt(address);
    return this.copy(address, slab.size - slab.slackAt(address));
  }

  /** Stays in place within a size class, and otherwise moves. */
  resize(address: Address, requested: number): Address {
    const slab = this.slabAt(address);
    if (this.classOf(requested) !== slab.size) return this.copy(address, requested);
    slab.setRequest(address, requested);
    return address;
  }

  /** Reports a write in place. */
  touch(address: Address, length = 8): void {
    this.onWrite?.(address, length);
  }

  /** Frees all that `owner` has allocated. */
  release(owner: Allocated): void {
    owner.relocate(this.freeEach);
  }

  /** The exact bytes of all that `owner` has allocated. */
  measure(owner: Allocated): number {
    let total = 0;
    owner.relocate((address) => {
      total += this.sizeAt(address);
      return address;
    });
    return total;
  }

  private readonly freeEach: Relocate = (address) => {
    this.free(address);
    return address;
  };

  private copy(address: Address, requested: number): Address {
    const moved = this.allocate(requested);
    this.cpu.charge(Math.min(this.sizeAt(address), requested) * COST.byte);
    this.free(address);
    return moved;
  }

  private binOf({ size }: Slab): Bin | null {
    return size > LARGEST_SMALL ? null : this.bins[size >> 3]!;
  }

  private slabWithRoom(size: number): Slab {
    const bin = (this.bins[size >> 3] ??= new Bin());
    while (!bin.current?.freeRegions) {
      const slab = bin.others.pop() ?? this.newSlab(slabPages(size), size);
      if (slab.queued && slab.freeRegions > 0) {
        bin.partial--;
        bin.usedInPartial -= slab.usedRegions;
      }
      slab.queued = false;
      bin.current = slab;
    }
    return bin.current;
  }

  private newSlab(pages: number, size: number): Slab {
    const first = this.pages.take(pages);
    const slab = new Slab(first * PAGE, pages, size);
    for (let page = first; page < first + pages; page++) this.slabOfPage[page] = slab;
    this.activePages += pages;
    return slab;
  }

  private releaseSlab(slab: Slab): void {
    const first = slab.start / PAGE;
    this.slabOfPage.fill(null, first, first + slab.pages);
    this.pages.release(first, slab.pages);
    this.activePages -= slab.pages;
    // It may still be queued. Having no room, it is passed over when its turn comes.
    slab.freeRegions = 0;
  }
}

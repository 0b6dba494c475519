/** What Redis keeps of scripts and functions on its heap. Lua's own memory is apart, and `maxmemory` never sees it. */
import type { Bytes } from '../data/bytes';
import type { Address } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { dictBytes } from '../server/client-memory';
import { ENTRY_BYTES } from '../structures/dict';
import { sdsSize } from '../structures/sds';
import { allocationsOf } from '../values/string';
import { OBJECT_BYTES } from '../values/value';
import type { Registration } from './register-function';

const SHA_LENGTH = 40;
const LIBRARY_BYTES = 32;
const FUNCTION_BYTES = 40;
const REFERENCE_BYTES = 4;

export class CacheMemory {
  /** As `INFO` counts it. */
  bytes = 0;
  private readonly items = new Map<object, { addresses: Address[]; bytes: number; entries: number }>();
  private entries = 0;
  private buckets: Address = 0;
  private bucketBytes = 0;

  constructor(private readonly machine: Machine) {}

  addScript(script: { source: Bytes }): void {
    const record = this.machine.profile.traits.sizes.script;
    const sizes = [sdsSize(SHA_LENGTH), ...allocationsOf(script.source.length), ...(record ? [record] : [])];
    this.add(script, sizes, 1, OBJECT_BYTES);
  }

  addLibrary(library: { name: Bytes; source: Bytes; functions: ReadonlyMap<string, Registration> }): void {
    const sizes = [LIBRARY_BYTES, sdsSize(library.name.length), sdsSize(library.source.length)];
    for (const { name, description } of library.functions.values()) {
      sizes.push(FUNCTION_BYTES, REFERENCE_BYTES, sdsSize(name.length));
      if (typeof description === 'string') sizes.push(sdsSize(description.length));
    }
    this.add(library, sizes, library.functions.size, 0);
  }

  /** The table keeps its buckets. */
  delete(item: object): void {
    const { addresses, bytes, entries } = this.items.get(item)!;
    for (const address of addresses) this.machine.heap.free(address);
    this.bytes -= bytes;
    this.entries -= entries;
    this.items.delete(item);
  }

  free(): void {
    for (const item of this.items.keys()) this.delete(item);
    if (this.buckets) this.machine.heap.free(this.buckets);
  }

  private add(item: object, sizes: number[], entries: number, uncounted: number): void {
    const { heap } = this.machine;
    const bytes = sizes.reduce((sum, size) => sum + heap.classOf(size), entries * ENTRY_BYTES - uncounted);
    const all = [...sizes, ...Array<number>(entries).fill(ENTRY_BYTES)];
    this.items.set(item, { addresses: all.map((size) => heap.allocate(size)), bytes, entries });
    this.entries += entries;
    this.bytes += bytes;
    const needed = dictBytes(this.entries) - this.entries * ENTRY_BYTES;
    if (needed <= this.bucketBytes) return;
    if (this.buckets) heap.free(this.buckets);
    this.buckets = heap.allocate(needed);
    this.bytes += needed - this.bucketBytes;
    this.bucketBytes = needed;
  }
}

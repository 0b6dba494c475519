/** The keys of each slot. Redis threads a list through the keyspace's entries, for two more pointers in each. */
import type { Bytes } from '../data/bytes';
import type { Traits } from '../releases/traits';
import type { KeyIndex, Keyspace } from '../structures/key-table';
import { SLOTS, keySlot } from './key-slot';
import type { Ranges } from './ranges';

interface Link {
  readonly key: Bytes;
  newer: Link | null;
  older: Link | null;
}

export class SlotKeys implements KeyIndex {
  readonly bytesPerEntry: number;
  readonly counts = new Uint32Array(SLOTS);
  private readonly heads = new Map<number, Link>();
  private readonly links = new Map<Bytes, Link>();

  constructor(
    private readonly layout: Traits['slotKeys'],
    private readonly keys: Keyspace<unknown>,
  ) {
    this.bytesPerEntry = layout === 'linkedEntries' ? 16 : 0;
  }

  add(key: Bytes): void {
    const slot = keySlot(key);
    const link: Link = { key, newer: null, older: this.heads.get(slot) ?? null };
    if (link.older) link.older.newer = link;
    this.heads.set(slot, link);
    this.links.set(key, link);
    this.counts[slot]!++;
  }

  delete(key: Bytes): void {
    const slot = keySlot(key);
    const { newer, older } = this.links.get(key)!;
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    else if (older) this.heads.set(slot, older);
    else this.heads.delete(slot);
    this.links.delete(key);
    this.counts[slot]!--;
  }

  clear(): void {
    this.heads.clear();
    this.links.clear();
    this.counts.fill(0);
  }

  count(slot: number): number {
    return this.counts[slot] ?? 0;
  }

  /** The slots that have keys, in order. */
  occupied(): number[] {
    return [...this.heads.keys()].sort((a, b) => a - b);
  }

  /** Newest first; or sorted, from a radix tree; or in the order of the slot's own table. */
  list(slot: number, limit: number): Bytes[] {
    if (this.layout === 'tables')
      return Array.from(this.keys.partFor(slot) ?? [], ({ key }) => key).slice(0, limit);
    return this.layout === 'radixTree' ? this.newest(slot).sort().slice(0, limit) : this.newest(slot, limit);
  }

  private newest(slot: number, limit = Infinity): Bytes[] {
    const keys: Bytes[] = [];
    for (let link = this.heads.get(slot) ?? null; link && keys.length < limit; link = link.older)
      keys.push(link.key);
    return keys;
  }

  within(ranges: Ranges): Bytes[] {
    const keys: Bytes[][] = [];
    for (const [first, last] of ranges)
      for (let slot = first; slot <= last; slot++) if (this.count(slot) > 0) keys.push(this.newest(slot));
    return keys.flat();
  }
}

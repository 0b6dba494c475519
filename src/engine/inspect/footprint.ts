/** Where one key's bytes go. */
import type { Address, Allocated, Heap } from '../machine/heap';
import { effortOf, piecesOf } from '../memory/pieces';
import type { Database } from '../server/database';
import type { Entry } from '../structures/key-table';
import { ascending } from '../structures/rax-order';
import { QuicklistStore } from '../values/list';
import { IntValue, SharedInteger } from '../values/string';
import type { AnyValue } from '../values/types';
import type { Footprint } from './memory-frames';

const INTEGER_BYTES = 8;
/** A value with more elements or nodes is measured this many at a time. */
export const BATCH = 512;

class Tally {
  allocated = 0;
  rounding = 0;
  data = 0;

  constructor(private readonly heap: Heap) {}

  readonly visit = (address: Address): Address => {
    const slab = this.heap.slabAt(address);
    this.allocated += slab.size;
    this.rounding += slab.slackAt(address);
    return address;
  };

  requested(address: Address): number {
    const slab = this.heap.slabAt(address);
    return slab.size - slab.slackAt(address);
  }

  *addParts<P extends Allocated>(parts: Iterable<P>, dataOf: (part: P) => number): Generator<number> {
    let seen = 0;
    for (const part of parts) {
      part.relocate(this.visit);
      this.data += dataOf(part);
      if (++seen % BATCH === 0) yield seen;
    }
  }
}

/** Every allocation of a key, with its entry, its name and its deadline. It yields how many parts are done. */
export function* footprintOf(heap: Heap, db: Database, entry: Entry<AnyValue>): Generator<number, Footprint> {
  const tally = new Tally(heap);
  const { value } = entry;
  const deadline = db.expires.peek(entry.key, entry.hash);
  db.keys.relocateEntry(entry, tally.visit);
  if (deadline) db.expires.relocateEntry(deadline, tally.visit);

  const pieces = piecesOf(value);
  if (pieces) {
    pieces.relocateShell(tally.visit);
    yield* tally.addParts(pieces.all(), (piece) => piece.data);
  } else if (value.type === 'string') {
    value.relocate(tally.visit);
    if (!(value instanceof SharedInteger))
      tally.data += value instanceof IntValue ? INTEGER_BYTES : value.length;
  } else if (value.store instanceof QuicklistStore) {
    const { items } = value.store;
    for (const { address } of [value, items]) tally.visit(address);
    yield* tally.addParts(items.nodes(), (node) => tally.requested(node.dataAddress));
  } else if (value.type === 'stream') {
    // Its trees are walked in one go, so a caller in a hurry is told first.
    if (effortOf(value) > BATCH) yield effortOf(value);
    value.relocate(tally.visit);
    for (const node of ascending(value.store.nodes)) tally.data += node.size;
  } else {
    value.relocate(tally.visit);
    value.store.relocate((address) => {
      tally.data += tally.requested(address);
      return address;
    });
  }
  const data = tally.data + entry.key.length;
  return { data, overhead: tally.allocated - data - tally.rounding, rounding: tally.rounding };
}

export function sizeOf({ data, overhead, rounding }: Footprint): number {
  return data + overhead + rounding;
}

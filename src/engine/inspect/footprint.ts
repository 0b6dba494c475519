/** Where one key's bytes go. */
import type { Address, Allocated, Heap } from '../machine/heap';
import { effortOf, piecesOf } from '../memory/pieces';
import type { Database } from '../server/database';
import type { Entry } from '../structures/dict';
import { ascending } from '../structures/rax-order';
import { QuicklistStore } from '../values/list';
import { IntValue, SharedInteger } from '../values/string';
import type { AnyValue } from '../values/types';
import type { Footprint } from './memory-frames';

/** Of a value with more elements or nodes, the first stand for the rest. */
const MAX_PARTS = 16;
const INTEGER_BYTES = 8;
/** About what a node of a stream's tree or a pending entry takes. `MEMORY USAGE` allows five times as much. */
const TREE_NODE_BYTES = 48;

class Tally {
  allocated = 0;
  rounding = 0;
  data = 0;
  /** How many times over each allocation counts. */
  weight = 1;

  constructor(private readonly heap: Heap) {}

  readonly visit = (address: Address): Address => {
    const slab = this.heap.slabAt(address);
    this.allocated += slab.size * this.weight;
    this.rounding += slab.slackAt(address) * this.weight;
    return address;
  };

  requested(address: Address): number {
    const slab = this.heap.slabAt(address);
    return slab.size - slab.slackAt(address);
  }

  addParts<P extends Allocated>(parts: Iterable<P>, count: number, dataOf: (part: P) => number): void {
    this.weight = Math.max(1, count / MAX_PARTS);
    let seen = 0;
    for (const part of parts) {
      part.relocate(this.visit);
      this.data += dataOf(part) * this.weight;
      if (++seen === MAX_PARTS) break;
    }
    this.weight = 1;
  }
}

function addValue(tally: Tally, heap: Heap, value: AnyValue): void {
  const pieces = piecesOf(value);
  if (pieces) {
    pieces.relocateShell(tally.visit);
    tally.addParts(pieces.all(), value.length, (piece) => piece.data);
  } else if (value.type === 'string') {
    value.relocate(tally.visit);
    if (!(value instanceof SharedInteger))
      tally.data += value instanceof IntValue ? INTEGER_BYTES : value.length;
  } else if (value.store instanceof QuicklistStore) {
    const { items } = value.store;
    for (const { address } of [value, items]) tally.visit(address);
    tally.addParts(items.nodes(), items.nodeCount, (node) => tally.requested(node.dataAddress));
  } else if (value.type === 'stream') {
    const { nodes } = value.store;
    const before = tally.allocated;
    tally.addParts(ascending(nodes), nodes.size, (node) => node.size);
    const effort = effortOf(value);
    if (effort > MAX_PARTS) tally.allocated += effort * TREE_NODE_BYTES;
    else tally.allocated = before + heap.measure(value);
  } else {
    value.relocate(tally.visit);
    value.store.relocate((address) => {
      tally.data += tally.requested(address);
      return address;
    });
  }
}

/** With its entry, its name and its deadline. The buckets belong to no key. */
export function footprintOf(
  heap: Heap,
  db: Database,
  entry: Entry<AnyValue>,
): Footprint & { estimated: boolean } {
  const tally = new Tally(heap);
  const deadline = db.expires.peek(entry.key, entry.hash);
  db.keys.relocateEntry(entry, tally.visit);
  if (deadline) tally.visit(deadline.address);
  addValue(tally, heap, entry.value);
  const data = Math.round(tally.data) + entry.key.length;
  const rounding = Math.round(tally.rounding);
  const overhead = Math.max(0, Math.round(tally.allocated) - data - rounding);
  return { data, overhead, rounding, estimated: effortOf(entry.value) > MAX_PARTS };
}

export function sizeOf({ data, overhead, rounding }: Footprint): number {
  return data + overhead + rounding;
}

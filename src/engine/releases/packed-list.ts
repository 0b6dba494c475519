import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { toItem } from '../structures/listpack-format';
import { type PackedSequence, type Position, createPacked } from '../structures/packed';
import type { End, Verdict } from '../structures/quicklist';
import { TRACED_STOPS } from '../structures/walk';
import type { ListItems, ListStore } from '../values/list';

/** A list that would fit in one quicklist node: that node's block, without the node or the quicklist. */
export class PackedList implements ListStore, ListItems {
  constructor(
    private readonly machine: Machine,
    readonly packed: PackedSequence = createPacked(machine),
  ) {}

  get encoding(): PackedSequence['encoding'] {
    return this.packed.encoding;
  }

  get items(): ListItems {
    return this;
  }

  get length(): number {
    return this.packed.count;
  }

  texts(): Bytes[] {
    return this.packed.values();
  }

  push(end: End, value: Bytes): void {
    const { packed } = this;
    packed.insert((end === 'head' ? packed.first() : null) ?? packed.end, value);
  }

  pop(end: End): Bytes {
    const at = this.packed.seek(end === 'head' ? 0 : -1)!;
    const value = this.packed.get(at);
    this.packed.remove(at, 1);
    return value;
  }

  read(index: number, count: number, towards: End): Bytes[] {
    const values: Bytes[] = [];
    this.walk(index, towards, (at) => (values.push(this.packed.get(at)) < count ? 'next' : 'stop'));
    return values;
  }

  match(wanted: Bytes, from: End, visit: (equal: boolean) => Verdict): void {
    const item = toItem(wanted);
    const look = (at: Position): Verdict => visit(this.packed.holds(at, item));
    if (from === 'head') this.walk(0, 'tail', look);
    else this.walk(this.length - 1, 'head', look);
  }

  replace(index: number, value: Bytes): void {
    this.packed.replace(this.packed.seek(index)!, value);
  }

  insertBeside(pivot: Bytes, after: boolean, value: Bytes): boolean {
    const { packed } = this;
    const at = packed.find(pivot, 1);
    if (at !== null) packed.insert(after ? (packed.next(at) ?? packed.end) : at, value);
    return at !== null;
  }

  deleteRange(index: number, count: number): void {
    if (count > 0) this.packed.remove(this.packed.seek(index)!, count);
  }

  copy(): PackedList {
    return new PackedList(this.machine, createPacked(this.machine, this.packed.snapshot()));
  }

  usage(): number {
    return this.packed.usage;
  }

  relocate(visit: Relocate): void {
    this.packed.relocate(visit);
  }

  private walk(index: number, towards: End, visit: (at: Position) => Verdict): void {
    const { packed } = this;
    const { cpu, trace } = this.machine;
    const forward = towards === 'tail';
    const start = packed.seek(index)!;
    for (let at: Position | null = start, taken = 1; at !== null; taken++) {
      cpu.charge(COST.packedEntry);
      const verdict = visit(at);
      let next: Position | null = forward ? packed.next(at) : packed.previous(at);
      if (verdict === 'stop' || verdict === 'removeAndStop') next = null;
      if (next === null || taken <= TRACED_STOPS)
        trace?.step(packed, 'walk.item', { index, start, offset: at, taken });
      const removes = verdict === 'remove' || verdict === 'removeAndStop';
      if (removes) packed.remove(at, 1);
      // What followed a removed item has taken its place.
      if (removes && forward) next &&= at;
      else index += forward ? 1 : -1;
      at = next;
    }
  }
}

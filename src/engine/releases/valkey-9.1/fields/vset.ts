/**
 * Valkey's index of deadlines: one pointer, then a sorted vector of up to 127, then a radix tree of windows of time.
 * A window is 8,192 ms wide until it fills, and is in no order inside. One of 16 ms cannot split, and becomes a table.
 */
import { COST } from '../../../machine/cpu';
import type { Address, Relocate } from '../../../machine/heap';
import type { Machine } from '../../../machine/machine';
import { createTable } from '../../../structures/dict';
import type { KeyTable } from '../../../structures/key-table';
import { Rax } from '../../../structures/rax';
import { ascending } from '../../../structures/rax-order';
import type { TimedField } from '../../../values/field-expiry';
import { POINTER_BYTES } from '../../embedded/sizes';
import { type DeadlineIndex, type Group, firstOf, timeKey } from '../../fields/deadline-index';

const VECTOR_ITEMS = 127;
const VECTOR_HEADER_BYTES = 8;
const NARROWEST_MS = 16;
const WIDEST_MS = 8192;
const KEY_BYTES = 8;
/** Later deadlines share a window, so that the sums stay exact. It is 140,000 years away. */
const HORIZON = 2 ** 52;

const timeOf = ({ deadline }: TimedField): number => Math.min(Number(deadline), HORIZON);
const endOf = (item: TimedField, width: number): number => (Math.floor(timeOf(item) / width) + 1) * width;
const keyOf = (time: number): string => timeKey(time, KEY_BYTES);
const byTime = (a: TimedField, b: TimedField): number => timeOf(a) - timeOf(b);

/** A single pointer, a vector or a table. In a tree, all of its items are due before `bound`. */
class Holder<T extends TimedField> implements Group<T> {
  table: KeyTable<T> | null = null;
  /** Of the vector. A single item needs none. */
  address: Address = 0;

  constructor(
    private readonly machine: Machine,
    public vector: T[],
    public bound: number | null = null,
  ) {
    this.fit(vector.length > 1);
  }

  get size(): number {
    return this.table?.size ?? this.vector.length;
  }

  *items(): Generator<T> {
    if (!this.table) yield* this.vector;
    else for (const { value } of this.table) yield value;
  }

  insert(item: T, at = this.vector.length): void {
    if (!this.table && this.vector.length < VECTOR_ITEMS) {
      this.vector.splice(at, 0, item);
      return this.fit(this.vector.length > 1);
    }
    const table = (this.table ??= createTable<T>(this.machine, { keys: false }));
    this.machine.untraced(() => {
      for (const each of [...this.vector.splice(0), item]) table.add(each.field, each);
    });
    this.fit(false);
  }

  remove(item: T): void {
    const { machine, table, vector } = this;
    if (table) {
      machine.untraced(() => {
        table.delete(item.field);
        table.refit();
      });
      if (table.size > 1) return;
      this.vector = [...this.items()];
      machine.heap.release(table);
      this.table = null;
      return;
    }
    const at = vector.indexOf(item);
    machine.cpu.charge(at * POINTER_BYTES * COST.byte);
    // A window need not keep its order.
    if (this.bound !== null) vector[at] = vector.at(-1)!;
    vector.splice(this.bound === null ? at : -1, 1);
    this.fit(vector.length > 1);
  }

  /** Drops the first few. What is left of a vector stays one, however short. */
  shift(items: readonly T[]): void {
    if (this.table) return items.forEach((item) => this.remove(item));
    this.vector.splice(0, items.length);
    this.fit(this.vector.length > 0);
  }

  fit(wanted: boolean): void {
    const { heap } = this.machine;
    const size = VECTOR_HEADER_BYTES + POINTER_BYTES * this.vector.length;
    if (!wanted && this.address !== 0) heap.free(this.address);
    this.address = !wanted ? 0 : this.address === 0 ? heap.allocate(size) : heap.resize(this.address, size);
    if (wanted) heap.touch(this.address, size);
  }

  relocate(visit: Relocate): void {
    if (this.address !== 0) this.address = visit(this.address);
    this.table?.relocate(visit);
  }
}

export class Vset<T extends TimedField> implements DeadlineIndex<T> {
  size = 0;
  private root: Holder<T> | Rax<Holder<T>>;

  constructor(private readonly machine: Machine) {
    this.root = new Holder<T>(machine, []);
  }

  get form(): 'single' | 'vector' | 'windows' {
    return this.root instanceof Rax ? 'windows' : this.root.address === 0 ? 'single' : 'vector';
  }

  get groupCount(): number {
    return this.root instanceof Rax ? this.root.size : Math.min(1, this.size);
  }

  groups(from?: T): Iterable<Holder<T>> {
    if (this.root instanceof Rax) return ascending(this.root, from && keyOf(timeOf(from) + 1));
    return this.size > 0 ? [this.root] : [];
  }

  /** False only if nothing can be due yet. */
  mayHaveDue(now: number): boolean {
    const first = firstOf(this.groups());
    return (
      first !== undefined &&
      (first.bound === null ? timeOf(first.vector[0]!) : first.bound - WIDEST_MS) <= now
    );
  }

  add(item: T): void {
    this.size++;
    const { root } = this;
    if (root instanceof Rax) return this.addToWindow(root, item);
    if (root.size < VECTOR_ITEMS)
      return root.insert(item, root.vector.findLastIndex(({ deadline }) => deadline! < item.deadline!) + 1);

    const tree = (this.root = new Rax<Holder<T>>(this.machine, { owns: true }));
    const bound = endOf(root.vector[0]!, WIDEST_MS);
    if (bound === endOf(root.vector.at(-1)!, WIDEST_MS)) tree.insert(keyOf((root.bound = bound)), root);
    else {
      for (const each of root.vector) this.addToWindow(tree, each);
      root.fit(false);
    }
    this.addToWindow(tree, item);
  }

  remove(item: T): void {
    const holder = firstOf(this.groups(item))!;
    holder.remove(item);
    this.size--;
    this.tidy(holder);
  }

  /** Up to `most` items of the first group. A window gives none until it has ended, and then any. */
  due(now: number, most: number): T[] {
    const first = firstOf(this.groups());
    const due: T[] = [];
    if (!first || (first.bound ?? now) > now) return due;
    for (const item of first.items()) if (item.deadline! > now || due.push(item) === most) break;
    return due;
  }

  /** Drops what `due` has just given. */
  shift(items: readonly T[]): void {
    const first = firstOf(this.groups())!;
    first.shift(items);
    this.size -= items.length;
    this.tidy(first);
  }

  relocate(visit: Relocate): void {
    this.root.relocate(visit);
  }

  /** An empty window goes, and a tree of one small window is a sorted vector again. */
  private tidy(holder: Holder<T>): void {
    const tree = this.root;
    if (!(tree instanceof Rax)) return;
    if (holder.size === 0) tree.remove(keyOf(holder.bound!));
    const last = tree.size === 0 ? holder : firstOf(ascending(tree))!;
    if (tree.size > 1 || last.table || last.size >= VECTOR_ITEMS) return;
    tree.remove(keyOf(last.bound!));
    this.machine.heap.release(tree);
    last.bound = null;
    last.vector.sort(byTime);
    this.root = last;
  }

  private addToWindow(tree: Rax<Holder<T>>, item: T): void {
    const bound = endOf(item, WIDEST_MS);
    const window = firstOf(this.groups(item));
    if (!window || window.bound! > bound) tree.insert(keyOf(bound), new Holder(this.machine, [item], bound));
    else if (window.vector.length === VECTOR_ITEMS && this.split(tree, window)) this.addToWindow(tree, item);
    else window.insert(item);
  }

  /** Ends a full window just after its last item or, if it does so already, cuts it near its middle. */
  private split(tree: Rax<Holder<T>>, window: Holder<T>): boolean {
    const ends = window.vector.sort(byTime).map((item) => endOf(item, NARROWEST_MS));
    this.machine.cpu.charge(VECTOR_ITEMS * COST.hop);
    if (ends.at(-1)! < window.bound!) {
      tree.remove(keyOf(window.bound!));
      tree.insert(keyOf((window.bound = ends.at(-1)!)), window);
      return true;
    }
    const middle = VECTOR_ITEMS >> 1;
    const cuts = ends.flatMap((end, at) => (at > 0 && end > ends[at - 1]! ? at : []));
    const [cut] = cuts.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
    if (cut === undefined) return false;
    const earlier = new Holder(this.machine, window.vector.splice(0, cut), ends[cut - 1]);
    for (const half of [earlier, window]) half.fit(true);
    tree.insert(keyOf(earlier.bound!), earlier);
    return true;
  }
}

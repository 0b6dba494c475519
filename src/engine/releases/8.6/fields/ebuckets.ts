/**
 * Redis's index of deadlines. Up to 16 items are one sorted list, linked through the items themselves. More are cut
 * into such lists, the segments, under a radix tree of times. Only items of one instant share a bucket of several.
 */
import { COST } from '../../../machine/cpu';
import type { Address, Relocate } from '../../../machine/heap';
import type { Machine } from '../../../machine/machine';
import { Rax } from '../../../structures/rax';
import { ascending, descending } from '../../../structures/rax-order';
import { type DeadlineIndex, type Group, type Timed, firstOf, timeKey } from '../../fields/deadline-index';

const SEGMENT_ITEMS = 16;
const KEY_BYTES = 6;
const FIRST_HEADER_BYTES = 16;
const LATER_HEADER_BYTES = 24;
/** The tree's count of items. */
const COUNT_BYTES = 8;

interface Segment<T> {
  items: T[];
  bucket: Bucket<T>;
  previous: Segment<T> | null;
  next: Segment<T> | null;
}

class Bucket<T> implements Group<T> {
  head: Segment<T>;
  size: number;

  /** It has a header for each segment. None of its items is due before `bound`. */
  constructor(
    public bound: number,
    items: T[],
    public headers: Address[],
  ) {
    this.head = { items, bucket: this, previous: null, next: null };
    this.size = items.length;
  }

  *items(): Generator<T> {
    for (let segment: Segment<T> | null = this.head; segment; segment = segment.next) yield* segment.items;
  }

  relocate(visit: Relocate): void {
    this.headers = this.headers.map((header) => visit(header));
  }
}

const timeOf = ({ deadline }: Timed): number => Number(deadline);
const keyOf = (time: number): string => timeKey(time, KEY_BYTES);

/** Between two different times, as near to the middle as may be. 0 if all are the same. */
function cutOf(items: readonly Timed[]): number {
  const middle = items.length / 2;
  const cuts = items.flatMap((item, at) => (at > 0 && timeOf(item) > timeOf(items[at - 1]!) ? at : []));
  const [low, high] = [cuts.findLast((at) => at <= middle), cuts.find((at) => at > middle)];
  if (high === undefined) return low ?? 0;
  return high - middle <= middle - (low ?? 1) ? high : (low ?? 0);
}

export class Ebuckets<T extends Timed> implements DeadlineIndex<T> {
  size = 0;
  private list: T[] = [];
  private tree: Rax<Bucket<T>> | null = null;
  /** Redis finds an item's segment by following the links to its end. */
  private homes: Map<T, Segment<T>> | null = null;

  constructor(private readonly machine: Machine) {}

  get form(): 'list' | 'tree' {
    return this.tree ? 'tree' : 'list';
  }

  get groupCount(): number {
    return this.tree?.size ?? Math.min(1, this.size);
  }

  get first(): T | undefined {
    return (this.tree ? firstOf(ascending(this.tree))!.head.items : this.list)[0];
  }

  /** The first item, if its time has come. A tree leaves a bucket alone during its first millisecond. */
  due(now: number): T | undefined {
    const { first } = this;
    if (!first || timeOf(first) > now) return undefined;
    return this.homes?.get(first)?.bucket.bound === now ? undefined : first;
  }

  groups(from?: T): Iterable<Group<T>> {
    if (this.tree) return ascending(this.tree, keyOf((from && this.homes!.get(from)?.bucket.bound) ?? 0));
    return this.size > 0 ? [{ bound: null, size: this.size, items: () => this.list }] : [];
  }

  add(item: T): void {
    this.size++;
    if (!this.tree && this.list.length < SEGMENT_ITEMS) return this.insertSorted(this.list, item);
    const tree = this.tree ?? this.plant();
    const time = timeOf(item);
    const bucket = firstOf(descending(tree, keyOf(time)));
    if (!bucket) return void this.open(time, [item]);

    const { head } = bucket;
    if (!head.next) {
      if (head.items.length < SEGMENT_ITEMS) return this.put(bucket, item);
      const cut = cutOf(head.items);
      if (cut > 0) {
        bucket.size = cut;
        const later = this.open(timeOf(head.items[cut]!), head.items.splice(cut));
        return this.put(time < later.bound ? bucket : later, item);
      }
    }

    const instant = timeOf(head.items[0]!);
    if (instant >= time && instant !== bucket.bound) {
      tree.remove(keyOf(bucket.bound));
      tree.insert(keyOf((bucket.bound = instant)), bucket);
    }
    if (instant !== time) return void this.open(time, [item]);
    if (head.items.length === SEGMENT_ITEMS) {
      bucket.head = head.previous = { items: [], bucket, previous: null, next: head };
      bucket.headers.push(this.machine.heap.allocate(LATER_HEADER_BYTES));
    }
    this.put(bucket, item);
  }

  remove(item: T): void {
    const { heap, cpu } = this.machine;
    const segment = this.homes?.get(item);
    const items = segment?.items ?? this.list;
    const at = items.indexOf(item);
    cpu.charge((at + 1) * COST.hop);
    items.splice(at, 1);
    this.size--;
    if (!segment) return;

    const { bucket, previous, next } = segment;
    this.homes!.delete(item);
    bucket.size--;
    if (items.length > 0) return;
    heap.free(bucket.headers.pop()!);
    if (next) next.previous = previous;
    if (previous) previous.next = next;
    else if (next) bucket.head = next;
    else this.tree!.remove(keyOf(bucket.bound));
    if (this.size > 0) return;
    heap.release(this.tree!);
    this.tree = this.homes = null;
  }

  relocate(visit: Relocate): void {
    this.tree?.relocate(visit);
  }

  private plant(): Rax<Bucket<T>> {
    const { heap, profile } = this.machine;
    const tree = (this.tree = new Rax<Bucket<T>>(this.machine, { owns: true }));
    tree.address = heap.resize(tree.address, profile.traits.sizes.rax + COUNT_BYTES);
    this.homes = new Map();
    this.open(timeOf(this.list[0]!), this.list.splice(0));
    return tree;
  }

  private open(bound: number, items: T[]): Bucket<T> {
    const bucket = new Bucket(bound, items, [this.machine.heap.allocate(FIRST_HEADER_BYTES)]);
    for (const item of items) this.homes!.set(item, bucket.head);
    this.tree!.insert(keyOf(bound), bucket);
    return bucket;
  }

  private put(bucket: Bucket<T>, item: T): void {
    this.insertSorted(bucket.head.items, item);
    this.homes!.set(item, bucket.head);
    bucket.size++;
    this.machine.heap.touch(bucket.headers[0]!);
  }

  private insertSorted(items: T[], item: T): void {
    const at = items.findLastIndex((other) => timeOf(other) <= timeOf(item)) + 1;
    this.machine.cpu.charge(at * COST.hop);
    items.splice(at, 0, item);
  }
}

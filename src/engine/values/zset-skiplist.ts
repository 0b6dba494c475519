/** A large sorted set: a skiplist for order and ranks, and a dict from member to node for `ZSCORE` in one hop. */
import type { Bytes } from '../data/bytes';
import type { Address, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import { createTable } from '../structures/dict';
import type { KeyTable } from '../structures/key-table';
import type { Range, Scored } from '../structures/range';
import { Skiplist } from '../structures/skiplist';
import type { SkiplistNode } from '../structures/skiplist-node';
import { extrapolate } from './value';
import type { Slice, SortedStore } from './zset-store';

/** The two pointers. */
export const ZSET_BYTES = 16;
/** The members belong to the skiplist. */
const OWNS_NOTHING = { use: 'zset', keys: false } as const;

export class SkiplistSorted implements SortedStore {
  readonly encoding = 'skiplist';
  address: Address;
  readonly dict: KeyTable<SkiplistNode>;
  readonly list: Skiplist;

  constructor(private readonly machine: Machine) {
    this.address = machine.heap.allocate(ZSET_BYTES);
    this.dict = createTable(machine, OWNS_NOTHING);
    this.list = new Skiplist(machine);
  }

  get length(): number {
    return this.list.length;
  }

  score(member: Bytes): number | null {
    return this.dict.find(member)?.value.score ?? null;
  }

  update(member: Bytes, choose: (score: number) => number | null): boolean {
    const entry = this.dict.find(member);
    if (!entry) return false;
    const score = choose(entry.value.score);
    if (score !== null) this.dict.setValue(entry, this.list.rescore(entry.value, score));
    return true;
  }

  insert(member: Bytes, score: number): void {
    const node = this.list.insert(score, member);
    this.dict.add(node.member, node);
  }

  delete(member: Bytes): boolean {
    const removed = this.deleteWithoutShrinking(member);
    if (removed) this.dict.refit();
    return removed;
  }

  deleteWithoutShrinking(member: Bytes): boolean {
    const entry = this.dict.delete(member);
    if (entry) this.list.delete(entry.value);
    return entry !== null;
  }

  rank(member: Bytes): number | null {
    const entry = this.dict.find(member);
    return entry ? this.list.rankOf(entry.value) - 1 : null;
  }

  byRank(start: number, count: number, reverse: boolean): Scored[] {
    const { list } = this;
    const end = reverse ? list.tail : list.first;
    let node = start === 0 ? end : list.atRank(reverse ? list.length - start : start + 1);
    const elements: Scored[] = [];
    for (; node && elements.length < count; node = list.walk(node, reverse)) elements.push(node);
    return elements;
  }

  inRange(range: Range, { reverse, offset, count }: Slice): Scored[] {
    const { list } = this;
    const elements: Scored[] = [];
    if (offset < 0 && this.machine.profile.traits.offsetsFromEnd) offset += this.countIn(range);
    let node = reverse ? list.lastIn(range) : list.firstIn(range);
    // Spans could jump there, but Redis 7.0 walks: a large offset is slow.
    for (; node && offset !== 0; offset--) node = list.walk(node, reverse);
    for (; node && elements.length !== count; node = list.walk(node, reverse)) {
      if (!(reverse ? range.reachesMin(node) : range.withinMax(node))) break;
      elements.push(node);
    }
    return elements;
  }

  /** The difference of two ranks, with no walk between them. */
  countIn(range: Range): number {
    const { list } = this;
    const first = list.firstIn(range);
    if (!first) return 0;
    const before = list.rankOf(first) - 1;
    const last = list.lastIn(range);
    return (last ? list.rankOf(last) : list.length) - before;
  }

  deleteRanks(start: number, count: number): void {
    this.list.deleteRanks(start + 1, count, (member) => this.dict.delete(member));
    this.dict.refit();
  }

  deleteRange(range: Range): void {
    this.list.deleteRange(range, (member) => this.dict.delete(member));
    this.dict.refit();
  }

  elements(): Scored[] {
    return this.machine.untraced(() => this.byRank(0, this.length, false));
  }

  random(): Scored {
    return this.dict.random().value;
  }

  /** From the tail, so that each insert is at the head and needs no search. */
  copy(): SkiplistSorted {
    const copy = new SkiplistSorted(this.machine);
    copy.dict.resize(this.length);
    for (let node = this.list.tail; node; node = node.backward) copy.insert(node.member, node.score);
    return copy;
  }

  usage(heap: Heap, samples: number): number {
    const { dict, list } = this;
    const { sizes } = this.machine.profile.traits;
    const head = sizes.skiplist ? sizes.skiplist + heap.sizeAt(list.header.address) : sizes.skiplistHead;
    const sizeOf = ({ address, memberAddress }: SkiplistNode): number =>
      dict.entryBytes + (memberAddress && heap.sizeAt(memberAddress)) + heap.sizeAt(address);
    return ZSET_BYTES + head + dict.shellBytes + extrapolate(list, list.length, samples, sizeOf);
  }

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
    this.dict.relocate(visit);
    this.list.relocate(visit);
  }
}

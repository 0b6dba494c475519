/** A sorted set (`t_zset.c`): a listpack while it is small, and then a skiplist with a dict. */
import type { Bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import type { Conversion } from './encoding';
import { createPacked } from '../structures/packed';
import { Collection } from './collection';
import type { ValueContext } from './value';
import { PackedSorted } from './zset-packed';
import { SkiplistSorted } from './zset-skiplist';
import type { SortedStore } from './zset-store';

export class SortedSetValue extends Collection<SortedStore> {
  /** `zsetTypeCreate`: empty, in the encoding that suits `count` members, of which the first is `length` bytes long. */
  static create(context: ValueContext, count: number, length: number): SortedSetValue {
    const { machine, limits } = context;
    if (count <= limits['zset-max-listpack-entries'] && length <= limits['zset-max-listpack-value'])
      return new SortedSetValue(context, new PackedSorted(machine, createPacked(machine)));
    return new SortedSetValue(context, skiplistFor(machine, count));
  }

  /** The same for a `ZADD` of `count` members, of which only some releases take note. */
  static createFor(context: ValueContext, count: number, first: Bytes): SortedSetValue {
    return SortedSetValue.create(
      context,
      context.machine.profile.traits.convertsUpFront ? count : 1,
      first.length,
    );
  }

  /** `zsetConvertToListpackIfNeeded`: a set operation builds a skiplist, and packs it if it turned out small. */
  static fromResult(context: ValueContext, result: SkiplistSorted): SortedSetValue {
    const { machine, limits } = context;
    const elements = result.length <= limits['zset-max-listpack-entries'] ? result.elements() : null;
    if (!elements?.every(({ member }) => member.length <= limits['zset-max-listpack-value'])) {
      return new SortedSetValue(context, result);
    }
    const packed = new PackedSorted(machine, createPacked(machine));
    for (const element of elements) packed.append(element);
    machine.heap.release(result);
    return new SortedSetValue(context, packed);
  }

  get type(): 'zset' {
    return 'zset';
  }

  /** Of a member that is absent. Unlike a hash, a sorted set converts before the insert that would not fit. */
  insert(member: Bytes, score: number): void {
    const why =
      this.store instanceof PackedSorted &&
      (this.exceeds('zset-max-listpack-entries', this.length + 1) ??
        this.exceeds('zset-max-listpack-value', member.length));
    if (why) this.convertFor(why, this.length + 1);
    this.store.insert(member, score);
  }

  /** Ahead of a write of `count` members. */
  expect(count: number, longest?: Bytes): void {
    const why =
      this.store instanceof PackedSorted &&
      (this.batchExceeds('zset-max-listpack-entries', count) ||
        (longest && this.exceeds('zset-max-listpack-value', longest.length)));
    if (why) this.convertFor(why, count);
  }

  copy(): SortedSetValue {
    return new SortedSetValue(this.context, this.store.copy());
  }

  private convertFor(why: Conversion, count: number): void {
    const target = skiplistFor(this.context.machine, count);
    this.convert(
      why,
      target,
      () => this.store.elements(),
      (element) => {
        target.insert(element.member, element.score);
        return element.member;
      },
    );
  }
}

export function skiplistFor(machine: Machine, count: number): SkiplistSorted {
  const sorted = new SkiplistSorted(machine);
  if (machine.profile.traits.convertsUpFront) sorted.dict.resize(count);
  return sorted;
}

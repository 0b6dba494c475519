/** A sorted set (`t_zset.c`): a listpack while it is small, and then a skiplist with a dict. */
import type { Bytes } from '../data/bytes';
import { createPacked } from '../structures/packed';
import { Collection } from './collection';
import type { ValueContext } from './value';
import { PackedSorted } from './zset-packed';
import { SkiplistSorted } from './zset-skiplist';
import type { SortedStore } from './zset-store';

export class SortedSetValue extends Collection<SortedStore> {
  static create(context: ValueContext, encoding: 'listpack' | 'skiplist'): SortedSetValue {
    const { machine } = context;
    const store =
      encoding === 'listpack'
        ? new PackedSorted(machine, createPacked(machine))
        : new SkiplistSorted(machine);
    return new SortedSetValue(context, store);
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
    if (why) {
      const target = new SkiplistSorted(this.context.machine);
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
    this.store.insert(member, score);
  }

  copy(): SortedSetValue {
    return new SortedSetValue(this.context, this.store.copy());
  }
}

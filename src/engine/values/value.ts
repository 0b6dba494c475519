import type { Address, Allocated, Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Encoding, ValueType } from './encoding';
import type { AnyListStore } from './list';

/** Type, encoding, the LRU or LFU field, a reference count and a pointer. */
export const OBJECT_BYTES = 16;

export type LimitSetting =
  | 'hash-max-listpack-entries'
  | 'hash-max-listpack-value'
  | 'set-max-intset-entries'
  | 'set-max-listpack-entries'
  | 'set-max-listpack-value'
  | 'zset-max-listpack-entries'
  | 'zset-max-listpack-value'
  | 'list-max-listpack-size'
  | 'list-compress-depth';

/** What a value needs of its server. The limits are live: a change applies to the next write. */
export interface ValueContext {
  readonly machine: Machine;
  readonly limits: Readonly<Record<LimitSetting, number>>;
  readonly debug?: { readonly plainNodeBytes: number; newList?: () => AnyListStore };
}

/** A `robj`: what a key points to. */
export abstract class Value implements Allocated {
  /** 24 bits: the second of the last access or, under an LFU policy, a minute and a counter. */
  lru = 0;
  /** In a release that keeps deadlines in objects. Values of the others do not pay for the property. */
  declare hasDeadlineField?: boolean;

  constructor(public address: Address) {}

  abstract get type(): ValueType;
  abstract get encoding(): Encoding;
  /** Bytes of a string; otherwise elements. */
  abstract get length(): number;

  /** `objectComputeSize`: an estimate from the first `samples` elements. */
  abstract usage(heap: Heap, samples: number): number;

  relocate(visit: Relocate): void {
    this.address = visit(this.address);
  }
}

/** `count` times the mean size of the first few. Redis drops the fraction only from the object's total. */
export function extrapolate<T>(
  items: Iterable<T>,
  count: number,
  samples: number,
  sizeOf: (item: T) => number,
): number {
  let total = 0;
  let seen = 0;
  for (const item of items) {
    total += sizeOf(item);
    if (++seen >= samples) break;
  }
  return seen === 0 ? 0 : (total / seen) * count;
}

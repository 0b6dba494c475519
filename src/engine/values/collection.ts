import type { Bytes } from '../data/bytes';
import type { Allocated, Heap, Relocate } from '../machine/heap';
import type { Conversion, Encoding } from './encoding';
import { limitName } from '../releases/settings';
import type { Entry, KeyTable } from '../structures/key-table';
import { type LimitSetting, OBJECT_BYTES, Value, type ValueContext, extrapolate } from './value';

/** The rest of a conversion is more of the same. */
export const TRACED_MOVES = 8;

/** The structures of one encoding of a type. */
export interface Store extends Allocated {
  readonly encoding: Encoding;
  readonly length: number;
  /** What `MEMORY USAGE` counts beyond the object. An estimate may have a fraction. */
  usage(heap: Heap, samples: number): number;
}

/** A list, hash, set or sorted set: an object that points to a store, which it may exchange for a larger kind. */
export abstract class Collection<S extends Store = Store> extends Value {
  /** The store that a conversion is filling. */
  incoming: S | null = null;
  converted: ({ from: Encoding } & Conversion) | null = null;

  constructor(
    protected readonly context: ValueContext,
    public store: S,
  ) {
    super(context.machine.heap.allocate(OBJECT_BYTES));
  }

  get encoding(): Encoding {
    return this.store.encoding;
  }

  get length(): number {
    return this.store.length;
  }

  usage(heap: Heap, samples: number): number {
    return Math.trunc(OBJECT_BYTES + this.store.usage(heap, samples));
  }

  override relocate(visit: Relocate): void {
    super.relocate(visit);
    this.store.relocate(visit);
  }

  /** The reason to convert, if `actual` is over the setting's limit. */
  protected exceeds(setting: LimitSetting, actual: number, reason?: 'batch'): Conversion | null {
    const limit = this.context.limits[setting];
    if (actual <= limit) return null;
    return {
      reason: reason ?? (setting.endsWith('value') ? 'length' : 'entries'),
      setting: limitName(this.context.machine.profile, setting),
      limit,
      actual,
    };
  }

  /** The same for a command that brings `count` items, in a release that does not wait to see how many are new. */
  protected batchExceeds(setting: LimitSetting, count: number): Conversion | null {
    return this.context.machine.profile.traits.convertsUpFront ? this.exceeds(setting, count, 'batch') : null;
  }

  /** Fills `target` all at once, and frees the old store. `move` adds one element and returns its name. */
  convert<T>(why: Conversion, target: S, read: () => readonly T[], move: (element: T) => Bytes): void {
    const { machine } = this.context;
    const { heap, trace } = machine;
    const from = this.encoding;
    const to = target.encoding;
    // The moves tell of this walk.
    const elements = machine.untraced(read);
    const total = elements.length;
    trace?.step(this, 'convert.start', { type: this.type, from, to, ...why });

    this.incoming = target;
    elements.forEach((item, index) => {
      const element = machine.untraced(() => move(item));
      if (index < TRACED_MOVES)
        trace?.step(this, 'convert.move', { element, position: index + 1, total, to });
    });
    if (total > TRACED_MOVES) trace?.step(this, 'convert.rest', { count: total - TRACED_MOVES });

    const bytesBefore = heap.measure(this.store);
    heap.release(this.store);
    heap.touch(this.address);
    this.store = target;
    this.incoming = null;
    this.converted = { from, ...why };
    trace?.step(this, 'convert.done', { from, to, bytesBefore, bytesAfter: heap.measure(target) });
  }
}

/** A dict as `MEMORY USAGE` sees it: its structures unrounded, and what `owned` finds behind each entry. */
export function dictUsage<V>(dict: KeyTable<V>, samples: number, owned: (entry: Entry<V>) => number): number {
  const entries = extrapolate(dict, dict.size, samples, (entry) => dict.entryBytes + owned(entry));
  return dict.shellBytes + entries;
}

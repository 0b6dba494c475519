import type { Bytes } from '../data/bytes';
import type { Heap, Relocate } from '../machine/heap';
import type { Machine } from '../machine/machine';
import type { Conversion } from './encoding';
import type { LinkedList } from '../releases/6.2/linked-list';
import type { PackedList } from '../releases/packed-list';
import { Quicklist, byteLimitOf } from '../structures/quicklist';
import { Collection, type Store } from './collection';
import { type ValueContext, extrapolate } from './value';

/** What commands can do to a list, whatever its encoding. Indexes count from 0 and must be in range. */
export type ListItems = Pick<
  Quicklist,
  'push' | 'pop' | 'read' | 'match' | 'replace' | 'insertBeside' | 'deleteRange'
>;

export type AnyListStore = QuicklistStore | PackedList | LinkedList;

export interface ListStore extends Store {
  readonly items: ListItems;
  copy(): AnyListStore;
}

export class QuicklistStore implements ListStore {
  readonly encoding = 'quicklist';

  constructor(
    private readonly machine: Machine,
    readonly items: Quicklist,
  ) {}

  get length(): number {
    return this.items.count;
  }

  usage(heap: Heap, samples: number): number {
    const { items } = this;
    const { sizes } = this.machine.profile.traits;
    return (
      sizes.quicklist +
      extrapolate(
        items.nodes(),
        items.nodeCount,
        samples,
        (node) => sizes.quicklistNode + heap.usageOf(node.dataAddress, node.lzf?.length ?? node.size),
      )
    );
  }

  copy(): QuicklistStore {
    return new QuicklistStore(this.machine, this.items.copy());
  }

  relocate(visit: Relocate): void {
    this.items.relocate(visit);
  }
}

function emptyQuicklist({ debug, machine, limits }: ValueContext): QuicklistStore {
  const Kind = machine.profile.parts.Quicklist ?? Quicklist;
  const items = new Kind(machine, limits['list-max-listpack-size'], limits['list-compress-depth'], debug);
  return new QuicklistStore(machine, items);
}

/**
 * A list is a quicklist, which keeps the settings that it was created under. From Redis 7.2, one that fits in a node
 * is a bare listpack. It turns back only at half that size, so that pushing and popping at the limit converts nothing.
 */
export class ListValue extends Collection<AnyListStore> {
  static create(context: ValueContext): ListValue {
    const { debug, machine } = context;
    return new ListValue(
      context,
      debug?.newList?.() ?? machine.profile.parts.packedList?.(machine) ?? emptyQuicklist(context),
    );
  }

  /** For items of unknown number. `packIfSmall` is due after them. */
  static createQuicklist(context: ValueContext): ListValue {
    return new ListValue(context, emptyQuicklist(context));
  }

  get type(): 'list' {
    return 'list';
  }

  get items(): ListItems {
    return this.store.items;
  }

  /** Ahead of a write of the texts from `from` on. */
  expect(texts: readonly Bytes[], from = 0): void {
    const { store } = this;
    if (store.encoding !== 'listpack') return;
    const added = texts.slice(from);
    const size = added.reduce((sum, text) => sum + text.length, store.packed.size);
    const fill = this.fill(store.length + added.length, size, 1);
    if (fill.actual <= fill.limit) return;
    this.rewrap({ reason: 'outgrown', ...fill }, 'quicklist', () => {
      const list = emptyQuicklist(this.context);
      if (store.length > 0) list.items.appendNode(store.packed, false);
      else this.context.machine.heap.release(store);
      return list;
    });
  }

  /** After a removal. */
  packIfShrunk(): void {
    this.packIfSmall(2);
  }

  /** It must be one node, filled to no more than one part in `parts`. */
  packIfSmall(parts = 1): void {
    const { store } = this;
    const { machine, limits } = this.context;
    const { packedList } = machine.profile.parts;
    if (!packedList || !(store instanceof QuicklistStore)) return;
    const { head, nodeCount } = store.items;
    if (!head || nodeCount > 1 || head.plain) return;
    // On the way back, a limit by count leaves the bytes unchecked.
    const fill = this.fill(head.count, limits['list-max-listpack-size'] < 0 ? head.size : 0, parts);
    if (fill.actual > fill.limit) return;
    this.rewrap({ reason: 'shrunk', ...fill }, 'listpack', () => packedList(machine, store.items.dissolve()));
    if (parts === 1) this.converted = null;
  }

  copy(): ListValue {
    return new ListValue(this.context, this.store.copy());
  }

  /** How a node of this count and size stands against one part in `parts` of its limit. */
  fill(count: number, size: number, parts: number): Omit<Extract<Conversion, { unit: unknown }>, 'reason'> {
    const setting = 'list-max-listpack-size';
    const fill = this.context.limits[setting];
    return fill < 0 || size > byteLimitOf(fill)
      ? { setting, unit: 'bytes', actual: size, limit: byteLimitOf(fill) / parts }
      : { setting, unit: 'entries', actual: count, limit: Math.floor(Math.max(fill, 1) / parts) };
  }

  /** A conversion that copies nothing: the block stays, and what is around it comes or goes. */
  private rewrap(
    why: Conversion,
    to: 'listpack' | 'quicklist',
    exchange: () => QuicklistStore | PackedList,
  ): void {
    const { machine } = this.context;
    const { heap, trace } = machine;
    const from = this.encoding;
    trace?.step(this, 'convert.start', { type: 'list', from, to, ...why });
    const bytesBefore = heap.measure(this.store);
    this.store = machine.untraced(exchange);
    heap.touch(this.address);
    this.converted = { from, ...why };
    trace?.step(this, 'convert.done', { from, to, bytesBefore, bytesAfter: heap.measure(this.store) });
  }
}

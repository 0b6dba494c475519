import type { Heap, Relocate } from '../machine/heap';
import { Quicklist } from '../structures/quicklist';
import { QUICKLIST_BYTES } from '../structures/quicklist-chain';
import { NODE_BYTES } from '../structures/quicklist-node';
import { Collection, type Store } from './collection';
import { type ValueContext, extrapolate } from './value';

/** What commands can do to a list, whatever its encoding. Indexes count from 0 and must be in range. */
export type ListItems = Pick<
  Quicklist,
  'push' | 'pop' | 'read' | 'match' | 'replace' | 'insertBeside' | 'deleteRange'
>;

interface ListStore extends Store {
  readonly items: ListItems;
  copy(): ListStore;
}

export class QuicklistStore implements ListStore {
  readonly encoding = 'quicklist';

  constructor(readonly items: Quicklist) {}

  get length(): number {
    return this.items.count;
  }

  usage(heap: Heap, samples: number): number {
    const { items } = this;
    return (
      QUICKLIST_BYTES +
      extrapolate(
        items.nodes(),
        items.nodeCount,
        samples,
        (node) => NODE_BYTES + heap.sizeAt(node.dataAddress),
      )
    );
  }

  copy(): QuicklistStore {
    return new QuicklistStore(this.items.copy());
  }

  relocate(visit: Relocate): void {
    this.items.relocate(visit);
  }
}

/** In Redis 7.0 a list is always a quicklist, and keeps the settings that it was created under. */
export class ListValue extends Collection<ListStore> {
  static create(context: ValueContext): ListValue {
    const { debug, machine, limits } = context;
    const items = new Quicklist(
      machine,
      limits['list-max-listpack-size'],
      limits['list-compress-depth'],
      debug,
    );
    return new ListValue(context, new QuicklistStore(items));
  }

  get type(): 'list' {
    return 'list';
  }

  get items(): ListItems {
    return this.store.items;
  }

  copy(): ListValue {
    return new ListValue(this.context, this.store.copy());
  }
}

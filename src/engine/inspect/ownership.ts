import type { PackedSequence } from '../structures/packed';
import type { Store } from '../values/collection';
import { QuicklistStore } from '../values/list';
import { IntegerSet } from '../values/set';
import { RawValue } from '../values/string';
import type { AnyValue } from '../values/types';
import { SkiplistSorted } from '../values/zset-skiplist';
import { findNode, holdsPacked } from './quicklist-frame';

/** A value's store that is one bare listpack or ziplist. */
export type PackedStore = Store & { readonly packed: PackedSequence };

export function isPacked(store: Store): store is PackedStore {
  return 'packed' in store;
}

/** What part of a value a step's source is, if any. A structure does not know whose it is. */
export function partOf(value: AnyValue, source: object): 'value' | 'companion' | null {
  if (source === value) return 'value';
  if (value.type === 'string') return value instanceof RawValue && source === value.sds ? 'value' : null;
  if (value.type === 'stream') return source === value.store || source === value.store.nodes ? 'value' : null;
  const { store } = value;
  if (source === store) return 'value';
  if (store instanceof SkiplistSorted)
    return source === store.list ? 'value' : source === store.dict ? 'companion' : null;
  const owns =
    (isPacked(store) && source === store.packed) ||
    (store instanceof IntegerSet && source === store.intset) ||
    (store instanceof QuicklistStore &&
      (source === store.items || findNode(store.items, (node) => holdsPacked(node, source)) !== null)) ||
    ('dict' in store && source === store.dict);
  return owns ? 'value' : null;
}

import { QuicklistStore } from '../values/list';
import { PackedPairs } from '../values/packed-pairs';
import { IntegerSet } from '../values/set';
import { RawValue } from '../values/string';
import type { AnyValue } from '../values/types';
import { SkiplistSorted } from '../values/zset-skiplist';
import { findNode, holdsPacked } from './quicklist-frame';

/** What part of a value a step's source is, if any. A structure does not know whose it is. */
export function partOf(value: AnyValue, source: object): 'value' | 'companion' | null {
  if (source === value) return 'value';
  if (value.type === 'string') return value instanceof RawValue && source === value.sds ? 'value' : null;
  if (value.type === 'stream') return source === value.store || source === value.store.nodes ? 'value' : null;
  const { store } = value;
  if (store instanceof SkiplistSorted)
    return source === store.list ? 'value' : source === store.dict ? 'companion' : null;
  const owns =
    (store instanceof PackedPairs && source === store.packed) ||
    (store instanceof IntegerSet && source === store.intset) ||
    (store instanceof QuicklistStore &&
      (source === store.items || findNode(store.items, (node) => holdsPacked(node, source)) !== null)) ||
    ('dict' in store && source === store.dict);
  return owns ? 'value' : null;
}

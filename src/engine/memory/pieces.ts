/** A value as the allocations that it is made of, for work that takes a large one a little at a time. */
import type { Relocate } from '../machine/heap';
import type { Entry, KeyTable } from '../structures/key-table';
import { ascending } from '../structures/rax-order';
import { HashTable } from '../values/hash';
import { QuicklistStore } from '../values/list';
import { SetTable } from '../values/set';
import type { AnyValue } from '../values/types';
import { SkiplistSorted } from '../values/zset-skiplist';

/** `lazyfreeGetFreeEffort`: roughly, how many allocations there are. A packed value is one, however long. */
export function effortOf(value: AnyValue): number {
  if (value.type === 'stream') {
    const { nodes, groups } = value.store;
    const [first] = groups ? ascending(groups) : [];
    return nodes.nodeCount + (first ? groups!.size * (1 + first.pending.size) : 0);
  }
  if (value.type === 'list' && value.store instanceof QuicklistStore) return value.store.items.nodeCount;
  return value.encoding === 'hashtable' || value.encoding === 'skiplist' ? value.length : 1;
}

/** An element of a table or a skiplist. */
export interface Piece {
  /** The bytes of it that are the user's. */
  readonly data: number;
  relocate(visit: Relocate): void;
}

export interface Pieces {
  /** All that belongs to no element. */
  relocateShell(visit: Relocate): void;
  /** Of a value that no longer changes. */
  all(): Generator<Piece>;
  /** Of a value that may change between calls: as `SCAN` does it. */
  scan(cursor: number, visit: (piece: Piece) => void): number;
}

const SCORE_BYTES = 8;

/** Null unless the value has a dict to find its elements by. */
export function piecesOf(value: AnyValue): Pieces | null {
  if (value.type === 'string') return null;
  const { store } = value;
  if (store instanceof SetTable) return through(value, store.dict, () => 0);
  if (store instanceof HashTable) {
    return {
      ...through(
        value,
        store.dict,
        (sds) => sds.text.length,
        (sds, visit) => sds.relocate(visit),
      ),
      relocateShell(visit) {
        value.address = visit(value.address);
        store.relocateShell(visit);
      },
    };
  }
  if (!(store instanceof SkiplistSorted)) return null;
  const pieces = through(
    value,
    store.dict,
    () => SCORE_BYTES,
    (node, visit) => node.relocate(visit),
  );
  return {
    ...pieces,
    relocateShell(visit) {
      pieces.relocateShell(visit);
      store.address = visit(store.address);
      store.list.relocateShell(visit);
    },
  };
}

function through<V>(
  value: AnyValue,
  dict: KeyTable<V>,
  dataOf: (item: V) => number,
  relocateItem?: (item: V, visit: Relocate) => void,
): Pieces {
  const pieceOf = (entry: Entry<V>): Piece => ({
    data: entry.key.length + dataOf(entry.value),
    relocate(visit) {
      dict.relocateEntry(entry, visit);
      relocateItem?.(entry.value, visit);
    },
  });
  return {
    relocateShell(visit) {
      value.address = visit(value.address);
      dict.relocateShell(visit);
    },
    *all() {
      for (const entry of dict) yield pieceOf(entry);
    },
    scan: (cursor, visit) => dict.scan(cursor, (entry) => visit(pieceOf(entry))),
  };
}

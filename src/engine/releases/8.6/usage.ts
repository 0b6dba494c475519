/** Redis 8's `MEMORY USAGE`: running totals, so it ignores `SAMPLES`. Packed blocks count their bytes in use. */
import type { Machine } from '../../machine/machine';
import { ascending } from '../../structures/rax-order';
import { sdsSize } from '../../structures/sds';
import { QuicklistStore } from '../../values/list';
import { SetTable } from '../../values/set';
import type { StreamStore } from '../../values/stream';
import { RawValue } from '../../values/string';
import type { AnyValue } from '../../values/types';
import { SkiplistSorted, ZSET_BYTES } from '../../values/zset-skiplist';
import { countedSize } from '../embedded/sizes';
import type { DirectDict } from './dict';

function streamUsage(machine: Machine, stream: StreamStore): number {
  const { heap } = machine;
  let total = heap.measure(stream);
  for (const node of ascending(stream.nodes)) total -= node.allocated - node.size;
  for (const { consumers } of stream.allGroups)
    for (const { name } of ascending(consumers))
      total -= heap.classOf(sdsSize(name.length)) - countedSize(machine, name.length);
  return total;
}

function beyondObject(machine: Machine, value: AnyValue): number {
  const { heap, profile } = machine;
  const { sizes } = profile.traits;
  if (value.type === 'string') {
    if (!(value instanceof RawValue)) return 0;
    return value.sds.header === 1 ? sdsSize(value.length) : heap.sizeAt(value.sds.address);
  }
  if (value.type === 'stream') return streamUsage(machine, value.store);
  const { store } = value;
  if (store instanceof QuicklistStore) {
    let total = heap.sizeAt(store.items.address);
    for (const { address, lzf, size } of store.items.nodes())
      total += heap.sizeAt(address) + (lzf ? sizes.lzfHeader + lzf.length : size);
    return total;
  }
  if (!(store instanceof SetTable || store instanceof SkiplistSorted)) return store.usage(heap, Infinity);
  const table = store.dict.shellBytes + store.dict.size * store.dict.entryBytes;
  if (store instanceof SetTable) return table + (store.dict as DirectDict<null>).keyBytes;
  const { address, header, held } = store.list;
  return table + ZSET_BYTES + heap.sizeAt(address) + heap.sizeAt(header.address) + held;
}

export function keyUsage(machine: Machine, value: AnyValue): number {
  return machine.heap.sizeAt(value.address) + beyondObject(machine, value);
}

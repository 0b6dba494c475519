import type { Heap } from '../machine/heap';
import { ENTRY_BYTES, type Entry } from '../structures/dict';
import type { AnyValue } from '../values/types';

const DEFAULT_SAMPLES = 5;

/** `MEMORY USAGE`: the entry, its key and its value. Neither the bucket nor a deadline is counted. */
export function keyUsage(heap: Heap, entry: Entry<AnyValue>, samples = DEFAULT_SAMPLES): number {
  return ENTRY_BYTES + heap.sizeAt(entry.keyAddress) + entry.value.usage(heap, samples);
}

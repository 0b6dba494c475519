import type { Dict, Entry } from '../structures/dict';
import type { AnyValue } from '../values/types';

const DEFAULT_SAMPLES = 5;

/** `MEMORY USAGE`: the entry, its key and its value. Neither the bucket nor a deadline is counted. */
export function keyUsage(keys: Dict<AnyValue>, entry: Entry<AnyValue>, samples = DEFAULT_SAMPLES): number {
  const { heap } = keys.machine;
  return keys.entryBytes + heap.sizeAt(entry.keyAddress) + entry.value.usage(heap, samples);
}

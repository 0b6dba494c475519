import { effortOf } from '../memory/pieces';
import type { Dict, Entry } from '../structures/dict';
import type { AnyValue } from '../values/types';

const DEFAULT_SAMPLES = 5;

/** Whether `keyUsage` multiplies up the first few elements or nodes, and so may be far out. */
export function usageIsSampled(value: AnyValue): boolean {
  return (value.type === 'stream' ? value.store.nodes.size : effortOf(value)) > DEFAULT_SAMPLES;
}

/** `MEMORY USAGE`: the entry, its key and its value. Neither the bucket nor a deadline is counted. */
export function keyUsage(keys: Dict<AnyValue>, entry: Entry<AnyValue>, samples = DEFAULT_SAMPLES): number {
  const { heap } = keys.machine;
  return keys.entryBytes + heap.sizeAt(entry.keyAddress) + entry.value.usage(heap, samples);
}

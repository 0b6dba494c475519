import type { Machine } from '../machine/machine';
import { effortOf } from '../memory/pieces';
import type { Entry, KeyTable } from '../structures/key-table';
import type { AnyValue } from '../values/types';

const DEFAULT_SAMPLES = 5;

/** Whether `keyUsage` multiplies up the first few elements or nodes, and so may be far out. */
export function usageIsSampled({ profile }: Machine, value: AnyValue): boolean {
  if (!profile.traits.samplesUsage) return false;
  return (value.type === 'stream' ? value.store.nodes.size : effortOf(value)) > DEFAULT_SAMPLES;
}

/** `MEMORY USAGE`: the entry, its key and its value. Neither the bucket nor a deadline is counted. */
export function keyUsage(
  keys: KeyTable<AnyValue>,
  entry: Entry<AnyValue>,
  samples = DEFAULT_SAMPLES,
): number {
  const { heap, profile } = keys.machine;
  if (profile.parts.keyUsage) return profile.parts.keyUsage(keys.machine, entry.value, samples);
  return keys.entryBytes + heap.sizeAt(entry.keyAddress) + entry.value.usage(heap, samples);
}

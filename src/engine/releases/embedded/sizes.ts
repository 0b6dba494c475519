/** The sizes of strings that lie inside another block. */
import type { Machine } from '../../machine/machine';
import { sdsSize } from '../../structures/sds';

export const POINTER_BYTES = 8;

/** With a header that can record spare room. */
export function sds8Size(length: number): number {
  return length + 4;
}

/** With the shortest header that will do. */
export function inlineSize(length: number): number {
  return length + (length < 32 ? 2 : length <= 252 ? 4 : length <= 65_530 ? 6 : 10);
}

/** What `MEMORY USAGE` counts of a string in a block of its own. Redis cannot see the rounding of the shortest kind. */
export function countedSize({ heap, profile }: Machine, length: number): number {
  const short = length > 0 && length < 32 && !profile.traits.samplesUsage;
  return short ? sdsSize(length) : heap.classOf(sdsSize(length));
}

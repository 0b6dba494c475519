import { SLOTS } from '../../../engine/cluster/key-slot';

/** Both ends belong to it. */
export type Range = [first: number, last: number];

export const slotsFrom = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const ascending = (slots: Iterable<number>): number[] => [...slots].sort((a, b) => a - b);

/** From `5061` or `0-5460`. Null if it is neither, or not within the slots. */
export function parseRange(text: string): Range | null {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  return Number(first) <= Number(last) && Number(last) < SLOTS ? [Number(first), Number(last)] : null;
}

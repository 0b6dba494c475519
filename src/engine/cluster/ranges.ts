/** Sets of slots as sorted ranges that neither overlap nor touch. Redis uses a bitmap of 2 KB. */
import type { SlotRange } from '../inspect/cluster-frame';

export type Ranges = readonly SlotRange[];

/** From slots in any order. */
export function toRanges(slots: Iterable<number>): Ranges {
  const ranges: [number, number][] = [];
  for (const slot of Uint16Array.from(slots).sort()) {
    const last = ranges.at(-1);
    if (last && slot <= last[1] + 1) last[1] = slot;
    else ranges.push([slot, slot]);
  }
  return ranges;
}

export function countSlots(ranges: Ranges): number {
  return ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

export function includes(ranges: Ranges, slot: number): boolean {
  return ranges.some(([first, last]) => first <= slot && slot <= last);
}

export function sameRanges(a: Ranges, b: Ranges): boolean {
  return a.length === b.length && a.every(([first, last], at) => first === b[at]![0] && last === b[at]![1]);
}

export function subtract(ranges: Ranges, holes: Ranges): Ranges {
  const left: SlotRange[] = [];
  let next = 0;
  for (const [first, last] of ranges) {
    let from = first;
    for (let hole = holes[next]; hole && hole[0] <= last; hole = holes[++next]) {
      if (hole[0] > from) left.push([from, hole[0] - 1]);
      from = Math.max(from, hole[1] + 1);
      if (from > last) break;
    }
    if (from <= last) left.push([from, last]);
  }
  return left;
}

/** Who owns each slot, in one node's opinion. It is kept as runs, so that no step walks 16,384 entries. */
import { SLOTS } from './key-slot';
import type { ClusterNode } from './node';
import type { Ranges } from './ranges';

export interface Run {
  readonly first: number;
  readonly last: number;
  readonly owner: ClusterNode | null;
  /** Its owner has stopped claiming it, so any other claim wins, whatever its epoch. */
  readonly disowned: boolean;
}

export class SlotMap {
  /** In order, from slot 0 to the last. */
  private readonly runs: Run[] = [{ first: 0, last: SLOTS - 1, owner: null, disowned: false }];
  private readonly byOwner = new Map<ClusterNode, Ranges>();

  ownerOf(slot: number): ClusterNode | null {
    return this.runs[this.indexOf(slot)]!.owner;
  }

  /** The runs under these ranges, cut to fit them. */
  within(ranges: Ranges): Run[] {
    return ranges.flatMap(([first, last]) =>
      this.runs
        .slice(this.indexOf(first), this.indexOf(last) + 1)
        .map((run) => ({ ...run, first: Math.max(run.first, first), last: Math.min(run.last, last) })),
    );
  }

  /** The same array until they change. */
  rangesOf(node: ClusterNode): Ranges {
    const known = this.byOwner.get(node);
    if (known) return known;
    const ranges: [number, number][] = [];
    for (const { first, last, owner } of this.runs) {
      if (owner !== node) continue;
      const before = ranges.at(-1);
      if (before?.[1] === first - 1) before[1] = last;
      else ranges.push([first, last]);
    }
    this.byOwner.set(node, ranges);
    return ranges;
  }

  set(first: number, last: number, owner: ClusterNode | null, disowned = false): void {
    for (const old of this.within([[first, last]])) this.count(old.owner, old.first - old.last - 1);
    this.count(owner, last - first + 1);

    // The neighbours are taken out and put back too, since they may join the new run.
    const from = this.indexOf(Math.max(0, first - 1));
    const to = this.indexOf(Math.min(SLOTS - 1, last + 1));
    const parts = [
      { ...this.runs[from]!, last: first - 1 },
      { first, last, owner, disowned },
      { ...this.runs[to]!, first: last + 1 },
    ];
    const joined: typeof parts = [];
    for (const part of parts.filter((run) => run.first <= run.last)) {
      const before = joined.at(-1);
      if (before?.owner === part.owner && before.disowned === part.disowned) before.last = part.last;
      else joined.push(part);
    }
    this.runs.splice(from, to - from + 1, ...joined);
  }

  private count(node: ClusterNode | null, change: number): void {
    if (!node) return;
    node.slotCount += change;
    this.byOwner.delete(node);
  }

  private indexOf(slot: number): number {
    let [low, high] = [0, this.runs.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.runs[middle]!.last < slot) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

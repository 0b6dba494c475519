/**
 * Which writes one node has that another lacks. An offset counts bytes, pings among them, so this notes where each
 * write ends in each replication history, and where a history branches from the one before.
 */
import type { History } from '../../engine/replication/history';

/** So many of each history's latest writes are kept, and no count goes higher. */
const MOST_COUNTED = 100_000;

export type Position = Pick<History, 'id' | 'offset' | 'previous'>;

/** How many of these ascending offsets are at most `offset`. */
function countUpTo(ends: number[], offset: number): number {
  let [low, high] = [0, ends.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ends[middle]! <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Lineage {
  private readonly histories = new Map<string, { previous: Position['previous']; ends: number[] }>();

  noteBranch({ id, previous }: Position): void {
    if (!this.histories.has(id)) this.histories.set(id, { previous, ends: [] });
  }

  noteWrite(position: Position): void {
    this.noteBranch(position);
    const { ends } = this.histories.get(position.id)!;
    if (ends.push(position.offset) > 2 * MOST_COUNTED) ends.splice(0, MOST_COUNTED);
  }

  /** The writes behind `own` that are not behind `other`. Null if they share no history, so that nothing can be told. */
  missing(own: Position, other: Position): number | null {
    const theirs = this.ancestry(other);
    let count = 0;
    for (const [id, offset] of this.ancestry(own)) {
      const ends = this.histories.get(id)?.ends ?? [];
      count += Math.max(0, countUpTo(ends, offset) - countUpTo(ends, theirs.get(id) ?? -1));
      if (theirs.has(id)) return Math.min(count, MOST_COUNTED);
    }
    return null;
  }

  /** How far it has come in each history, the latest first. */
  private ancestry({ id, offset, previous }: Position): Map<string, number> {
    const reached = new Map([[id, offset]]);
    let step = this.histories.get(id)?.previous ?? previous;
    for (; step && !reached.has(step.id); step = this.histories.get(step.id)?.previous ?? null)
      reached.set(step.id, step.upTo - 1);
    return reached;
  }
}

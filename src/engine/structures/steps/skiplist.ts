import type { Range, Scored } from '../range';
import type { SkiplistNode } from '../skiplist-node';

export type SkiplistGoal = 'insert' | 'delete' | 'rescore' | 'rank' | 'byRank' | 'rangeStart' | 'rangeEnd';

/** A member, one end of a range, or a rank. */
export type SkiplistTarget = Scored | Range | number;

interface Search {
  goal: SkiplistGoal;
  target: SkiplistTarget;
}

/** A look at the link that leaves `from`. `passed` is the sum of the spans followed. */
interface Comparison extends Search {
  from: SkiplistNode;
  level: number;
  passed: number;
}

/** Each comes with the node in hand. Levels count from 0, and ranks from 1. */
export interface SkiplistSteps {
  'skiplist.start': Search;
  'skiplist.advance': Comparison;
  /** The search cannot go further on this level. On the lowest that ends it. */
  'skiplist.drop': Comparison;
  /** `kept`: a node that holds its member comes back with the height that it had. */
  'skiplist.height': { oldLevel: number; kept?: true };
  'skiplist.link': { level: number; previous: SkiplistNode };
  /** The links that pass over the node have changed their spans. */
  'skiplist.spans': { by: 1 | -1 };
  'skiplist.backward': object;
  'skiplist.unlink': { level: number; previous: SkiplistNode };
  'skiplist.removed': { oldLevel: number };
  /** A new score that keeps the order is written in place; otherwise the node is taken out and inserted anew. */
  'skiplist.rescore': { from: number; to: number; inPlace: boolean };
  'skiplist.reach': { goal: SkiplistGoal; rank: number };
  'skiplist.walk': { backward: boolean };
}

export type SkiplistGoal = 'insert' | 'delete' | 'rescore' | 'rank' | 'byRank' | 'rangeStart' | 'rangeEnd';

/** One comparison of a search. `next` is null at the end of a level. `rank` is the sum of spans so far. */
interface SkiplistComparison {
  goal: SkiplistGoal;
  level: number;
  target: string;
  next: string | null;
  nextScore: number | null;
  span: number;
  rank: number;
  /** What decided: the scores, the members' bytes (equal scores, or a lexical range) or the spans. */
  by: 'score' | 'member' | 'rank';
}

export interface SkiplistSteps {
  /** `target` is the score, bound or rank that is looked for, and `member` the member if there is one. */
  'skiplist.start': {
    goal: SkiplistGoal;
    target: string;
    member: string | null;
    level: number;
    length: number;
  };
  'skiplist.advance': SkiplistComparison & { member: string | null };
  /** The search cannot go further on this level. On level 1 that ends it. */
  'skiplist.drop': SkiplistComparison & { member: string | null; at: string | null };
  'skiplist.height': { member: string; height: number; bytes: number; oldLevel: number };
  /** `previous` is null for the header; `next` is null at the end, where the span counts what is left. */
  'skiplist.link': {
    member: string;
    level: number;
    previous: string | null;
    next: string | null;
    spanBefore: number;
    spanAfter: number;
  };
  /** The links that pass over the node, on levels `from` to `to`, changed their spans by `by`. */
  'skiplist.spans': { member: string; from: number; to: number; by: 1 | -1 };
  'skiplist.backward': { member: string; previous: string | null; next: string | null; length: number };
  'skiplist.unlink': {
    member: string;
    level: number;
    previous: string | null;
    next: string | null;
    span: number;
  };
  /** The node is out. The list is `level` high now, and was `oldLevel`. */
  'skiplist.removed': { member: string; length: number; level: number; oldLevel: number };
  /** A new score that keeps the order is written in place; otherwise the node is taken out and inserted anew. */
  'skiplist.rescore': { member: string; from: number; to: number; inPlace: boolean };
  /** The search has reached its node. `rank` counts from 1. */
  'skiplist.reach': { goal: SkiplistGoal; member: string; score: number; rank: number };
  'skiplist.walk': { member: string; score: number; backward: boolean };
}

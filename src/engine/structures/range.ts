import type { Bytes } from '../data/bytes';

export interface Scored {
  readonly member: Bytes;
  readonly score: number;
}

/** A stretch of a sorted set, by score or by member. */
export interface Range {
  readonly by: 'score' | 'member';
  /** The bounds as they were typed. */
  readonly min: Bytes;
  readonly max: Bytes;
  readonly empty: boolean;
  reachesMin(element: Scored): boolean;
  withinMax(element: Scored): boolean;
}

/** A sorted set's order: by score, and then by the member's bytes. */
export function precedes(element: Scored, score: number, member: Bytes): boolean {
  return element.score < score || (element.score === score && element.member < member);
}

/** Whether anything between these two could be in the range. It saves a search, and so decides odd lexical cases. */
export function overlaps(range: Range, first: Scored, last: Scored): boolean {
  return !range.empty && range.reachesMin(last) && range.withinMax(first);
}

import type { Bytes } from '../data/bytes';
import type { Range, Scored } from '../structures/range';
import type { Store } from './collection';

/** Which part of a range to return. A negative `offset` passes everything, and a negative `count` is no limit. */
export interface Slice {
  reverse: boolean;
  offset: number;
  count: number;
}

/** What commands can do to a sorted set, whatever its encoding. Ranks count from 0 and must be in range. */
export interface SortedStore extends Store {
  score(member: Bytes): number | null;
  /** Gives a member the score that `choose` makes of its present one, or leaves it on null. Returns whether it was there. */
  update(member: Bytes, choose: (score: number) => number | null): boolean;
  /** Of a member that is absent. */
  insert(member: Bytes, score: number): void;
  delete(member: Bytes): boolean;

  rank(member: Bytes): number | null;
  /** `start` counts from the highest when `reverse`. */
  byRank(start: number, count: number, reverse: boolean): Scored[];
  inRange(range: Range, slice: Slice): Scored[];
  countIn(range: Range): number;
  deleteRanks(start: number, count: number): void;
  deleteRange(range: Range): void;

  elements(): Scored[];
  random(): Scored;
  copy(): SortedStore;
}

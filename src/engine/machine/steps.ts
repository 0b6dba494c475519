export type * from '../steps';
export type { EntryEncoding, ListpackEncoding } from '../structures/steps/listpack';
export type { SkiplistGoal } from '../structures/steps/skiplist';
export type * from '../values/encoding';

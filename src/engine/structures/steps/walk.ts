/**
 * Reading a structure's elements in turn, of which this is number `taken`. In a listpack, the walk began at the
 * offset `start` and is at `offset`.
 */
export interface WalkSteps {
  'walk.pair': { start: number; offset: number; backward: boolean; taken: number };
  /** `index` is in the whole list, and the offsets are in the step's node. */
  'walk.item': { index: number; start: number; offset: number; taken: number };
  'walk.integer': { value: string; taken: number };
  'walk.entry': { key: string; table: number; bucket: number; taken: number };
}

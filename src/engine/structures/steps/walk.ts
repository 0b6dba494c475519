/** The walk has read `taken` elements. This step stands for the last `covers` of them. */
export interface WalkProgress {
  taken: number;
  covers: number;
}

/** Reading a structure's elements in turn. In a listpack, the walk began at the offset `start` and is at `offset`. */
export interface WalkSteps {
  'walk.pair': WalkProgress & { element: string; start: number; offset: number; backward: boolean };
  /** `index` is in the whole list, and the offsets are in the step's node. */
  'walk.item': WalkProgress & { element: string; index: number; start: number; offset: number };
  'walk.integer': WalkProgress & { value: string; position: number };
  'walk.entry': WalkProgress & { key: string; table: number; bucket: number };
}

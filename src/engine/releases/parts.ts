import type { Bytes } from '../data/bytes';

/** Code that a release has in place of 7.0's. Where it has none, the engine's own runs. */
export interface Parts {
  readonly formatDouble?: (value: number) => Bytes;
}

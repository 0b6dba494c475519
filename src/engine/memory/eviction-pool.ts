import type { Bytes } from '../data/bytes';

export const POOL_SIZE = 16;

export interface Candidate {
  readonly db: number;
  readonly key: Bytes;
  /** The higher, the better a victim. It is never brought up to date. */
  readonly score: number;
}

/** The best victims of all the samples so far. It is what brings sampling close to an exact policy. */
export class EvictionPool {
  /** The best is last. A key that is sampled twice may be here twice, and one that is deleted stays. */
  readonly candidates: Candidate[] = [];

  /** Among equals, the earlier candidate stays the better one. */
  offer(candidate: Candidate): void {
    const { candidates } = this;
    let place = 0;
    while (place < candidates.length && candidates[place]!.score < candidate.score) place++;
    if (candidates.length < POOL_SIZE) {
      for (let i = candidates.length; i > place; i--) candidates[i] = candidates[i - 1]!;
      candidates[place] = candidate;
    } else if (place > 0) {
      for (let i = 1; i < place; i++) candidates[i - 1] = candidates[i]!;
      candidates[place - 1] = candidate;
    }
  }
}

import type { Step, ViewName } from '../../world/api';
import { isMain } from './stops';

/** Long enough to read a caption. */
export const STEADY_MS = 1800;

/** For each beat of a typed command's way through the map. */
export const BRISK_BEAT_MS = 650;

const BRISK_MS = { total: 3000, shortest: 60, longest: 500 };

/** A typed command's steps share a few seconds. Null if there are too many for each to be seen. */
export function briskMs(steps: Step[], view: ViewName): number | null {
  const share = BRISK_MS.total / steps.filter((step) => isMain(step, view)).length;
  return share < BRISK_MS.shortest ? null : Math.min(share, BRISK_MS.longest);
}

import type { Size } from './shapes';

/** Whether a room has a phone's proportions, in which parts go under each other and not side by side. */
export function isUpright({ width, height }: Size): boolean {
  return height > 0.6 * width;
}

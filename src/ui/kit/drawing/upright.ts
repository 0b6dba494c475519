import type { Size } from './shapes';

/** Whether a room is tall enough for parts to go under each other, as on a phone or beside a presented lesson. */
export function isUpright({ width, height }: Size): boolean {
  return height > 0.5 * width;
}

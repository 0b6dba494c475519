import { bytes } from '../../engine/data/bytes';
import { murmur64 } from '../../engine/data/murmur';

/** The `nth` of a family of independent hashes. */
export function hash(id: number, nth: number): number {
  return murmur64(bytes(`${nth}:${id}`), 0).low >>> 0;
}

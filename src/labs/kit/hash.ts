import { encodeUtf8 } from '../../engine/data/bytes';
import { murmur64 } from '../../engine/data/murmur';

/** The `nth` of a family of independent hashes. */
export function hash(value: string | number, nth: number): number {
  return murmur64(encodeUtf8(`${nth}:${value}`), 0).low >>> 0;
}

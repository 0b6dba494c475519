import type { Int64 } from '../data/integer';
import type { Conversion, Encoding, ValueType } from './encoding';

export interface ValueSteps {
  /** An object is copied to a block with a field for a deadline. `split`: its text no longer fits in with it. */
  'object.grow': { key: string; from: number; to: number; split: boolean };
  'int.change': { from: Int64; to: Int64; inPlace: boolean };
  /** `ZREVRANK` turns the rank from the lowest, which counts from 0, into that from the highest. */
  'rank.reverse': { member: string; rank: number; length: number };
  /** A listpack or intset has no buckets, and comes back whole. */
  'scan.whole': { count: number; encoding: Encoding };
  'convert.start': { type: ValueType; from: Encoding; to: Encoding } & Conversion;
  /** Both structures are in the frame. `position` counts from 1. Only the first few are steps. */
  'convert.move': { element: string; position: number; total: number; to: Encoding };
  'convert.rest': { count: number };
  'convert.done': { from: Encoding; to: Encoding; bytesBefore: number; bytesAfter: number };
}

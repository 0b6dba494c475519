/** The steps of bitmaps, HyperLogLogs, GEO sets and `SORT`. Their source is the value. */
import type { Int64 } from '../data/integer';
import type { Cover, Shape } from './geo-shape';
import type { Place } from './geohash';

interface BitField {
  type: string;
  offset: number;
  width: number;
  overflow: 'wrap' | 'sat' | 'fail';
}

/** An `offset` counts bits, from the highest bit of the first byte. */
interface BitmapSteps {
  /** The string has been padded with zero bytes. */
  'bitmap.extend': { offset: number; from: number; to: number };
  'bitmap.locate': { offset: number; byte: number; bit: number; length: number };
  'bitmap.get': { offset: number; value: number; beyond: boolean };
  'bitmap.set': { offset: number; from: number; to: number; byteBefore: number; byteAfter: number };
  'bitmap.count': { first: number; last: number; bytes: number; ones: number };
  /** `found` is -1 if there is no such bit, and beyond `last` if the padding after the string stands in. */
  'bitmap.find': { wanted: number; first: number; last: number; found: number };
  'bitmap.combine': { operator: string; sources: number; length: number; padded: boolean };
  'bitmap.readField': { field: BitField; number: Int64 };
  /** `to` differs from `wanted` after an overflow, and is null if the write was refused. */
  'bitmap.writeField': { field: BitField; from: Int64; wanted: Int64; to: Int64 | null };
}

export type Promotion = 'size' | 'value' | 'merge' | 'debug';

interface HyperLogLogSteps {
  /** `count` is the place of the first 1 above the index bits. */
  'hll.hash': { element: string; index: number; count: number };
  /** The sparse form has been read up to the opcode that covers the register. */
  'hll.seek': { index: number; opcode: string; first: number; span: number; passed: number };
  'hll.keep': { index: number; count: number; register: number };
  /** `grown` is how many bytes longer the string is for it. */
  'hll.raise': { index: number; from: number; to: number; sparse: boolean; grown: number };
  /** Stands for the elements of a long `PFADD` after the first few. */
  'hll.rest': { elements: number; raised: number };
  'hll.outgrow': { reason: Promotion; length: number; limit: number };
  'hll.dense': { from: number; to: number };
  'hll.merge': { keys: number; raised: number };
  'hll.cached': { estimate: number };
  'hll.estimate': { keys: number; empty: number; estimate: number; truth: number | null };
}

interface GeoSteps {
  /** Bit `at` of the geohash says in which half of what is left the place lies. */
  'geo.halve': { place: Place; at: number };
  'geo.encode': { member: string; longitude: number; latitude: number; score: number };
  'geo.decode': { member: string; longitude: number; latitude: number; score: number };
  'geo.distance': { meters: number };
  'geo.cover': { cover: Cover };
  'geo.cell': { direction: string; min: number; max: number; members: number };
  /** Only the first few members of a search are steps. */
  'geo.check': { shape: Shape; inside: boolean };
  'geo.found': { found: number; examined: number; total: number; stopped: boolean };
}

export interface OverlaySteps extends BitmapSteps, HyperLogLogSteps, GeoSteps {
  /** `SORT` is about to turn a small sorted set into a skiplist. */
  'sort.unpack': { length: number };
}

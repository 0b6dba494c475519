/** The steps of bitmaps, HyperLogLogs, GEO sets and `SORT`. Their source is the value. */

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
  'bitmap.readField': { type: string; offset: number; width: number; value: string };
  /** `wanted` is the value before `overflow`, if there was one, had its say. */
  'bitmap.writeField': {
    type: string;
    offset: number;
    width: number;
    from: string;
    wanted: string;
    value: string;
    overflow: 'wrap' | 'sat' | 'fail' | null;
  };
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
  /** Bit `position` of the geohash, from 1, says on which side of `middle` the place lies. */
  'geo.halve': {
    member: string;
    position: number;
    axis: 'longitude' | 'latitude';
    degrees: number;
    middle: number;
    bit: number;
  };
  'geo.encode': { member: string; longitude: number; latitude: number; score: number };
  'geo.decode': { member: string; longitude: number; latitude: number; score: number };
  'geo.distance': { member: string; other: string; meters: number };
  /** The cells have `step` bits on each axis. `reach` is from the centre to the shape's farthest point. */
  'geo.cover': { reach: number; step: number; cells: number; widened: boolean };
  'geo.cell': { direction: string; min: number; max: number; members: number };
  /** Only the first few members of a search are steps. */
  'geo.check': { member: string; meters: number; inside: boolean };
  'geo.found': { found: number; examined: number; total: number; stopped: boolean };
}

export interface OverlaySteps extends BitmapSteps, HyperLogLogSteps, GeoSteps {
  /** `SORT` is about to turn a small sorted set into a skiplist. */
  'sort.unpack': { length: number };
}

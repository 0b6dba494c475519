/** Frames of the meanings that commands lay over a string or a sorted set. */
import type { StepKind } from '../../steps';
import type { Mark, Page } from '../frames';

export interface BitmapFrame {
  part: 'overlay';
  overlay: 'bitmap';
  /** The kind of the step in hand. */
  step?: StepKind;
  /** The window's bytes, at most 16. */
  bytes: number[];
  /** How many bits are set in all, and the share of them in each slice. Null if the string is too long to count. */
  census: { ones: number; slices: number[] } | null;
  /** The bits that the step works on, both ends included. They may reach beyond the window and the string. */
  span?: { from: number; to: number; mark: Mark };
  /** The bit that `SETBIT` or `GETBIT` names, or that `BITPOS` found. */
  bit?: { offset: number; mark: Mark };
  /** What the span holds, read as a `BITFIELD` integer. */
  field?: { type: string; value: string };
  /** The first few sources of a `BITOP`, through the same window. A short one has fewer bytes. */
  operation?: { operator: string; sources: { key: string; bytes: number[] }[]; omitted: number };
  page: Page;
}

export interface OpcodeFrame {
  name: 'ZERO' | 'XZERO' | 'VAL';
  bytes: number[];
  /** It stands for `span` registers from `first`, which all hold `value`. */
  first: number;
  span: number;
  value: number;
  mark?: Mark;
}

export interface HyperLogLogFrame {
  part: 'overlay';
  overlay: 'hyperloglog';
  /** The kind of the step in hand. */
  step?: StepKind;
  /** A `union` is the scratch copy that `PFCOUNT` makes of several keys. */
  encoding: 'sparse' | 'dense' | 'union';
  length: number;
  /** `hll-sparse-max-bytes` */
  sparseLimit: number;
  /** The window's registers, at most 16. */
  registers: number[];
  /** The share of each slice's registers that are not zero. */
  slices: number[];
  /** How many registers hold 0, 1, 2… up to the highest value. */
  histogram: number[];
  /** At most 5 of the sparse form's, and how many lie on either side. */
  opcodes?: { before: number; shown: OpcodeFrame[]; after: number };
  /** The element in hand. `bits` is its hash, highest bit first. */
  probe?: { element: string; bits: string; index: number; count: number; mark: Mark };
  /** What the registers say now. Null if the opcodes are corrupt. */
  estimate: number | null;
  /** Whether the header holds a valid count. */
  cached: boolean;
  /** How many different elements were added, if Redscope knows. Redis never does. */
  truth: number | null;
  /** The step is about the estimate. */
  counting: boolean;
  page: Page;
}

/** In degrees. */
export interface GeoArea {
  west: number;
  east: number;
  south: number;
  north: number;
}

export interface GeoPlace {
  member: string;
  longitude: number;
  latitude: number;
  score: number;
  /** From the centre of a search that has looked at it. */
  meters?: number;
  verdict?: 'inside' | 'outside';
  mark?: Mark;
}

export interface GeoCellFrame extends GeoArea {
  direction: string;
  /** A `skipped` cell lies clear of the shape, or repeats another. */
  state: 'waiting' | 'current' | 'visited' | 'skipped';
}

export interface GeoFrame {
  part: 'overlay';
  overlay: 'geo';
  /** The kind of the step in hand. */
  step?: StepKind;
  /** The window's members in order of score, at most 12. */
  rows: GeoPlace[];
  /** For the map: at most 120 members, evenly spread by rank, and the ones that the step or search concerns. */
  places: GeoPlace[];
  /** A geohash as far as it is known. `areas[n]` is what its first n bits leave of the world. */
  halving?: { place: GeoPlace; bits: string; areas: GeoArea[] };
  /** The latest search. `outline` is the edge of its shape, as longitudes and latitudes. */
  search?: {
    longitude: number;
    latitude: number;
    outline: [number, number][];
    step: number;
    cells: GeoCellFrame[];
    examined: number;
    found: number;
  };
  distance?: { from: GeoPlace; to: GeoPlace; meters: number };
  page: Page;
}

export type OverlayFrame = BitmapFrame | HyperLogLogFrame | GeoFrame;

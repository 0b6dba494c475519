export type ZiplistEncoding =
  'uint4' | 'int8' | 'int16' | 'int24' | 'int32' | 'int64' | 'str6' | 'str14' | 'str32';

/** What a ziplist does and a listpack need not: it keeps each entry's `prevlen` true. */
export interface PrevlenSteps {
  /** The entry at `offset` has a new neighbour of `length` bytes. Its prevlen was `from` bytes wide, and is `to`. */
  'prevlen.update': { offset: number; length: number; from: number; to: number };
  /** The first pass of a cascade, which moves nothing: this entry's one byte cannot say `length`. */
  'prevlen.overflow': { offset: number; length: number; size: number; start: number; found: number };
  /** The entry at `offset` can say `length` in the `width` bytes that it has, so the change goes no further. */
  'prevlen.absorb': { offset: number; length: number; width: number };
  /** The second pass: `entries` have grown, and now take the `size` bytes at `offset`. */
  'prevlen.cascade': { offset: number; size: number; entries: number; shifted: number; total: number };
}

import type { Int64 } from '../../data/integer';

/** `below` or `above` if one end settled it without a search. */
export type Absence = 'empty' | 'below' | 'above' | 'searched';

export interface IntsetSteps {
  /** One round of the binary search. */
  'intset.probe': { low: number; high: number; middle: number; wanted: Int64 };
  'intset.found': { position: number; wanted: Int64 };
  /** `position` is where it would go. */
  'intset.absent': { position: number; wanted: Int64; why: Absence };
  /** Needs `needed` bytes where members have `width`, so it cannot be present. */
  'intset.tooWide': { wanted: Int64; width: number; needed: number };
  /** Every member has been rewritten at the new width, leaving a hole at one end. */
  'intset.widen': { position: number; from: number; to: number; count: number; total: number };
  'intset.open': { position: number; shifted: number; total: number };
  'intset.write': { position: number; value: Int64 };
  'intset.remove': { position: number; value: Int64 };
  'intset.close': { position: number; shifted: number; total: number; width: number };
}

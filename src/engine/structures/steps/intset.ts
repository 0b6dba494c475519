export interface IntsetSteps {
  /** One round of the binary search. */
  'intset.probe': {
    low: number;
    high: number;
    middle: number;
    value: string;
    wanted: string;
    next: 'left' | 'right';
  };
  'intset.found': { position: number; wanted: string };
  /** `position` is where it would go. `why` is `below` or `above` if one end settled it without a search. */
  'intset.absent': { position: number; wanted: string; why: 'empty' | 'below' | 'above' | 'searched' };
  /** Needs `needed` bytes where members have `width`, so it cannot be present. */
  'intset.tooWide': { wanted: string; width: number; needed: number };
  /** Every member has been rewritten at the new width, leaving a hole at one end. */
  'intset.widen': { position: number; from: number; to: number; count: number; total: number };
  'intset.open': { position: number; shifted: number; total: number };
  'intset.write': { position: number; value: string; count: number };
  'intset.remove': { position: number; value: string };
  'intset.close': { position: number; shifted: number; total: number; width: number };
}

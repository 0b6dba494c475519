import type { Bytes } from '../../data/bytes';

/** Each comes with the node in hand. */
export interface QuicklistSteps {
  'quicklist.fits': { value: Bytes; where: 'head' | 'tail' | 'here' | 'next' | 'previous' };
  'quicklist.full': { value: Bytes; where: 'head' | 'tail' | 'here' };
  'quicklist.newNode': { where: 'head' | 'tail' | 'between'; nodes: number };
  /** A walk by index passes a whole node by its count. */
  'quicklist.skip': { count: number; passed: number; index: number; from: 'head' | 'tail' };
  'quicklist.locate': { index: number; position: number; count: number };
  'quicklist.split': { left: number; right: number };
  /** Two neighbours are about to become one. */
  'quicklist.mergeable': { left: number; right: number; bytes: number };
  'quicklist.merge': object;
  /** The node is about to be unlinked, with the entries that it still holds. */
  'quicklist.dropNode': object;
  'quicklist.compress': object;
  'quicklist.decompress': { compressed: number };
}

/** `limit` is in `unit`s. A full node's `unit` is the one that it ran out of. */
interface NodeRoom {
  count: number;
  bytes: number;
  itemBytes: number;
  limit: number;
  unit: 'entries' | 'bytes';
}

export interface QuicklistSteps {
  'quicklist.fits': NodeRoom & { where: 'head' | 'tail' | 'here' | 'next' | 'previous' };
  'quicklist.full': NodeRoom & { where: 'head' | 'tail' | 'here' };
  'quicklist.newNode': { where: 'head' | 'tail' | 'between'; nodes: number };
  /** A walk by index passes a whole node by its count. */
  'quicklist.skip': { count: number; passed: number; index: number; from: 'head' | 'tail' };
  'quicklist.locate': { index: number; position: number; count: number };
  'quicklist.split': { left: number; right: number };
  /** Two neighbours are about to become one. */
  'quicklist.mergeable': { left: number; right: number; bytes: number };
  'quicklist.merge': { count: number; bytes: number; nodes: number };
  /** The node is about to be unlinked, with the `count` entries that it still holds. */
  'quicklist.dropNode': { count: number; nodes: number };
  'quicklist.compress': { bytes: number; compressed: number; depth: number };
  'quicklist.decompress': { bytes: number; compressed: number };
}

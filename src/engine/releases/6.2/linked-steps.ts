/** The linked list of Redis 3.0 and earlier. `index` counts from the head. */
export interface LinkedSteps {
  /** A node of `nodeBytes` has been linked in, and points to an object of `itemBytes`. */
  'linked.link': { element: string; index: number; nodeBytes: number; itemBytes: number };
  /** A walk has followed `hops` pointers. Only the first few and the last are steps. */
  'linked.hop': { element: string; index: number; hops: number };
  /** The node is about to be unlinked and freed. */
  'linked.unlink': { element: string; index: number };
}

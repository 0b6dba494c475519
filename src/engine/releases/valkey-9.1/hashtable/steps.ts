/** What only Valkey's table does. For the rest it reports the steps of a dict. */
export interface BucketSteps {
  /** The hash bytes of one bucket, `depth` children down, are held against the key's. */
  'bucket.match': {
    key: string;
    tag: number;
    table: number;
    bucket: number;
    depth: number;
    filled: number;
    matches: number;
  };
  /** A full bucket has got a child, into which `key` has moved. */
  'bucket.chain': { key: string; table: number; bucket: number };
  /** `key` has come from the last child, to fill the slot of a deleted entry. */
  'bucket.fill': { key: string; table: number; bucket: number };
  /** The last child has been freed. `moved` was its only entry, if it had one. */
  'bucket.prune': { moved: string | null; table: number; bucket: number };
  /** A shrinking table has filled up again, and its two arrays have changed places. */
  'bucket.reverse': { used: number; from: number; to: number };
}

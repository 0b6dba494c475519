/** The steps of a stream and of its radix tree. IDs are text, as in `1700000000000-0`. */
interface RaxSteps {
  /** One node of a descent. `wanted` is the key's next bytes in hex: one at a branch, a run at a compressed node. */
  'rax.walk': { wanted: string; depth: number; compressed: boolean; matches: boolean };
  /** A compressed node of `length` bytes has been cut after the `shared` that the new key has too. */
  'rax.split': { length: number; shared: number; nodes: number };
  /** The key's last `added` bytes took `nodes` new nodes. */
  'rax.add': { shared: number; added: number; nodes: number };
  'rax.remove': { freed: number; nodes: number };
  'rax.compress': { merged: number; length: number };
}

interface GroupSteps {
  'stream.cursor': { group: string; id: string; created: boolean };
  /** `tracked` is false under `NOACK`. */
  'stream.deliver': { id: string; group: string; consumer: string; tracked: boolean };
  'stream.redeliver': { id: string; consumer: string; deliveries: number };
  /** The pending record is about to go: its entry was acknowledged or deleted, or its consumer is being removed. */
  'stream.forget': { id: string; consumer: string; why: 'acknowledged' | 'deleted' | 'consumer' };
  'stream.tooSoon': { id: string; consumer: string; idleMs: number; minIdleMs: number };
  /** `from` is null if `FORCE` has made the record. */
  'stream.claim': { id: string; from: string | null; to: string; deliveries: number };
}

export interface StreamSteps extends RaxSteps, GroupSteps {
  /** `from` is what decided it: the clock, the last ID plus one, or the command. */
  'stream.id': { id: string; last: string; from: 'clock' | 'sequence' | 'command' };
  /** The last node has room. Its `entries` include tombstones. */
  'stream.fits': { entries: number; bytes: number };
  /** The last node is full, and has been shrunk to `allocated`. */
  'stream.full': { unit: 'entries' | 'bytes'; limit: number; allocated: number };
  'stream.newNode': { master: string; fields: number; allocated: number };
  'stream.append': { id: string; msDelta: string; seqDelta: string; sameFields: boolean; bytes: number };
  /** The tree has given the node in which to look for `id`. */
  'stream.seek': { id: string; master: string };
  /** Only the first few entries of a range are steps. */
  'stream.read': { id: string; found: number };
  /** `count` entries, up to `id`, have been flagged as deleted. `live` and `deleted` are their node's counts. */
  'stream.tombstone': { id: string; count: number; live: number; deleted: number; trimming: boolean };
  /** The node is about to be freed, with the `live` entries that it still holds. */
  'stream.dropNode': { master: string; live: number; allocated: number };
  /** An approximate trim stops at a node that it may not drop whole. */
  'stream.spare': { entries: number; length: number; overLimit: boolean };
}

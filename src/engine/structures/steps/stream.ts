import type { Consumer, Group, Pending } from '../stream-group';
import type { StreamId } from '../stream-id';

/** What a step on a radix tree is about: a key, of which the first `depth` bytes lead to the node in hand. */
export interface RaxFocus {
  key: string;
  depth: number;
}

export interface RaxSteps {
  'rax.walk': RaxFocus & { matches: boolean };
  /** A compressed node of `length` bytes has been cut after the `shared` that the new key has too. */
  'rax.split': RaxFocus & { length: number; shared: number };
  /** The key's bytes after the first `shared` took `nodes` new nodes. */
  'rax.add': RaxFocus & { shared: number; nodes: number };
  'rax.remove': RaxFocus & { freed: number };
  'rax.compress': RaxFocus & { merged: number };
}

/** What a step on a stream is about: the entries from `since` to `id`, or the node that they are in. */
export interface StreamFocus {
  id: StreamId;
  since?: StreamId;
  group?: Group;
}

type InGroup = StreamFocus & { group: Group };

export interface StreamSteps {
  /** `from` is what decided it: the clock, the last ID plus one, or the command. */
  'stream.id': StreamFocus & { last: StreamId; from: 'clock' | 'sequence' | 'command' };
  'stream.fits': StreamFocus;
  /** The last node is full, and has been shrunk to fit. */
  'stream.full': StreamFocus & { unit: 'entries' | 'bytes'; limit: number };
  'stream.newNode': StreamFocus & { fields: number };
  'stream.append': StreamFocus & { sameFields: boolean; bytes: number };
  /** The tree has given the node in which to look for `id`. */
  'stream.seek': StreamFocus;
  /** Only the first few entries of a range are steps. */
  'stream.read': StreamFocus & { found: number };
  /** `count` entries have been flagged as deleted. */
  'stream.tombstone': StreamFocus & { count: number; trimming: boolean };
  /** The node is about to be freed, with the entries that it still holds. */
  'stream.dropNode': StreamFocus;
  /** An approximate trim stops at a node that it may not drop whole. */
  'stream.spare': StreamFocus & { overLimit: boolean };

  'stream.cursor': InGroup & { created: boolean };
  /** `tracked` is false under `NOACK`. */
  'stream.deliver': InGroup & { consumer: Consumer; tracked: boolean };
  'stream.redeliver': InGroup & { pending: Pending };
  /** The pending record is about to go: its entry was acknowledged or deleted, or its consumer is being removed. */
  'stream.forget': InGroup & { consumer: Consumer; why: 'acknowledged' | 'deleted' | 'consumer' };
  'stream.tooSoon': InGroup & { consumer: Consumer; idleMs: number; minIdleMs: number };
  /** There is no `from` if `FORCE` has made the record. */
  'stream.claim': InGroup & { from?: Consumer; pending: Pending };
}

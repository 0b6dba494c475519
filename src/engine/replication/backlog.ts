import type { Bytes } from '../data/bytes';

/** What a master has yet to send to one replica. */
export interface Reader {
  /** The offset of the first byte that it has not taken. */
  readonly next: number;
  /** As `client-output-buffer-limit` counts it. */
  readonly memory: number;
  readonly blockCount: number;
  take(most: number): Bytes;
  /** Another reader at the same place. */
  copy(): Reader;
  close(): void;
}

export interface BacklogMemory {
  backlog: number;
  replicas: number;
  /** What `maxmemory` leaves out: evicting keys would only add their `DEL`s to it. */
  notCounted: number;
}

/** The newest bytes of the stream, from which a replica that was away can be brought up to date. */
export interface Backlog {
  readonly kind: 'blocks' | 'ring';
  /** The offset of its oldest byte. */
  readonly first: number;
  readonly length: number;
  readonly memory: BacklogMemory;
  readonly blocks: readonly { readonly first: number; readonly used: number; readonly size: number }[];
  append(data: Bytes): void;
  /** `from` is at most one past the newest byte. */
  open(from: number): Reader;
  /** `repl-backlog-size` may have changed. */
  obeySize(): void;
  /** No reader is left. */
  free(): void;
}

/** Redis's usual piece of output, and the least size of a backlog. */
export const CHUNK = 16 * 1024;
export const LIST_NODE = 24;

import type { Bytes } from '../data/bytes';
import type { Site } from './links';

/** Bytes, or a typed message that knows how many it would take. */
export interface Payload {
  readonly length: number;
}

export interface Circuit {
  /** Counts the connections of a network. */
  readonly id: number;
  /** What the dialler called it, such as `replication`. */
  readonly channel: string;
  readonly dialler: Site;
  readonly port: number;
}

/** Something on its way over a connection. The record is kept up to date until it has arrived. */
export interface Flight<T extends Payload = Bytes> {
  readonly circuit: Circuit;
  readonly from: Site;
  readonly to: Site;
  /** Whether it goes from the end that dialled. */
  readonly outbound: boolean;
  /** All but `data` are the kernels' doing. `reset` is a close that gives up on what was not read. */
  readonly kind: 'open' | 'accept' | 'refuse' | 'data' | 'close' | 'reset';
  readonly data: T | null;
  readonly sentAt: number;
  /** When it would arrive if nothing were in its way. */
  dueAt: number;
  /** Null while it is held back, and for good if it is `lost`. */
  arrivesAt: number | null;
  lost: boolean;
}

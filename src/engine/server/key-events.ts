import type { Bytes } from '../data/bytes';
import type { Server } from './server';

/** The letters of `notify-keyspace-events`: generic, string, list, set, hash, zset, stream, expired, evicted, miss, new. */
export type EventClass = 'g' | '$' | 'l' | 's' | 'h' | 'z' | 't' | 'x' | 'e' | 'm' | 'n';

/** Tells all who care that a key has changed. */
export class KeyEvents {
  /** Changes since the last save. */
  dirty = 0;

  constructor(private readonly server: Server) {}

  /** `signalModifiedKey` */
  modified(db: number, key: Bytes): void {
    this.server.blocking.signal(db, key);
  }

  /** `notifyKeyspaceEvent` */
  notify(_db: number, _key: Bytes, _kind: EventClass, _event: string): void {}
}

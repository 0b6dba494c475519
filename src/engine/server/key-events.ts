import { type Bytes, bytes } from '../data/bytes';
import type { Database } from './database';
import type { Server } from './server';

/** The letters of `notify-keyspace-events`: generic, string, list, set, hash, zset, stream, expired, evicted, miss, new. */
export type EventClass = 'g' | '$' | 'l' | 's' | 'h' | 'z' | 't' | 'x' | 'e' | 'm' | 'n';

/** Tells all who care that a key has changed. */
export class KeyEvents {
  /** Changes since the last save. */
  dirty = 0;
  /** For whoever watches from outside: a key has been written, with the event's name. */
  onChange: ((db: Database, key: Bytes, event: string) => void) | null = null;

  constructor(private readonly server: Server) {}

  /** `signalModifiedKey` */
  modified(db: number, key: Bytes, byClient = true): void {
    const { databases, recency } = this.server;
    const entry = recency.countsWrites && databases[db]!.keys.peek(key);
    if (entry) entry.value.lru = recency.lruClock;
    this.server.tracking?.changed(key, byClient);
    this.server.watches.touch(db, key);
    this.server.blocking.signal(db, key);
  }

  /** All of a database is about to go, or to be swapped with `next`. */
  replaced(db: Database, next?: Database): void {
    this.server.watches.touchAll(db, next);
    this.server.blocking.signal(db.id);
  }

  /** `notifyKeyspaceEvent` */
  notify(db: number, key: Bytes, kind: EventClass, event: string): void {
    const { config, pubsub } = this.server;
    const classes = config.values['notify-keyspace-events'];
    if (classes === '' || !classes.includes(kind)) return;
    if (classes.includes('K')) pubsub.publish(bytes(`__keyspace@${db}__:${key}`), bytes(event));
    if (classes.includes('E')) pubsub.publish(bytes(`__keyevent@${db}__:${event}`), key);
  }
}

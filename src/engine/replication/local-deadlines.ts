import { type Bytes, detach } from '../data/bytes';
import type { Server } from '../server/server';

/** A look ends after so many keys that still have time. */
const PATIENCE = 4;
const MOST_PER_TICK = 1000;

/** `slaveKeysWithExpire`: no master will delete what clients have written to a writable replica, so it has to itself. */
export class LocalDeadlines {
  private readonly keys = new Map<string, { db: number; key: Bytes }>();

  constructor(private readonly server: Server) {}

  get size(): number {
    return this.keys.size;
  }

  /** A deadline has been set. */
  note(db: number, key: Bytes): void {
    const { config, dispatcher, loading } = this.server;
    if (!config.values['replica-read-only'] && !dispatcher.fromMaster && !loading)
      this.keys.set(`${db} ${key}`, { db, key: detach(key) });
  }

  clear(): void {
    this.keys.clear();
  }

  /** The keys take turns. */
  expire(): void {
    const { keys } = this;
    let turns = Math.min(keys.size, MOST_PER_TICK);
    let alive = 0;
    for (const [name, entry] of keys) {
      if (turns-- === 0 || alive === PATIENCE) return;
      const db = this.server.databases[entry.db]!;
      keys.delete(name);
      if (db.isExpired(entry.key)) db.reclaim(entry.key, 'lazy');
      else if (db.expires.peek(entry.key)) {
        keys.set(name, entry);
        alive++;
      }
    }
  }
}

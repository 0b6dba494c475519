/** `WATCH` (`multi.c`). Nothing is locked: a write marks those who watch its key, and their `EXEC` then fails. */
import type { Bytes } from '../data/bytes';
import type { Client } from './client';
import type { Database } from './database';
import type { Server } from './server';

export interface Watch {
  readonly client: Client;
  readonly db: number;
  readonly key: Bytes;
  /** The key was past its deadline already, so reclaiming it changes nothing that the client could see. */
  expired: boolean;
}

export class Watches {
  readonly clients = new Map<Client, Watch[]>();
  /** By database number and then by key. */
  private readonly watchers = new Map<number, Map<Bytes, Map<Client, Watch>>>();

  constructor(private readonly server: Server) {}

  add(client: Client, db: Database, key: Bytes): void {
    const keys = this.watchers.get(db.id) ?? new Map<Bytes, Map<Client, Watch>>();
    const watchers = keys.get(key) ?? new Map<Client, Watch>();
    if (watchers.has(client)) return;
    const watch = { client, db: db.id, key, expired: db.isExpired(key) };
    this.watchers.set(db.id, keys.set(key, watchers.set(client, watch)));
    const own = this.clients.get(client) ?? [];
    own.push(watch);
    this.clients.set(client, own);
    this.server.machine.trace?.step(this, 'watch.add', { client: client.id, key });
  }

  /** `UNWATCH`, which the end of a transaction implies. */
  forget(client: Client): void {
    this.remove(client);
    client.watchBroken = false;
  }

  /** Whether nothing that it watches has changed. A key that has run out of time has, reclaimed or not. */
  hold(client: Client): boolean {
    const ranOut = ({ db, key, expired }: Watch): boolean =>
      !expired && this.server.now > (this.server.databases[db]!.expires.peek(key)?.value ?? Infinity);
    return !client.watchBroken && !this.clients.get(client)?.some(ranOut);
  }

  /** `touchWatchedKey` */
  touch(db: number, key: Bytes): void {
    if (this.clients.size === 0) return;
    for (const watch of this.watchers.get(db)?.get(key)?.values() ?? []) {
      if (!watch.expired) {
        this.break(watch);
        this.remove(watch.client);
      } else if (this.server.databases[db]!.keys.peek(key)) return;
      else watch.expired = false;
    }
  }

  /** `touchAllWatchedKeysInDb`: `db` is about to be emptied, or swapped with `next`. */
  touchAll(db: Database, next?: Database): void {
    for (const [key, watchers] of this.watchers.get(db.id) ?? []) {
      const leaves = db.keys.peek(key) !== null;
      const comes = next !== undefined && next.keys.peek(key) !== null;
      if (!leaves && !comes) continue;
      const comesExpired = comes && next.isExpired(key);
      for (const watch of watchers.values()) {
        const wasAbsent = watch.expired || !leaves;
        if (wasAbsent && (!comes || comesExpired)) watch.expired = comesExpired;
        else this.break(watch);
      }
    }
  }

  private break({ client, key }: Watch): void {
    client.watchBroken = true;
    this.server.machine.trace?.step(this, 'watch.touch', { client: client.id, key });
  }

  private remove(client: Client): void {
    for (const { db, key } of this.clients.get(client) ?? []) {
      const keys = this.watchers.get(db)!;
      const watchers = keys.get(key)!;
      watchers.delete(client);
      if (watchers.size === 0) keys.delete(key);
    }
    this.clients.delete(client);
  }
}

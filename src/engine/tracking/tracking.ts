/**
 * Client-side caching (`tracking.c`). The server remembers who has read each key. When the key changes it tells them
 * once, and forgets them. The table has only names, so a key in any database counts. A server has none until it is asked.
 */
import { keysOf } from '../commands/specs';
import type { Command } from '../commands/table';
import { type Bytes, bytes, detach } from '../data/bytes';
import type { Random } from '../machine/random';
import type { Call } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { Rax } from '../structures/rax';
import { valueAt } from '../structures/rax-order';
import { Broadcast } from './broadcast';
import { frameTracking } from './frame';
import { invalidate } from './messages';
import { Readers } from './readers';
import type { Fate, TrackingMode } from './steps';

const KEYS_PER_TRIM = 100;

export interface TrackingOptions {
  mode: TrackingMode;
  /** The ID of the connection that is told in its place, or 0. */
  redirect: number;
  broken: boolean;
  noLoop: boolean;
  /** `CLIENT CACHING` has been given, for the next command or transaction. */
  caching: boolean;
  /** In order. */
  prefixes: Bytes[];
  /** What they add to the client's `tot-mem`. */
  prefixBytes: number;
}

export class Tracking {
  table: Rax<Readers>;
  /** The IDs in the whole table. Those of clients that have left stay until their key changes. */
  items = 0;
  readonly clients = new Set<Client>();
  readonly broadcast: Broadcast;
  readonly frame = frameTracking.bind(null, this);
  /** Whose request is being served. `outer` is its command, and `inner` that or one which its script has called. */
  private current: Client | null = null;
  private outer: Call | null = null;
  private inner: Call | null = null;
  /** For `current`, in the middle of whose reply nothing may be written. Null stands for all keys. */
  private readonly held: (Bytes | null)[] = [];
  private trimsInVain = 0;
  private readonly random: Random;

  constructor(readonly server: Server) {
    this.table = new Rax(server.machine, { owns: true });
    this.broadcast = new Broadcast(server);
    this.random = server.machine.stream('tracking');
  }

  enable(client: Client, options: TrackingOptions): void {
    client.tracking = options;
    this.clients.add(client);
    for (const prefix of options.prefixes) this.broadcast.follow(client, prefix);
    this.server.machine.trace?.step(this, 'tracking.on', { client: client.id, mode: options.mode });
  }

  disable(client: Client): void {
    if (!this.clients.delete(client)) return;
    for (const prefix of client.tracking!.prefixes) this.broadcast.leave(client, prefix);
    client.tracking = null;
    this.server.machine.trace?.step(this, 'tracking.off', { client: client.id });
  }

  /** A request of this client's is about to be served. Those that are served in the middle of a script touch no key. */
  admit(client: Client | null): void {
    if (!this.server.dispatcher.busy) this.current = client;
  }

  enter(call: Call): void {
    if (this.server.dispatcher.busy) return;
    this.inner = call;
    if (!call.client.inScript) this.outer = call;
  }

  /** `trackingRememberKeys`, after each command. */
  ran({ spec }: Command, call: Call): void {
    const { outer, server } = this;
    const options = outer?.client.tracking;
    if (
      !options ||
      options.mode === 'bcast' ||
      !spec.flags.includes('readonly') ||
      spec.group === 'scripting'
    )
      return;
    const { client } = outer;
    const { mode, caching } = options;
    if (mode === 'optin' ? !caching : mode === 'optout' && caching)
      return server.machine.trace?.step(this, 'tracking.pass', { client: client.id, mode });
    const declared = call !== outer && server.machine.profile.traits.tracksDeclaredKeys;
    const keys = declared
      ? keysOf(server.dispatcher.lookup(outer.args)!.spec, outer.args)
      : keysOf(spec, call.args);
    for (const key of keys) this.remember(client, key);
  }

  /** The reply to the command in hand is whole. */
  settle(): void {
    for (const key of this.held.splice(0)) this.tell(this.current!, key);
    this.outer = this.inner = null;
  }

  /** Its request has been answered or refused, or waits. */
  leave(client: Client): void {
    if (!this.server.dispatcher.busy) this.current = null;
    if (
      client.tracking &&
      !client.transaction &&
      !client.postponed &&
      !client.lastCommand?.startsWith('client')
    )
      client.tracking.caching = false;
  }

  /** A key that has expired or been evicted was changed by no client. */
  changed(key: Bytes, byClient: boolean): void {
    this.broadcast.note(key, (byClient && this.inner?.client) || null, this);
    const readers = this.table.size > 0 && this.table.find(key);
    if (readers) this.drop(readers, 'change');
  }

  /** Any database has been emptied. Every client is told to drop all that it has. */
  flushed(): void {
    const { machine } = this.server;
    for (const client of this.server.clients.all.values())
      if (client.tracking) this.notify(client, null, client === this.current);
    machine.heap.release(this.table);
    this.table = new Rax(machine, { owns: true });
    this.items = 0;
  }

  /** `trackingLimitUsedSlots`. It works harder each time that it fails to come within the limit. */
  trim(): void {
    const limit = Number(this.server.config.values['tracking-table-max-keys']);
    if (limit === 0 || this.clients.size === 0) return;
    for (let left = KEYS_PER_TRIM * (this.trimsInVain + 1); left > 0 && this.table.size > limit; left--)
      this.drop(valueAt(this.table, this.random.below(this.table.size)), 'limit');
    this.trimsInVain = this.table.size > limit ? this.trimsInVain + 1 : 0;
  }

  private remember({ id }: Client, key: Bytes): void {
    const { heap, trace } = this.server.machine;
    let readers = this.table.find(key);
    if (!readers) this.table.insert(key, (readers = new Readers(heap, detach(bytes(key)))));
    if (!readers.ids.has(id)) {
      readers.add(id);
      this.items++;
    }
    trace?.step(this, 'tracking.remember', { client: id, key, readers: readers.ids.size });
  }

  private drop(readers: Readers, cause: 'change' | 'limit'): void {
    const { clients, machine } = this.server;
    const { key, ids } = readers;
    machine.trace?.step(this, 'tracking.find', { key, readers: ids.size, cause });
    for (const id of ids) {
      const client = clients.all.get(id);
      if (!client?.tracking || client.tracking.mode === 'bcast') this.report(id, key, 'gone');
      else if (client.tracking.noLoop && client === this.current) this.report(id, key, 'noloop');
      else this.notify(client, key, client === this.outer?.client);
    }
    machine.trace?.step(this, 'tracking.forget', { key });
    this.items -= ids.size;
    machine.heap.release(this.table.remove(key)!);
  }

  private notify(client: Client, key: Bytes | null, midReply: boolean): void {
    if (!midReply) return this.tell(client, key);
    this.held.push(key);
    this.report(client.id, key, 'held');
  }

  private tell(client: Client, key: Bytes | null): void {
    this.report(client.id, key, invalidate(this.server, client, key === null ? null : [key]));
  }

  private report(client: number, key: Bytes | null, fate: Fate): void {
    this.server.machine.trace?.step(this, 'tracking.tell', { client, about: key, fate });
  }
}

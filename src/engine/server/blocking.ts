/**
 * Clients that wait for keys (`blocked.c`). A write only marks its key as ready. The waiters are served after
 * the whole command, transaction or script, so they never see it half done, and the longest waiting goes first.
 */
import type { Bytes } from '../data/bytes';
import type { ReplyError } from '../protocol/error';
import type { ValueOf } from '../values/types';
import type { Call } from './call';
import type { Client } from './client';
import type { Server } from './server';

export interface Wait {
  readonly keys: readonly Bytes[];
  /** The other keys that serving it writes to. */
  readonly targets?: readonly Bytes[];
  /** Unix milliseconds, or null to wait for ever. */
  readonly deadline: number | null;
  /** If given, it is served only by a key that holds this type. */
  readonly type?: keyof ValueOf;
  /** A key has changed. Returns true once it has answered; throwing a `ReplyError` also ends the wait. */
  serve(key: Bytes, call: Call): boolean;
  /** Writes the reply to a time-out, if that is not nil. */
  onTimeout?(): void;
  onEnd?(): void;
}

export interface Blocked {
  readonly call: Call;
  readonly wait: Wait;
}

export class Blocking {
  readonly clients = new Map<Client, Blocked>();
  /** By database number, which `SWAPDB` leaves where it is, and then by key, in order of arrival. */
  readonly queues = new Map<number, Map<Bytes, Set<Client>>>();
  private readonly ready = new Map<Set<Client>, { db: number; key: Bytes }>();
  private firstDeadline = Infinity;
  /** How many waits name no type, and so want to hear of a deletion too. */
  private untyped = 0;

  constructor(private readonly server: Server) {}

  has(client: Client): boolean {
    return this.clients.size > 0 && this.clients.has(client);
  }

  /** The caller has checked `client.mayBlock`. */
  block(call: Call, wait: Wait): void {
    const { client } = call;
    this.clients.set(client, { call, wait });
    this.firstDeadline = Math.min(this.firstDeadline, wait.deadline ?? Infinity);
    const queues = this.queues.get(client.db) ?? new Map<Bytes, Set<Client>>();
    this.queues.set(client.db, queues);
    for (const key of wait.keys) queues.set(key, (queues.get(key) ?? new Set<Client>()).add(client));
    if (!wait.type) this.untyped++;
    if (wait.keys.length === 0) return;
    this.server.machine.trace?.step(this, 'block.wait', {
      client: client.id,
      key: wait.keys[0]!,
      keys: wait.keys.length,
      place: queues.get(wait.keys[0]!)!.size,
      timeoutMs: wait.deadline === null ? null : wait.deadline - this.server.now,
    });
  }

  /** Ends a wait. Whoever calls this writes the reply, if one is due. */
  release(client: Client): boolean {
    const blocked = this.clients.get(client);
    if (!blocked) return false;
    this.clients.delete(client);
    if (!blocked.wait.type) this.untyped--;
    const queues = this.queues.get(client.db)!;
    for (const key of blocked.wait.keys) {
      const queue = queues.get(key);
      if (queue?.delete(client) && queue.size === 0) queues.delete(key);
    }
    blocked.wait.onEnd?.();
    this.server.loop.resume(client);
    return true;
  }

  /** Ends a wait with an error, or else as a time-out does. */
  interrupt(client: Client, why: ReplyError | null): boolean {
    const blocked = this.clients.get(client);
    if (!blocked) return false;
    if (why) this.server.dispatcher.fail(blocked.call, why);
    else if (blocked.wait.onTimeout) blocked.wait.onTimeout();
    else client.reply.nilArray();
    this.account(blocked.call, 0);
    return this.release(client);
  }

  /** `signalKeyAsReady`. Without a key, the whole database has changed. */
  signal(db: number, key?: Bytes): void {
    const queues = this.clients.size > 0 ? this.queues.get(db) : undefined;
    if (!queues) return;
    for (const name of key === undefined ? queues.keys() : [key]) {
      const queue = queues.get(name);
      if (!queue || this.ready.has(queue)) continue;
      this.ready.set(queue, { db, key: name });
      this.server.machine.trace?.step(this, 'block.ready', { key: name, waiting: queue.size });
    }
  }

  /** `handleClientsBlockedOnKeys`. Serving one client, as in `BLMOVE`, can make more keys ready. */
  serveReady(): void {
    if (this.ready.size === 0) return;
    for (const [queue, { db: id, key }] of this.ready) {
      const db = this.server.databases[id]!;
      // The key may have expired during a long transaction.
      this.server.now = this.server.machine.date;
      const spared = this.server.machine.profile.traits.sparesAwaitedKeys && db.isExpired(key);
      let type = queue.size > 0 && !spared && db.lookupForWrite(key)?.type;
      for (const client of queue) {
        if (!type && this.untyped === 0) break;
        const blocked = this.clients.get(client)!;
        if (blocked.wait.type && blocked.wait.type !== type) continue;
        this.offer({ ...blocked.call, db }, blocked.wait, key);
        type = db.keys.peek(key)?.value.type;
      }
      this.ready.delete(queue);
    }
  }

  /** Runs once a pass, so on an idle server a time-out is noticed by the next cron tick. */
  timeOut(now: number): void {
    if (now <= this.firstDeadline) return;
    this.firstDeadline = Infinity;
    for (const [client, { wait }] of this.clients) {
      const deadline = wait.deadline ?? Infinity;
      if (now <= deadline) this.firstDeadline = Math.min(this.firstDeadline, deadline);
      else this.interrupt(client, null);
    }
  }

  /** `updateStatsOnUnblock`. The wait itself is no work, and is not counted. */
  private account({ name }: Call, nanos: number): void {
    const { config, latency, stats } = this.server;
    stats.of(name).nanos += nanos;
    if (config.values['latency-tracking']) stats.of(name).durations.add(nanos);
    latency.note('command-unblocking', nanos);
  }

  private offer(call: Call, wait: Wait, key: Bytes): void {
    const { dispatcher, events, machine, propagation, slowLog, tracking } = this.server;
    const { client, db } = call;
    const mark = client.reply.size;
    const start = machine.cpu.stopwatch;
    machine.trace?.enter?.({
      cause: 'command',
      db: db.id,
      args: call.args,
      keys: [key, ...(wait.targets ?? [])],
      client: client.id,
    });
    machine.trace?.step(this, 'block.offer', { client: client.id, key });
    const { dirty } = events;
    propagation.begin(call.name);
    tracking?.admit(client);
    tracking?.enter(call);
    try {
      if (!wait.serve(key, call)) return;
      propagation.ran(call, events.dirty !== dirty);
    } catch (error) {
      dispatcher.fail(call, error, mark);
    } finally {
      propagation.end();
      tracking?.settle();
      tracking?.admit(null);
    }
    const nanos = machine.cpu.stopwatch - start;
    this.account(call, nanos);
    slowLog.consider(call, nanos, 0);
    this.release(client);
    machine.trace?.step(this, 'block.wake', {
      client: client.id,
      key,
      reply: client.reply.since(mark),
      waiting: this.queues.get(db.id)?.get(key)?.size ?? 0,
    });
  }
}

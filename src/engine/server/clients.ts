/** A server's connections, from accepting them to the reasons for dropping them (`networking.c`). */
import { describeClient } from '../commands/client';
import { type Bytes, EMPTY, bytes } from '../data/bytes';
import type { Socket } from '../machine/network';
import { MAX_OUTPUT } from '../protocol/writer';
import { Client } from './client';
import type { Server } from './server';

/** A client's first replies go into a fixed buffer, which the limits do not count. */
const FIXED_BUFFER = 16 * 1024;

const seconds = (millis: number): number => Math.floor(millis / 1000);

export class Clients {
  /** By ID, oldest first. */
  readonly all = new Map<number, Client>();
  /** The second at which each went over its soft output limit. */
  private readonly overSoftLimit = new Map<Client, number>();
  lastId = 0;

  constructor(private readonly server: Server) {}

  accept(socket: Socket): void {
    const { config, stats } = this.server;
    if (this.all.size >= config.values.maxclients) {
      stats.count.rejectedConnections++;
      socket.send(bytes('-ERR max number of clients reached\r\n'));
      return socket.close();
    }
    stats.count.connections++;
    this.adopt(socket);
  }

  /** `createClient` */
  adopt(socket: Socket): Client {
    const { config, loop, machine } = this.server;
    const client: Client = new Client(
      ++this.lastId,
      socket,
      () => (client.master ? Infinity : config.values['proto-max-bulk-len']),
      () => this.needsPassword(client),
    );
    this.logOut(client);
    client.connectedAt = client.activeAt = machine.date;
    this.all.set(client.id, client);
    socket.onData = (data) => loop.receive(client, data);
    socket.onEnd = () => {
      client.hungUp = true;
      loop.receive(client, EMPTY);
    };
    socket.onClose = () => (client.lagging ? this.drop(client) : socket.onEnd());
    socket.onProgress = () => {
      // Redis counts each partial write as activity.
      client.activeAt = machine.date;
      if (client.lagging && !socket.overwhelms(client.reply.size)) loop.receive(client, EMPTY);
    };
    return client;
  }

  needsPassword(client: Client): boolean {
    return !client.authenticated && !this.open;
  }

  /** Whether `default` needs no password. */
  private get open(): boolean {
    return this.server.acl?.open ?? this.server.config.values.requirepass === '';
  }

  private logOut(client: Client): void {
    client.user = 'default';
    client.authenticated = this.open;
  }

  /** Sends what the client did not ask for: a message, or a line for a monitor. */
  push(client: Client, data: Bytes): void {
    if (client.closing) return;
    if (client.unsent + data.length > MAX_OUTPUT) return this.drop(client);
    client.reply.push(data);
    this.server.loop.flushLater(client);
    this.limitOutput(client);
  }

  /** `client-output-buffer-limit`: a reader that falls too far behind is dropped, or it would fill the memory. */
  limitOutput(client: Client): void {
    const { replica, type } = client;
    const size = replica ? (replica.reader?.memory ?? 0) : client.unsent - FIXED_BUFFER;
    if (size <= 0) return void this.overSoftLimit.delete(client);
    const { config, machine, replication } = this.server;
    const limit = config.values['client-output-buffer-limit'][type === 'master' ? 'normal' : type];
    // Blocks that the backlog keeps anyway cost nothing more.
    const free = replica && replication.stream.backlog?.kind === 'blocks' ? replication.stream.size : 0;
    const hard = limit.hard > 0 ? Math.max(limit.hard, free) : Infinity;
    const now = seconds(machine.date);
    const since = this.overSoftLimit.get(client) ?? now;
    const overSoft = limit.soft > 0 && size >= limit.soft;
    if (overSoft) this.overSoftLimit.set(client, since);
    else this.overSoftLimit.delete(client);
    if (size < hard && !(overSoft && now - since > limit.seconds) && !(replica && size > MAX_OUTPUT)) return;
    if (replica) replica.fate = 'buffer';
    machine.warn(
      `Client ${describeClient(this.server, client)} scheduled to be closed ASAP for overcoming of output buffer limits.`,
    );
    this.drop(client);
  }

  /** `clientsCron`. A client that is waiting for something is not idle. */
  tend(): void {
    const { blocking, config, now } = this.server;
    const { timeout } = config.values;
    for (const client of this.overSoftLimit.keys()) this.limitOutput(client);
    if (timeout === 0) return;
    for (const client of this.all.values()) {
      if (client.type !== 'normal' || client.monitoring || client.postponed || blocking.clients.has(client))
        continue;
      if (seconds(now) - seconds(client.activeAt) > timeout) this.drop(client);
    }
  }

  /** `clearClientConnectionState` */
  reset(client: Client): void {
    const { monitors, pubsub, watches } = this.server;
    monitors.remove(client);
    pubsub.forget(client);
    watches.forget(client);
    client.transaction = null;
    client.asking = client.readOnly = false;
    client.db = 0;
    client.name = EMPTY;
    this.logOut(client);
    client.reply.protocol = 2;
    if (client.replies !== 'skipping') client.setReplies('on');
  }

  /** `freeClient`. Unless the parting is `orderly`, replies that it has not read are lost. */
  drop(client: Client, orderly = false): void {
    if (!this.all.delete(client.id)) return;
    const { blocking, machine, monitors, pubsub, watches } = this.server;
    client.closing = true;
    client.postponed = null;
    this.overSoftLimit.delete(client);
    blocking.release(client);
    monitors.remove(client);
    pubsub.forget(client);
    watches.forget(client);
    client.socket?.close(machine.cpu.now, !orderly);
    client.master?.lost();
    if (client.replica) this.server.replication.replicas.remove(client.replica);
  }
}

/** A server's connections, from accepting them to the reasons for dropping them (`networking.c`). */
import TinyQueue from 'tinyqueue';
import { type Bytes, EMPTY, bytes } from '../data/bytes';
import type { Socket } from '../machine/network';
import { MAX_OUTPUT } from '../protocol/writer';
import { Client } from './client';
import { ClientCron } from './client-cron';
import { ClientLimits } from './client-limits';
import { ClientMemory, NO_ARGUMENTS } from './client-memory';
import type { Server } from './server';

/** After the standard streams, a pipe, the poller and the two listening sockets. */
const FIRST_FD = 8;

export class Clients {
  /** By ID, oldest first. */
  readonly all = new Map<number, Client>();
  readonly limits: ClientLimits;
  readonly cron: ClientCron;
  lastId = 0;
  /** Those whose sockets have not taken all of their replies. */
  private readonly writing = new Set<Client>();
  private readonly freeFds = new TinyQueue<number>();

  constructor(private readonly server: Server) {
    this.limits = new ClientLimits(server);
    this.cron = new ClientCron(server);
  }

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
    client.fd = this.freeFds.pop() ?? FIRST_FD + this.all.size;
    client.memory = new ClientMemory(this.server, client);
    this.all.set(client.id, client);
    this.cron.turns.push(client);
    socket.onDrain = () => this.drain(client);
    socket.onData = (data) => loop.receive(client, data);
    socket.onEnd = () => {
      client.hungUp = true;
      loop.receive(client, EMPTY);
    };
    socket.onClose = () => (client.lagging ? this.drop(client) : socket.onEnd());
    socket.onProgress = () => {
      // Redis counts each partial write as activity.
      client.activeAt = machine.date;
      this.drain(client);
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
    const held = client.unsent + data.length;
    if (held > MAX_OUTPUT) return this.limits.drop(client, 'redscope', MAX_OUTPUT, held);
    client.reply.push(data);
    this.server.loop.flushLater(client);
    this.count(client);
  }

  /** Finds room for its latest replies, and holds it to the limits. */
  count(client: Client): void {
    client.memory?.replies.place();
    this.limits.checkOutput(client);
    this.limits.update(client);
  }

  /** A command of its own has ended, or has begun to wait. */
  ran(client: Client): void {
    const { memory } = client;
    this.server.tracking?.leave(client);
    if (!memory) return;
    if (!client.postponed && !this.server.blocking.has(client)) memory.begin(NO_ARGUMENTS);
    memory.countQueue();
    client.reply.dropMuted();
    this.count(client);
  }

  /** Nothing more of what it has sent can run for now. */
  rested(client: Client): void {
    const { memory, postponed, requests } = client;
    if (!memory) return;
    memory.query.parsed(client.master !== null);
    memory.keep(postponed ?? (this.server.blocking.has(client) ? memory.args : requests.args));
    this.limits.update(client);
  }

  /** Frees the replies that its socket has taken. */
  drain(client: Client): void {
    const replies = client.memory?.replies;
    replies?.drain(client.socket!.untaken);
    if (replies?.waiting) this.writing.add(client);
    else if (this.writing.size > 0) this.writing.delete(client);
    this.limits.update(client);
  }

  drainAll(): void {
    for (const client of this.writing) this.drain(client);
  }

  /** `clearClientConnectionState` */
  reset(client: Client): void {
    const { monitors, pubsub, watches } = this.server;
    monitors.remove(client);
    pubsub.forget(client);
    watches.forget(client);
    this.server.tracking?.disable(client);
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
    client.memory!.free();
    client.memory = null;
    this.freeFds.push(client.fd);
    this.limits.forget(client);
    blocking.release(client);
    monitors.remove(client);
    pubsub.forget(client);
    watches.forget(client);
    this.server.tracking?.disable(client);
    client.socket?.close(machine.cpu.now, !orderly);
    client.master?.lost();
    if (client.replica) this.server.replication.replicas.remove(client.replica);
  }
}

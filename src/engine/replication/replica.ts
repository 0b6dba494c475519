import { describeClient } from '../commands/client';
import { type Bytes, bytes, fromArray } from '../data/bytes';
import type { ReplicaState } from '../inspect/replication-frame';
import { COST } from '../machine/cpu';
import type { Fate } from './event-kinds';
import { LOCALHOST } from '../machine/station';
import { seconds } from '../persistence/waits';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { Reader } from './backlog';

const MOST_PER_WRITE = 64 * 1024;

/** As `INFO` and the log name them. */
export const STATE_NAMES: Record<ReplicaState, string> = {
  waitingForFork: 'wait_bgsave',
  waitingForSnapshot: 'wait_bgsave',
  sendingFile: 'send_bulk',
  online: 'online',
};

/** What a connection has said of itself with `REPLCONF`. */
export class Greeting {
  ip = LOCALHOST;
  port = 0;
  /** It can take a snapshot of unknown length, and a new ID in `+CONTINUE`. */
  eof = false;
  psync2 = false;
  /** As `redis-cli --rdb`, it wants no stream. */
  snapshotOnly = false;

  get name(): string {
    return `${this.ip}:${this.port || '<unknown-replica-port>'}`;
  }
}

/** A master's record of one replica. */
export class Replica {
  state: ReplicaState = 'waitingForFork';
  /** Its place in the stream, from the fork on. */
  reader: Reader | null = null;
  snapshotOffset: number | null = null;
  acked = 0;
  /** Unix seconds. */
  heardAt: number;
  readonly askedAt: number;
  /** After a diskless snapshot the stream waits for an ACK, so that the end mark is the last thing to arrive. */
  awaitsAck = false;
  /** Why the master drops it, if it does. */
  fate: Fate = { why: 'closed' };
  private file: { data: Uint8Array; sent: number } | null = null;

  /** One that has sent `SYNC` instead of `PSYNC` is `old`: it is told no offset, and acknowledges none. */
  constructor(
    private readonly server: Server,
    readonly client: Client,
    readonly greeting: Greeting,
    readonly old: boolean,
  ) {
    this.heardAt = this.askedAt = seconds(server.machine.date);
  }

  get online(): boolean {
    return this.state === 'online';
  }

  /** In whole seconds. */
  get lag(): number {
    return this.online ? seconds(this.server.machine.date) - this.heardAt : 0;
  }

  /** How many bytes its socket would take now. */
  get room(): number {
    const socket = this.client.socket!;
    return socket.unsent > 0 ? 0 : Math.min(MOST_PER_WRITE, socket.room);
  }

  /** While it loads a snapshot, it sends bare newlines in place of ACKs. */
  read(data: Bytes): void {
    if (data.startsWith('\n')) this.heardAt = seconds(this.server.machine.date);
  }

  send(data: string): void {
    const { machine, stats } = this.server;
    machine.cpu.chargeKernel(COST.systemCall + data.length * COST.byte);
    stats.count.replicationOutput += data.length;
    this.client.socket!.send(bytes(data), machine.cpu.now);
  }

  /** A reply would be taken for a part of the stream. */
  refuseReply(): void {
    const { client, server } = this;
    if (client.reply.size === 0 || !server.clients.all.has(client.id)) return;
    server.machine.warn(
      `Replica generated a reply to command '${client.lastCommand ?? '<unknown>'}', disconnecting it: ` +
        describeClient(server, client),
    );
    server.clients.drop(client);
  }

  sendFile(data: Uint8Array): void {
    this.state = 'sendingFile';
    this.file = { data, sent: 0 };
    this.send(`$${data.length}\r\n`);
  }

  /** `replicaPutOnline` */
  goOnline(): void {
    const { clients, machine, replication } = this.server;
    const { name, port, snapshotOnly } = this.greeting;
    if (snapshotOnly) {
      machine.notice(`RDB transfer completed, rdb only replica (${name}) should be disconnected asap`);
      return clients.drop(this.client, true);
    }
    this.state = 'online';
    this.heardAt = seconds(machine.date);
    machine.notice(`Synchronization with replica ${name} succeeded`);
    machine.announce('repl.online', { replica: port, waiting: replication.offset - this.snapshotOffset! });
    replication.replicas.countGood();
  }

  /** Gives the socket as much as it takes: what is left of the snapshot's file, and then the stream. */
  write(): void {
    if (this.file) this.writeFile(this.file);
    const { reader } = this;
    if (!reader || !this.online || this.awaitsAck) return;
    const { offset } = this.server.replication;
    while (reader.next <= offset && this.room > 0) this.send(take(reader, this.room));
  }

  private writeFile(file: NonNullable<Replica['file']>): void {
    const { data } = file;
    while (file.sent < data.length && this.room > 0) {
      const end = Math.min(data.length, file.sent + this.room);
      this.send(fromArray(data, file.sent, end));
      file.sent = end;
    }
    if (file.sent < data.length) return;
    this.file = null;
    this.goOnline();
  }
}

function take(reader: Reader, most: number): Bytes {
  let data = '';
  for (let piece = reader.take(most); piece !== ''; piece = reader.take(most - data.length)) data += piece;
  return bytes(data);
}

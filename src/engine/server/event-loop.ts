/**
 * The one thread (`ae.c`, `networking.c`). A pass reads each ready client and runs its commands, writes the
 * replies, and runs the cron if it is due. What arrives while a pass is being paid for waits for the next.
 */
import type { Bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Socket } from '../machine/network';
import type { Suspension } from './call';
import { Client } from './client';
import { Cron } from './cron';
import type { Server } from './server';

export class EventLoop {
  readonly clients = new Set<Client>();
  /** Of the command that is suspended, if it can tell. */
  progress: number | null = null;

  private readonly cron: Cron;
  private readonly readable = new Set<Client>();
  private writable: Client[] = [];
  private suspended: Suspension | undefined;
  private cronDue = false;
  private busyUntil = 0;
  private passScheduled = false;
  private nextClientId = 1;

  constructor(private readonly server: Server) {
    this.cron = new Cron(server);
    server.machine.network.listen(server.config.values.port, (socket) => this.accept(socket));
    this.scheduleCron();
  }

  /** A client that was blocked has a reply to be written, and may have sent more. */
  resume(client: Client): void {
    this.readable.add(client);
  }

  private accept(socket: Socket): void {
    const { config, stats } = this.server;
    const client = new Client(this.nextClientId++, socket, () => Number(config.values['proto-max-bulk-len']));
    this.clients.add(client);
    stats.count.connections++;
    socket.onData = (data) => {
      stats.count.inputBytes += data.length;
      client.requests.feed(data);
      this.readable.add(client);
      this.wake();
    };
    socket.onClose = () => {
      client.closing = true;
      this.clients.delete(client);
      this.server.blocking.release(client);
    };
  }

  private wake(): void {
    if (this.passScheduled) return;
    if (this.server.machine.clock.now >= this.busyUntil) this.pass();
    else this.schedulePass();
  }

  private schedulePass(): void {
    this.passScheduled = true;
    this.server.machine.clock.at(this.busyUntil, () => {
      this.passScheduled = false;
      this.pass();
    });
  }

  private pass(): void {
    const { cpu } = this.server.machine;
    this.server.blocking.timeOut(this.server.machine.date);
    for (const client of this.readable) {
      const sleep = this.serve(client);
      if (sleep !== null) {
        this.busyUntil = cpu.settle() + sleep;
        return this.schedulePass();
      }
      this.readable.delete(client);
      this.writable.push(client);
    }
    for (const client of this.writable) this.write(client);
    this.writable = [];
    if (this.cronDue) {
      this.cronDue = false;
      this.cron.tick();
      this.scheduleCron();
    }
    this.busyUntil = cpu.settle();
  }

  /** Runs all that a client has sent. If a command suspends, returns for how many microseconds. */
  private serve(client: Client): number | null {
    if (!this.suspended) {
      this.server.machine.cpu.charge(COST.systemCall);
      this.server.stats.count.reads++;
    }
    for (;;) {
      const pause = this.suspended?.next().value;
      this.progress = pause?.progress ?? null;
      if (pause) return pause.micros;
      this.suspended = undefined;
      const args = this.nextRequest(client);
      if (!args) return null;
      this.suspended = this.server.dispatcher.run(client, args);
    }
  }

  private nextRequest(client: Client): Bytes[] | null {
    this.server.blocking.serveReady();
    if (client.closing || this.server.blocking.clients.has(client)) return null;
    try {
      return client.requests.next();
    } catch (error) {
      this.server.dispatcher.refuse(client, error);
      client.closing = true;
      return null;
    }
  }

  private write(client: Client): void {
    const { machine, stats } = this.server;
    const data = client.reply.take();
    if (data.length > 0) {
      machine.cpu.charge(COST.systemCall + data.length * COST.byte);
      stats.count.writes++;
      stats.count.outputBytes += data.length;
      client.socket?.send(data, machine.cpu.now);
    }
    if (client.closing) {
      client.socket?.close(machine.cpu.now);
      this.clients.delete(client);
    }
  }

  private scheduleCron(): void {
    const { clock, cpu } = this.server.machine;
    clock.at(cpu.now + Math.floor(1000 / this.server.config.values.hz) * 1000, this.onCronDue);
  }

  private readonly onCronDue = (): void => {
    this.cronDue = true;
    this.wake();
  };
}

/**
 * Reading and writing sockets, and `io-threads`. The main thread deals the sockets out in turn, takes a share
 * itself, and waits for the slowest thread. Commands never leave it.
 */
import { COST } from '../machine/cpu';
import type { Client } from './client';
import { READ_SIZE } from './query-buffer';
import type { Server } from './server';

export class SocketIo {
  /** The other threads spin while they wait, so they are parked unless there are two replies for each. */
  threadsActive = false;

  constructor(private readonly server: Server) {}

  get sharesReads(): boolean {
    return this.threadsActive && this.server.config.values['io-threads-do-reads'];
  }

  read(clients: readonly Client[], threaded: boolean): void {
    const { loop, machine, stats } = this.server;
    stats.count.reads += clients.length;
    if (threaded) stats.count.threadedReads += clients.length;
    this.share(clients, threaded, (client, start, thread) => {
      const data = client.inbox.take(READ_SIZE);
      client.requests.feed(data);
      client.memory?.query.read(client.master !== null);
      client.activeAt = machine.date;
      stats.count.inputBytes += data.length;
      client.master?.read(data);
      client.replica?.read(data);
      loop.log?.read(start, start + COST.systemCall / 1000, client, data, thread);
      return COST.systemCall;
    });
  }

  write(clients: readonly Client[]): void {
    if (clients.length === 0) return;
    const { config, loop, machine, stats } = this.server;
    const threads = config.values['io-threads'];
    this.threadsActive = threads > 1 && clients.length >= threads * 2;
    stats.count.writes += clients.length;
    if (this.threadsActive) stats.count.threadedWrites += clients.length;
    this.share(clients, this.threadsActive, (client, start, thread) => {
      const data = client.reply.take();
      const nanos = COST.systemCall + data.length * COST.byte;
      const end = machine.cpu.modelled ? start + nanos / 1000 : start;
      stats.count.outputBytes += data.length;
      client.activeAt = machine.date;
      client.socket?.send(data, Math.ceil(end));
      client.memory?.replies.flushed();
      this.server.clients.drain(client);
      loop.log?.wrote(start, end, client, data, thread);
      return nanos;
    });
  }

  /** `work` starts at a time in microseconds, and returns the nanoseconds that it takes. */
  private share(
    clients: readonly Client[],
    threaded: boolean,
    work: (client: Client, start: number, thread: number) => number,
  ): void {
    const { config, machine } = this.server;
    const { cpu } = machine;
    if (!threaded) {
      for (const client of clients) cpu.chargeKernel(work(client, cpu.exact, 0));
      return;
    }
    cpu.charge(COST.handOver);
    const loads = Array.from({ length: config.values['io-threads'] }, () => 0);
    clients.forEach((client, turn) => {
      const thread = turn % loads.length;
      loads[thread]! += work(client, cpu.exact + loads[thread]! / 1000, thread);
    });
    // The main thread spins until the slowest has finished.
    cpu.chargeKernel(loads[0]!);
    cpu.charge(Math.max(...loads) - loads[0]!);
    for (const nanos of loads.slice(1)) cpu.times.threadsKernel += nanos;
  }
}

/**
 * The one thread (`ae.c`). A pass asks which sockets are ready, reads each and runs its commands, runs the cron
 * if it is due, and writes the replies. What arrives while a pass is being paid for waits for the next.
 */
import { type Bytes, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import { startUp } from '../persistence/lifecycle';
import type { ReplyError } from '../protocol/error';
import type { Suspension } from './call';
import type { Client } from './client';
import { Cron } from './cron';
import type { LoopLog, Poller } from './loop-log';
import type { Server } from './server';
import { SocketIo } from './socket-io';

export class EventLoop {
  /** `epoll` is told which sockets are ready. `poll` has to ask about every one, on every pass. */
  poller: Poller = 'epoll';
  log: LoopLog | null = null;
  /** Of the command that is suspended, if it can tell. */
  progress: number | null = null;
  /** The client whose command is suspended. */
  suspended: Client | null = null;
  readonly io: SocketIo;

  private readonly cron: Cron;
  private readonly readable = new Set<Client>();
  /** Their wait has ended, and they may have sent more meanwhile. */
  private readonly resumed = new Set<Client>();
  private writable: Client[] = [];
  private readonly tasks: (() => Suspension | void)[] = [];
  private pass: Suspension | null = null;
  private cronDue = false;
  private busyUntil = -Infinity;
  private scheduled = false;

  constructor(private readonly server: Server) {
    this.cron = new Cron(server);
    this.io = new SocketIo(server);
    server.machine.listen(server.config.values.port, (socket) => server.clients.accept(socket));
    this.scheduleCron();
    const loading = startUp(server);
    if (!loading) return;
    this.pass = this.attend(loading);
    this.wake();
  }

  /** It is waiting inside a pass, as for the disk, and has replies yet to write. */
  get midPass(): boolean {
    return this.pass !== null;
  }

  /** What Redis would need a restart for. A bad count throws a `ReplyError`. */
  setIoThreads(count: number, doReads: boolean): void {
    this.server.config.setAsAtStartup([
      [bytes('io-threads'), bytes(String(count))],
      [bytes('io-threads-do-reads'), bytes(doReads ? 'yes' : 'no')],
    ]);
    this.io.threadsActive = false;
  }

  receive(client: Client, data: Bytes): void {
    client.inbox.add(data);
    this.log?.arrived(client, data, this.server.machine.clock.now);
    this.readable.add(client);
    this.wake();
  }

  resume(client: Client): void {
    this.resumed.add(client);
    this.flushLater(client);
  }

  /** For what arrives on a connection that is no client's. It is seen to in the next pass. */
  post(task: () => Suspension | void): void {
    this.tasks.push(task);
    this.wake();
  }

  flushLater(client: Client): void {
    if (!client.awaitsWrite) this.writable.push(client);
    client.awaitsWrite = true;
  }

  /** Even an idle loop starts by an event, so that all that arrives at one instant shares a pass. */
  wake(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    this.server.machine.at(this.busyUntil, this.proceed);
  }

  /** Starts a pass, or goes on with one that a command has suspended. */
  private readonly proceed = (): void => {
    const { alive, clock, cpu } = this.server.machine;
    if (!alive) return;
    this.pass ??= this.runPass();
    const pause = this.pass.next().value;
    this.progress = pause?.progress ?? null;
    this.busyUntil = pause ? cpu.sleep(pause.micros) : cpu.settle();
    this.scheduled = false;
    if (!pause) this.pass = null;
    if (pause?.until) clock.holdFor(pause.until);
    if (pause || this.cronDue || this.readable.size + this.resumed.size + this.tasks.length > 0) this.wake();
  };

  private *runPass(): Suspension {
    const { activeExpire, blocking, eviction, machine, pause, persistence, replication, shutdown } =
      this.server;
    this.log?.beginPass(machine.cpu.exact);
    this.server.clients.drainAll();
    if (this.readable.size > 0) yield* this.serveReadable();
    else this.poll(0);
    if (this.tasks.length > 0) yield* this.runTasks();

    const start = machine.cpu.exact;
    const ticks = this.cronDue;
    this.server.now = machine.date;
    pause.timeOut(this.server.now);
    if (ticks) {
      this.cronDue = false;
      if (!this.server.debug.cronPaused) {
        this.io.threadsActive &&= this.writable.length > 0;
        this.cron.tick();
        if (shutdown.pending) yield* shutdown.tick();
        if (persistence.due) yield* persistence.tick();
        const fork = replication.tick();
        if (fork) yield* fork;
      }
      this.scheduleCron();
    }
    eviction.runTimer();
    // From here on it is `beforeSleep`.
    blocking.timeOut(machine.date);
    activeExpire.runFast();
    replication.waits.release();
    blocking.serveReady();
    if (ticks || machine.cpu.exact > start) this.log?.add(start, machine.cpu.exact, { kind: 'timers' });
    for (const client of this.resumed) {
      this.resumed.delete(client);
      yield* this.serve(client);
    }
    replication.waits.ask();
    replication.failover.update();
    this.server.cluster?.beforeSleep();
    this.server.tracking?.broadcast.send();
    // No client hears of a write before the log has it.
    if (persistence.aof.file) yield* persistence.aof.flush();
    this.writeReplies();
    this.server.clients.limits.evict();
  }

  private *runTasks(): Suspension {
    const { machine } = this.server;
    this.server.now = machine.date;
    for (const task of this.tasks.splice(0)) {
      const rest = task();
      if (rest) yield* this.attend(rest);
    }
  }

  private *serveReadable(): Suspension {
    const { clients, dispatcher } = this.server;
    const ready = [...this.readable].filter((client) => client !== this.suspended);
    this.poll(ready.length);
    const threaded = this.io.sharesReads && !dispatcher.busy && ready.length > 0;
    if (threaded) this.io.read(ready, true);
    for (const client of ready) {
      // It may have been served already, in the middle of a long script.
      if (!this.readable.delete(client)) continue;
      if (!threaded) this.io.read([client], false);
      yield* this.serve(client);
      clients.limits.checkInput(client);
      if (client.inbox.size === 0) client.closing ||= client.hungUp && !client.lagging;
      else if (!client.closing) this.readable.add(client);
    }
  }

  private poll(ready: number): void {
    const { clients, machine } = this.server;
    const { poller } = this;
    const watched = clients.all.size;
    const start = machine.cpu.exact;
    if (ready === 0 && poller === 'epoll') return;
    machine.cpu.chargeKernel(COST.poll + (poller === 'epoll' ? ready : watched) * COST.polledSocket);
    this.log?.add(start, machine.cpu.exact, { kind: 'poll', poller, ready, watched });
  }

  /** Runs all that has been read from a client. */
  private *serve(client: Client): Suspension {
    const { clients } = this.server;
    for (let rest = this.runRequests(client); rest; rest = this.runRequests(client)) {
      yield* this.see(client, rest);
      clients.ran(client);
    }
    clients.rested(client);
    this.flushLater(client);
  }

  /** Stops early if a command suspends, and returns the rest of it. */
  private runRequests(client: Client): Suspension | undefined {
    const { clients, dispatcher, machine } = this.server;
    machine.cpu.forgetReading();
    for (let args = this.nextRequest(client); args; args = this.nextRequest(client)) {
      const start = this.log ? machine.cpu.exact : 0;
      client.memory?.begin(args);
      const rest = dispatcher.run(client, args);
      if (rest) return this.logged(client, rest, start);
      this.log?.executed(start, machine.cpu.exact, client);
      clients.ran(client);
    }
    return undefined;
  }

  private nextRequest(client: Client): readonly Bytes[] | null {
    const { blocking, dispatcher, machine, pause } = this.server;
    if (client.master && dispatcher.busy && !this.server.loading) {
      // A master's writes wait for the end of a script. Refused as others are, they would be lost.
      this.resumed.add(client);
      return null;
    }
    if (!client.postponed) client.master?.commandDone();
    if (client.closing || blocking.has(client) || pause.has(client)) return null;
    client.lagging = client.socket!.overwhelms(client.reply.size);
    if (client.lagging) return null;
    const { postponed } = client;
    if (postponed) {
      client.postponed = null;
      return postponed;
    }
    try {
      const args = client.requests.next();
      if (!args) return null;
      client.master?.commandParsed();
      if (client.asking && !client.transaction) client.asking = client.lastCommand === 'asking';
      if (client.replies === 'skip') client.setReplies('skipping');
      else if (client.replies === 'skipping') client.setReplies('on');
      machine.cpu.charge(COST.parse);
      this.log?.parsed(machine.cpu.exact - COST.parse / 1000, machine.cpu.exact, client, args);
      return args;
    } catch (error) {
      dispatcher.refuse(client, error);
      client.closing = true;
      return null;
    }
  }

  /** A long command is one span, unless others are served in the middle of it. */
  private *logged(client: Client, rest: Suspension, start: number): Suspension {
    const { cpu } = this.server.machine;
    for (const pause of rest) {
      if (pause.busy) this.log?.executed(start, cpu.exact + pause.micros, client);
      yield pause;
      if (pause.busy) start = cpu.exact;
    }
    this.log?.executed(start, cpu.exact, client);
  }

  /** Sees a suspended command through. */
  private *see(client: Client, rest: Suspension): Suspension {
    if (this.suspended) return yield* rest;
    this.suspended = client;
    yield* this.attend(rest);
    this.suspended = null;
  }

  private *attend(work: Suspension): Suspension {
    for (const pause of work) {
      yield pause;
      if (pause.busy) yield* this.serveWhileBusy(pause.busy);
    }
  }

  /** `processEventsWhileBlocked`. None of it belongs in the trace of the command that it interrupts. */
  private *serveWhileBusy(busy: ReplyError): Suspension {
    const { dispatcher, machine } = this.server;
    machine.interruptTrace();
    dispatcher.busy = busy;
    this.log?.beginPass(machine.cpu.exact);
    yield* this.serveReadable();
    this.server.cluster?.whileBusy();
    if (!this.server.loading) yield* this.server.persistence.aof.flush();
    this.writeReplies();
    dispatcher.busy = null;
    machine.resumeTrace();
  }

  private writeReplies(): void {
    const { clients, machine, propagation, replication } = this.server;
    if (replication.replicas.all.size > 0) replication.replicas.write();
    if (this.writable.length === 0) return;
    for (const client of this.writable) client.awaitsWrite = false;
    const due = this.writable.filter((client) => client !== this.suspended);
    this.writable = [];
    for (const client of due) {
      client.reply.dropMuted();
      if (client.replica) client.replica.refuseReply();
      else clients.count(client);
    }
    this.io.write(due.filter((client) => client.reply.size > 0 && clients.all.has(client.id)));
    propagation.ledger.acknowledge(machine.cpu.now);
    for (const client of due) if (client.closing) clients.drop(client, true);
  }

  private scheduleCron(): void {
    const { hz, machine } = this.server;
    machine.at(machine.cpu.now + Math.floor(1000 / hz) * 1000, this.onCronDue);
  }

  private readonly onCronDue = (): void => {
    this.cronDue = true;
    this.wake();
  };
}

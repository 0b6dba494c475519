/** One server and its connections in virtual time, for tests. */
import { ALL_HANDLERS } from './commands/all';
import { type Bytes, bytes, encodeUtf8 } from './data/bytes';
import { Host } from './host';
import type { Trace } from './inspect/frames';
import { Recorder } from './inspect/recorder';
import { Clock } from './machine/clock';
import { Machine, type MachineOptions } from './machine/machine';
import { Network, type Socket } from './machine/network';
import { type Build, DEFAULT_BUILD } from './machine/profile';
import { type Reply, ReplyParser } from './protocol/reply';
import { encodeRequest } from './protocol/request';
import { splitArguments } from './protocol/split';
import { Server } from './server/server';

interface Options {
  profile?: Build;
  seed?: number;
  startDate?: number;
  settings?: Record<string, string>;
}

function machineOptions({
  profile = DEFAULT_BUILD,
  seed = 1,
  startDate = Date.UTC(2030, 0),
}: Options = {}): MachineOptions {
  const clock = new Clock(startDate);
  return { clock, network: new Network(clock), profile, seed, name: '6379', modelCost: true };
}

function pairs(settings: Options['settings'] = {}): [Bytes, Bytes][] {
  return Object.entries(settings).map(([name, value]) => [bytes(name), bytes(value)]);
}

export function testMachine(options?: Options): Machine {
  return new Machine(machineOptions(options));
}

export class TestHost extends Host {
  readonly clock: Clock;

  constructor(options?: Options) {
    const machine = machineOptions(options);
    super({ ...machine, handlers: ALL_HANDLERS }, pairs(options?.settings));
    this.clock = machine.clock;
  }

  /** Starts a server, and waits until it is ready. Null if it refuses. */
  boot(options?: { keepExpired: boolean }): TestClient | null {
    this.start(options);
    while (this.server && this.recovery!.state !== 'done' && this.clock.runNext());
    return this.server && new TestClient(this.server);
  }
}

interface Answer {
  reply: Reply;
  raw: Bytes;
}

/** Virtual microseconds after which a reply is taken never to come. */
const PATIENCE = 3600 * 1e6;

/** A line as it would be typed. */
function split(line: string): Bytes[] {
  return splitArguments(encodeUtf8(line))!;
}

export class TestClient {
  readonly socket: Socket;
  closed = false;
  private readonly replies = new ReplyParser();

  constructor(readonly server: Server) {
    this.socket = server.machine.network.connect(server.config.values.port, 50)!;
    this.socket.onData = (data) => this.replies.feed(data);
    this.socket.onClose = () => (this.closed = true);
  }

  send(args: readonly Bytes[]): Answer {
    this.socket.send(encodeRequest(args));
    const answer = this.receive();
    if (!answer) throw new Error('The clock is held: use sendAsync or runAsync');
    return answer;
  }

  /** For a command that may hold the clock, as the first script does. */
  async sendAsync(args: readonly Bytes[]): Promise<Answer> {
    this.socket.send(encodeRequest(args));
    for (;;) {
      const answer = this.receive();
      if (answer) return answer;
      await this.server.machine.clock.hold;
    }
  }

  run(line: string): Answer {
    return this.send(split(line));
  }

  runAsync(line: string): Promise<Answer> {
    return this.sendAsync(split(line));
  }

  /** Sends a pipeline, and lets a millisecond pass without waiting for replies. */
  post(...lines: string[]): void {
    this.socket.send(bytes(lines.map((line) => encodeRequest(split(line))).join('')));
    this.wait(1000);
  }

  /** From now on it takes nothing from its socket. */
  stall(): void {
    let unread = 0;
    this.socket.onData = (data) => (unread += data.length);
    this.socket.backlog = () => unread;
    this.socket.maxBacklog = Number.MAX_SAFE_INTEGER;
  }

  /** The replies and messages that have arrived and were not yet taken. */
  heard(): Bytes[] {
    const raws: Bytes[] = [];
    for (let answer = this.replies.next(); answer; answer = this.replies.next()) raws.push(answer.raw);
    return raws;
  }

  wait(micros: number): void {
    const { clock } = this.server.machine;
    clock.runUntil(clock.now + micros);
  }

  /** Null if the clock comes to a hold first. */
  private receive(): Answer | null {
    const { clock } = this.server.machine;
    const limit = clock.now + PATIENCE;
    for (;;) {
      const answer = this.replies.next();
      if (answer || clock.hold) return answer;
      if (this.closed || !clock.runNext(limit)) throw new Error('No reply came');
    }
  }
}

export class TestServer extends TestClient {
  constructor(options?: Options) {
    super(new Server(testMachine(options), ALL_HANDLERS, pairs(options?.settings)));
  }

  connect(): TestClient {
    return new TestClient(this.server);
  }

  trace(line: string): Trace {
    return this.watch(() => this.run(line)).findLast((trace) => trace.cause === 'command')!;
  }

  /** The traces of all the work that `act` causes. */
  watch(act: () => void): Trace[] {
    const traces: Trace[] = [];
    const { machine } = this.server;
    machine.trace = new Recorder(this.server, 'frames', ({ trace }) => traces.push(trace!));
    act();
    machine.trace = null;
    return traces;
  }
}

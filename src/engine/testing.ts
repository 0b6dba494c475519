/** One server and one connection in virtual time, for tests. */
import { type Bytes, encodeUtf8 } from './data/bytes';
import type { Trace } from './inspect/frames';
import { Recorder } from './inspect/recorder';
import { Clock } from './machine/clock';
import { Machine } from './machine/machine';
import { Network, type Socket } from './machine/network';
import { DEFAULT_PROFILE, type Profile } from './machine/profile';
import { type Reply, ReplyParser } from './protocol/reply';
import { encodeRequest } from './protocol/request';
import { splitArguments } from './protocol/split';
import { Server } from './server/server';

interface Options {
  profile?: Profile;
  seed?: number;
  startDate?: number;
}

export function testMachine({
  profile = DEFAULT_PROFILE,
  seed = 1,
  startDate = Date.UTC(2030, 0),
}: Options = {}): Machine {
  const clock = new Clock(startDate);
  return new Machine({ clock, network: new Network(clock), profile, seed, name: '6379', modelCost: true });
}

export class TestServer {
  readonly server: Server;
  private readonly socket: Socket;
  private readonly replies = new ReplyParser();

  constructor(options?: Options) {
    const machine = testMachine(options);
    this.server = new Server(machine);
    this.socket = machine.network.connect(6379, 50)!;
    this.socket.onData = (data) => this.replies.feed(data);
  }

  send(args: readonly Bytes[]): { reply: Reply; raw: Bytes } {
    this.socket.send(encodeRequest(args));
    for (;;) {
      const answer = this.replies.next();
      if (answer) return answer;
      this.server.machine.clock.runNext();
    }
  }

  /** A line as it would be typed. */
  run(line: string): { reply: Reply; raw: Bytes } {
    return this.send(splitArguments(encodeUtf8(line))!);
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

  wait(micros: number): void {
    const { clock } = this.server.machine;
    clock.runUntil(clock.now + micros);
  }
}

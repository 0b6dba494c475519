import type { Clock } from '../../engine/machine/clock';
import type { Socket } from '../../engine/machine/network';
import type { Station } from '../../engine/machine/station';
import { type Reply, ReplyParser } from '../../engine/protocol/reply';
import { encodeRequest } from '../../engine/protocol/request';
import type { Request } from '../clients/connection';

/** After `refused` the request has not left. After the others it may have been carried out. */
export interface Failure {
  type: 'failure';
  why: 'refused' | 'closed' | 'timeout';
}

export type Result = Reply | Failure;

/** A client library's connection. Requests are pipelined, and one that times out closes it. */
export class Wire {
  closed = false;
  /** What comes while no request waits, such as a subscriber's messages. */
  onPush: (reply: Reply) => void = () => {};
  onClose: () => void = () => {};
  private readonly socket: Socket;
  private readonly parser = new ReplyParser();
  private readonly waiting: { deadline: number; done: (result: Result) => void }[] = [];
  private opened = false;
  /** When the one timer rings. A timer for each request would crowd the clock's queue. */
  private alarm = Infinity;

  constructor(
    private readonly station: Station,
    private readonly clock: Clock,
    readonly port: number,
    channel = 'client',
  ) {
    const socket = (this.socket = station.dial(port, channel));
    socket.onOpen = () => (this.opened = true);
    socket.onFail = () => this.fail('refused');
    socket.onClose = () => this.fail('closed');
    socket.onData = (data) => {
      this.parser.feed(data);
      for (let answer = this.parser.next(); answer && !this.closed; answer = this.parser.next())
        (this.waiting.shift()?.done ?? this.onPush)(answer.reply);
    };
  }

  /** `done` is called once, and never before this returns. */
  send(request: Request, timeout: number, done: (result: Result) => void): void {
    const { now } = this.clock;
    if (this.closed) return this.station.at(now, () => done({ type: 'failure', why: 'refused' }));
    this.waiting.push({ deadline: now + timeout, done });
    this.socket.send(encodeRequest(request));
    this.setAlarm(now + timeout);
  }

  close(): void {
    this.fail('closed');
  }

  private setAlarm(time: number): void {
    if (time >= this.alarm) return;
    this.alarm = time;
    this.station.at(time, () => {
      if (this.alarm !== time) return;
      this.alarm = Infinity;
      const next = this.waiting.reduce((first, { deadline }) => Math.min(first, deadline), Infinity);
      if (next <= this.clock.now) this.fail('timeout');
      else this.setAlarm(next);
    });
  }

  private fail(why: Failure['why']): void {
    if (this.closed) return;
    this.closed = true;
    this.socket.close(this.clock.now, true);
    for (const { done } of this.waiting.splice(0))
      done({ type: 'failure', why: this.opened ? why : 'refused' });
    this.onClose();
  }
}

/** One shared connection to each node, which is dialled again once it has failed. */
export class Wires {
  private readonly byPort = new Map<number, Wire>();

  constructor(
    private readonly station: Station,
    private readonly clock: Clock,
  ) {}

  to(port: number, channel?: string): Wire {
    let wire = this.byPort.get(port);
    if (!wire || wire.closed)
      this.byPort.set(port, (wire = new Wire(this.station, this.clock, port, channel)));
    return wire;
  }

  close(): void {
    for (const wire of this.byPort.values()) wire.close();
  }
}

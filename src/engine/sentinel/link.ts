import { type Bytes, bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import type { Socket } from '../machine/network';
import { type Reply, ReplyParser } from '../protocol/reply';
import { encodeRequest } from '../protocol/request';
import type { Server } from '../server/server';
import type { Address } from './address';
import { NEVER } from './periods';

type Listener = (reply: Reply) => void;

const ignore: Listener = () => {};

/** A connection on which a Sentinel is the client. It takes requests at once, even before it stands. */
export class Connection {
  readonly openedAt: number;
  /** Hears what answers no request: the messages of a subscription. */
  onMessage = ignore;
  closed = false;
  private readonly machine: Machine;
  private readonly socket: Socket;
  private readonly replies = new ReplyParser();
  private readonly waiting: Listener[] = [];

  constructor(server: Server, { ip, port }: Address, channel: string) {
    const machine = (this.machine = server.machine);
    this.openedAt = machine.date;
    this.socket = machine.station.dial(port, channel, ip);
    this.socket.onData = (data) => server.loop.post(() => this.receive(data));
    this.socket.onClose = this.socket.onFail = () => server.loop.post(() => this.close());
  }

  get pending(): number {
    return this.closed ? 0 : this.waiting.length;
  }

  send(words: readonly string[], listener = ignore): void {
    this.pipeline([words], listener);
  }

  /** Sends requests in one write. */
  pipeline(requests: readonly (readonly string[])[], listener = ignore): void {
    let data = '';
    for (const words of requests) {
      data += encodeRequest(words as Bytes[]);
      this.waiting.push(listener);
    }
    this.socket.send(bytes(data), this.machine.cpu.now);
  }

  close(): void {
    this.closed = true;
    this.socket.close(this.machine.cpu.now);
  }

  private receive(data: Bytes): void {
    this.replies.feed(data);
    while (!this.closed && this.machine.alive) {
      const answer = this.replies.next();
      if (!answer) return;
      (this.waiting.shift() ?? this.onMessage)(answer.reply);
    }
  }
}

/** A Sentinel's connections to one other process, and what its pings have shown. Times are Unix milliseconds. */
export class Link {
  commands: Connection | null = null;
  /** Subscribed to the hello channel. Only data nodes have one. */
  hellos: Connection | null = null;
  /** A peer that watches several of the same masters has one link for them all. */
  users = 1;
  dialledAt = NEVER;
  heardAt = NEVER;
  pingedAt = NEVER;
  /** Of the oldest ping that has had no good reply. A new link owes one from the start. */
  owedSince: number | null;
  repliedAt: number;
  goodReplyAt: number;

  constructor(
    private readonly subscribes: boolean,
    now: number,
  ) {
    this.owedSince = this.repliedAt = this.goodReplyAt = now;
  }

  get connected(): boolean {
    return this.commands?.closed === false && (!this.subscribes || this.hellos?.closed === false);
  }

  /** What `down-after-milliseconds` is measured from. */
  get silentSince(): number | null {
    return this.owedSince ?? (this.connected ? null : this.goodReplyAt);
  }

  close(): void {
    this.commands?.close();
    this.hellos?.close();
  }

  /** For a link that is to lead somewhere else. */
  reset(now: number): void {
    this.close();
    this.pingedAt = NEVER;
    this.owedSince = this.repliedAt = this.goodReplyAt = now;
  }

  release(): void {
    if (--this.users === 0) this.close();
  }
}

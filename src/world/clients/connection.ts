import { type Bytes, bytes } from '../../engine/data/bytes';
import type { Clock } from '../../engine/machine/clock';
import type { Socket } from '../../engine/machine/network';
import { type Reply, ReplyParser } from '../../engine/protocol/reply';
import { encodeRequest } from '../../engine/protocol/request';
import { LOOPBACK_DELAY } from '../common/loopback';

export type Request = readonly Bytes[];

export interface Answer {
  reply: Reply;
  raw: Bytes;
}

/** What lies between every client and the server. `delay` is each way, and never less than the loopback's. */
export interface Link {
  delay: number;
}

/** A client's end of a simulated socket. Like `redis-cli`, it knows the server only by its RESP bytes. */
export class Connection {
  closed = false;
  /** What the server calls it. Null unless the server has accepted it. */
  id: number | null = null;
  /** There may be more to `receive`, or the connection has closed. */
  onNews: () => void = () => {};
  private readonly parser = new ReplyParser();
  private lastArrival = -1;

  constructor(
    private readonly clock: Clock,
    private readonly socket: Socket,
    private readonly link: Link,
  ) {
    socket.onData = (data) => this.arrive(() => this.parser.feed(data));
    socket.onClose = () => this.arrive(() => (this.closed = true));
  }

  /** In one write. */
  send(requests: readonly Request[]): void {
    let data = '';
    for (const request of requests) data += encodeRequest(request);
    this.socket.send(bytes(data), this.afterLink);
  }

  /** The next reply, if all of it has arrived. */
  receive(): Answer | null {
    return this.parser.next();
  }

  close(): void {
    this.socket.close(this.afterLink);
    this.closed = true;
    this.onNews = () => {};
  }

  private get afterLink(): number {
    return this.clock.now + this.link.delay - LOOPBACK_DELAY;
  }

  private arrive(effect: () => void): void {
    const { clock } = this;
    const land = (): void => {
      effect();
      // After all else of this instant, so that a reply and the close behind it are seen together.
      clock.at(clock.now, () => this.onNews());
    };
    if (this.afterLink === clock.now && this.lastArrival < clock.now) return land();
    this.lastArrival = Math.max(this.lastArrival, this.afterLink);
    clock.at(this.lastArrival, land);
  }
}

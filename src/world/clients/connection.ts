import { type Bytes, bytes } from '../../engine/data/bytes';
import type { Clock } from '../../engine/machine/clock';
import type { Socket } from '../../engine/machine/network';
import { KERNEL_BUFFER } from '../../engine/machine/socket';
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
  /** What has come since it stalled. Null while it reads. */
  private unread: { pieces: Bytes[]; size: number } | null = null;

  constructor(
    private readonly clock: Clock,
    private readonly socket: Socket,
    private readonly link: Link,
  ) {
    socket.onData = (data) => {
      if (!this.unread) return this.arrive(() => this.parser.feed(data));
      this.unread.pieces.push(data);
      this.unread.size += data.length;
    };
    socket.backlog = () => (this.unread ? Math.max(0, this.unread.size - KERNEL_BUFFER) : 0);
    socket.onClose = () => this.arrive(() => (this.closed = true));
  }

  /** While it is stalled it takes nothing from its socket. If it is dropped meanwhile, all of that is lost. */
  stall(stalled: boolean): void {
    const { socket, unread } = this;
    if (stalled === (unread !== null)) return;
    this.unread = stalled ? { pieces: [], size: 0 } : null;
    socket.maxBacklog = stalled ? Number.MAX_SAFE_INTEGER : Infinity;
    for (const data of unread?.pieces ?? []) socket.onData(data);
    if (unread) socket.tookSome();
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

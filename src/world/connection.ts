import type { Bytes } from '../engine/data/bytes';
import type { Network, Socket } from '../engine/machine/network';
import { type Reply, ReplyParser } from '../engine/protocol/reply';
import { encodeRequest } from '../engine/protocol/request';

/** Microseconds each way, about what a loopback connection takes. */
const DELAY = 50;

export interface Answer {
  reply: Reply;
  raw: Bytes;
}

/** A client's end of a simulated socket. Like `redis-cli`, it knows the server only by its RESP bytes. */
export class Connection {
  closed = false;
  private readonly socket: Socket | null;
  private readonly parser = new ReplyParser();

  constructor(network: Network, port: number) {
    this.socket = network.connect(port, DELAY);
    if (!this.socket) {
      this.closed = true;
      return;
    }
    this.socket.onData = (data) => this.parser.feed(data);
    this.socket.onClose = () => (this.closed = true);
  }

  send(args: readonly Bytes[]): void {
    this.socket?.send(encodeRequest(args));
  }

  /** The next reply, if all of it has arrived. */
  receive(): Answer | null {
    return this.parser.next();
  }

  close(): void {
    this.socket?.close();
    this.closed = true;
  }
}

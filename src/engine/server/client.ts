import type { Socket } from '../machine/network';
import { RequestParser } from '../protocol/request';
import { ReplyWriter } from '../protocol/writer';

/** The server's side of one connection. */
export class Client {
  readonly requests: RequestParser;
  readonly reply = new ReplyWriter();
  db = 0;
  /** It is to be disconnected once its replies are written, and nothing more of it is read. */
  closing = false;

  constructor(
    readonly id: number,
    readonly socket: Socket,
    maxBulk: () => number,
  ) {
    this.requests = new RequestParser(maxBulk);
  }
}

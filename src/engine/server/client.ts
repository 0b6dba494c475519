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
  /** Inside a transaction or a script, a blocking command acts as if it had timed out. */
  mayBlock = true;

  constructor(
    readonly id: number,
    /** Null for the client through which a script calls commands. */
    readonly socket: Socket | null,
    maxBulk: () => number,
  ) {
    this.requests = new RequestParser(maxBulk);
  }
}

import type { Bytes } from '../../engine/data/bytes';
import type { Clock } from '../../engine/machine/clock';
import type { Connection, Request } from '../clients/connection';
import type { Result } from '../network/wire';

/** `port` is the node that answered, or that was tried last. */
export type Done = (result: Result, port: number) => void;

/** An application's client library: it knows where each request is to go. */
export interface Outlet {
  /** The node that it sends to. Null while it has none, or if that depends on the key. */
  readonly target: number | null;
  readonly connected: boolean;
  send(key: Bytes, request: Request, done: Done): void;
  close(): void;
}

const RETRY_MICROS = 100_000;

/** One connection to one server, from outside the network. */
export class DirectOutlet implements Outlet {
  private readonly pending: Done[] = [];
  private connection: Connection | null = null;
  private retryAt = 0;

  constructor(
    readonly target: number,
    private readonly clock: Clock,
    private readonly dial: () => Connection | null,
  ) {
    this.connect();
  }

  get connected(): boolean {
    return this.connection?.closed === false;
  }

  send(_key: Bytes, request: Request, done: Done): void {
    if (!this.connection && this.clock.now >= this.retryAt) this.connect();
    if (!this.connection) return done({ type: 'failure', why: 'refused' }, this.target);
    this.pending.push(done);
    this.connection.send([request]);
  }

  close(): void {
    this.connection?.close();
  }

  private connect(): void {
    this.retryAt = this.clock.now + RETRY_MICROS;
    const connection = (this.connection = this.dial());
    if (connection) connection.onNews = () => this.receive(connection);
  }

  private receive(connection: Connection): void {
    if (connection !== this.connection) return;
    for (let answer = connection.receive(); answer; answer = connection.receive())
      this.pending.shift()?.(answer.reply, this.target);
    if (!connection.closed) return;
    for (const done of this.pending.splice(0)) done({ type: 'failure', why: 'closed' }, this.target);
    this.connection = null;
  }
}

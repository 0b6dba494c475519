import { foldCase } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Connection, Request } from './connection';
import { changesSubscriptions, Subscriptions } from './subscriptions';

/** What one `redis-cli` remembers between commands. */
export class Client {
  db = 0;
  /** Null until its first command. */
  connection: Connection | null = null;
  /** It has found no server, or has shut it down. */
  stranded = false;
  subscriptions = new Subscriptions();
  /** In a transaction, the database that it began on. */
  private multiDb: number | null = null;

  constructor(
    /** Its console tab or, from 101 on, its place in the crowd. */
    readonly number: number,
    public port: number,
  ) {}

  get prompt(): string {
    if (this.stranded) return 'not connected> ';
    const db = this.db === 0 ? '' : `[${this.db}]`;
    return `127.0.0.1:${this.port}${db}${this.multiDb === null ? '' : '(TX)'}> `;
  }

  get inTransaction(): boolean {
    return this.multiDb !== null;
  }

  connect(connection: Connection | null): void {
    this.connection = connection;
    this.stranded = connection === null;
    this.subscriptions = new Subscriptions();
    this.multiDb = null;
  }

  /** `redis-cli` never asks what state it is in: it watches the commands that change it. */
  observe(args: Request, reply: Reply): void {
    const { type } = reply;
    const name = foldCase(args[0]!);
    if (changesSubscriptions(args)) this.subscriptions.confirm(reply);
    if (name === 'exec' && 'items' in reply) for (const item of reply.items) this.subscriptions.confirm(item);
    if (name === 'exec' && args.length === 1) return this.endMulti(type === 'error' || type === 'nil');
    if (type === 'error') return;
    if (name === 'select') this.db = Number.parseInt(args[1]!) || 0;
    else if (name === 'multi') this.multiDb = this.db;
    else if (name === 'discard') this.endMulti(true);
    else if (name === 'reset') this.forget();
  }

  quit(): void {
    this.connection?.close();
    this.connection = null;
    this.forget();
  }

  /** The next command connects there. */
  moveTo(port: number, db: number): void {
    this.quit();
    this.port = port;
    this.db = db;
    this.stranded = false;
  }

  private endMulti(undone: boolean): void {
    if (undone) this.db = this.multiDb ?? this.db;
    this.multiDb = null;
  }

  private forget(): void {
    this.db = 0;
    this.subscriptions = new Subscriptions();
    this.multiDb = null;
  }
}

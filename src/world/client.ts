import { type Bytes, foldCase } from '../engine/data/bytes';
import type { Reply } from '../engine/protocol/reply';
import type { Connection } from './connection';

/** What one `redis-cli` remembers between commands. */
export class Client {
  db = 0;
  /** Null until its first command. */
  connection: Connection | null = null;

  constructor(private readonly port: number) {}

  get prompt(): string {
    return `127.0.0.1:${this.port}${this.db === 0 ? '' : `[${this.db}]`}> `;
  }

  /** `redis-cli` never asks which database it is on: it watches the commands that change it. */
  observe(args: readonly Bytes[], reply: Reply): void {
    if (reply.type === 'error') return;
    const name = foldCase(args[0]!);
    if (name === 'select') this.db = Number(args[1]);
    else if (name === 'reset') this.db = 0;
  }

  quit(): void {
    this.connection?.close();
    this.connection = null;
    this.db = 0;
  }
}

/** `WAIT`. It makes no write safer: it only tells the client how many replicas have it. */
import type { Call } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';

export class Waits {
  private readonly waiting = new Map<Client, { offset: number; wanted: number }>();
  private asking = false;

  constructor(private readonly server: Server) {}

  start(call: Call, wanted: number, deadline: number | null): void {
    const { client, reply } = call;
    const { blocking, replication } = this.server;
    const offset = client.writeOffset;
    const count = (): number => replication.replicas.reached(offset);
    if (count() >= wanted || !client.mayBlock) return reply.integer(count());
    this.waiting.set(client, { offset, wanted });
    this.asking = true;
    blocking.block(call, {
      keys: [],
      deadline,
      serve: () => false,
      onTimeout: () => reply.integer(count()),
      onEnd: () => this.waiting.delete(client),
    });
  }

  /** `processClientsWaitingReplicas` */
  release(): void {
    if (this.waiting.size === 0) return;
    const { blocking, replication } = this.server;
    for (const [client, { offset, wanted }] of this.waiting)
      if (replication.replicas.reached(offset) >= wanted) blocking.interrupt(client, null);
  }

  /** One `GETACK` serves all who began to wait in this pass. */
  ask(): void {
    if (!this.asking || this.server.pause.holds) return;
    this.asking = false;
    this.server.replication.replicas.askForAcks();
  }
}

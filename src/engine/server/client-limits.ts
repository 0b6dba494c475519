/** The limits on what clients may hold, and the running count of it that `INFO` and `maxmemory-clients` go by. */
import { describeClient } from '../commands/client';
import { MAX_OUTPUT } from '../protocol/writer';
import type { Client } from './client';
import type { ClientEvents, Overrun } from './event-kinds';
import type { Server } from './server';

const LEAST_FOR_CLIENTS = 128 * 1024;

/** Clients are evicted from the largest power of two down. All below 32 KB are alike. */
export function bucketOf(bytes: number): number {
  return Math.max(0, 32 - Math.clz32(bytes / 2 ** 15));
}

export class ClientLimits {
  /** As each client was last measured: by the cron, and with `maxmemory-clients` after all that it does. */
  readonly usage: Record<Client['type'], number> = { normal: 0, pubsub: 0, master: 0, replica: 0 };
  /** In the order in which they came to their buckets. */
  readonly measured = new Map<Client, { type: Client['type']; bytes: number }>();
  /** The latest that was not a replica. The time is in Unix milliseconds. */
  dropped: (ClientEvents['client.dropped'] & { at: number }) | null = null;
  /** Those whose replies are piling up. Times are Unix milliseconds. */
  private readonly behind = new Map<Client, { since: number; overSoft: number | null; most: number }>();

  constructor(private readonly server: Server) {}

  /** `getClientEvictionLimit`. A percentage of no `maxmemory` is no limit, which is 0. */
  get forAll(): number {
    const { maxmemory, 'maxmemory-clients': given } = this.server.config.values;
    const limit = given < 0 ? Math.floor((maxmemory * -given) / 100) : given;
    return limit && Math.max(LEAST_FOR_CLIENTS, limit);
  }

  mayEvict({ noEvict, master, replica }: Client): boolean {
    return this.server.config.values['maxmemory-clients'] !== 0 && !noEvict && !master && !replica;
  }

  /** `updateClientMemUsageAndBucket` */
  update(client: Client): void {
    if (this.mayEvict(client)) this.measure(client);
  }

  measure(client: Client): void {
    if (!client.memory) return;
    const { type } = client;
    const bytes = client.memory.total;
    const last = this.measured.get(client);
    if (last?.bytes === bytes && last.type === type) return;
    if (last) this.usage[last.type] -= last.bytes;
    if (last && bucketOf(last.bytes) !== bucketOf(bytes)) this.measured.delete(client);
    this.usage[type] += bytes;
    this.measured.set(client, { type, bytes });
  }

  forget(client: Client): void {
    const last = this.measured.get(client);
    if (last) this.usage[last.type] -= last.bytes;
    this.measured.delete(client);
    this.behind.delete(client);
  }

  /** `evictClients` */
  evict(): void {
    const { forAll, server, usage } = this;
    while (forAll > 0 && usage.normal + usage.pubsub >= forAll) {
      let victim: Client | null = null;
      let own = 0;
      for (const [client, { bytes }] of this.measured)
        if (this.mayEvict(client) && (!victim || bucketOf(bytes) > bucketOf(own)))
          [victim, own] = [client, bytes];
      if (!victim) return server.machine.warn('Over client maxmemory after evicting all evictable clients');
      server.machine.notice(`Evicting client: ${describeClient(server, victim)}`);
      server.stats.count.evictedClients++;
      this.drop(victim, 'clients', forAll, usage.normal + usage.pubsub, { own });
    }
  }

  /** `client-query-buffer-limit` */
  checkInput(client: Client): void {
    const { config, machine } = this.server;
    const { buffered, bulkLength } = client.requests;
    const allowed = config.values['client-query-buffer-limit'];
    if (buffered <= allowed || client.master || !client.memory) return;
    machine.warn(
      `Closing client that reached max query buffer length: ${describeClient(this.server, client)}`,
    );
    this.drop(client, 'query', allowed, buffered, { enough: Math.max(buffered, bulkLength + 2) });
  }

  /** `client-output-buffer-limit`: a reader that falls too far behind is dropped, or it would fill the memory. */
  checkOutput(client: Client): void {
    const { replica, type } = client;
    const size = client.memory?.output ?? 0;
    if (size === 0) {
      if (this.behind.size > 0) this.behind.delete(client);
      return;
    }
    const { config, machine, replication } = this.server;
    const { hard, soft, seconds } =
      config.values['client-output-buffer-limit'][type === 'master' ? 'normal' : type];
    const now = machine.date;
    let lag = this.behind.get(client);
    if (!lag) this.behind.set(client, (lag = { since: now, overSoft: null, most: 0 }));
    if (replica?.online && replica.room > 0) lag.since = now;
    lag.overSoft = soft > 0 && size >= soft ? (lag.overSoft ?? now) : null;
    lag.most = lag.overSoft === null ? size : Math.max(lag.most, size);
    // Blocks that the backlog keeps anyway cost nothing more.
    const free = replica && replication.stream.backlog?.kind === 'blocks' ? replication.stream.size : 0;
    const allowed = hard > 0 ? Math.max(hard, free) : Infinity;
    const tooLong =
      lag.overSoft !== null && Math.floor(now / 1000) - Math.floor(lag.overSoft / 1000) > seconds;
    if (size < allowed && !tooLong && !(replica && size > MAX_OUTPUT)) return;
    machine.warn(
      `Client ${describeClient(this.server, client)} scheduled to be closed ASAP for overcoming of output buffer limits.`,
    );
    if (size >= allowed) this.drop(client, 'hard', allowed, size);
    else if (tooLong) this.drop(client, 'soft', soft, size, { seconds, enough: lag.most + 1 });
    else this.drop(client, 'redscope', MAX_OUTPUT, size);
  }

  /** Time alone can take a client past the soft limit. */
  tick(): void {
    for (const client of this.behind.keys()) this.checkOutput(client);
  }

  drop(
    client: Client,
    limit: Overrun['limit'],
    allowed: number,
    held: number,
    more?: Partial<Overrun>,
  ): void {
    const { clients, machine } = this.server;
    const { id, name, replica, type } = client;
    const overrun: Overrun = {
      limit,
      type: type === 'master' ? 'normal' : type,
      allowed,
      held,
      enough: held + 1,
      own: held,
      seconds: 0,
      behindMs: machine.date - (this.behind.get(client)?.since ?? machine.date),
      ...more,
    };
    if (replica) replica.fate = { why: 'buffer', overrun };
    const event = { ...overrun, id, name };
    if (!replica) this.dropped = { ...event, at: machine.date };
    clients.drop(client);
    if (!replica) machine.announce('client.dropped', event);
  }
}

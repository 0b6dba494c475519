/** A master's replicas: who is there, who keeps up, and who is given up on. */
import { bytes } from '../data/bytes';
import { seconds } from '../persistence/waits';
import type { Server } from '../server/server';
import type { Replica } from './replica';

const PING = [bytes('ping')];
const GETACK = ['REPLCONF', 'GETACK', '*'].map(bytes);

export class Replicas {
  /** In order of arrival. */
  readonly all = new Set<Replica>();
  /** Those online and within `min-replicas-max-lag`, as last counted. A write does not count them again. */
  good = 0;
  /** Unix seconds. */
  noneSince = 0;
  private refusing = false;

  constructor(private readonly server: Server) {}

  /** How many good replicas a write needs. */
  get wanted(): number {
    const { values } = this.server.config;
    return values['min-replicas-max-lag'] > 0 ? values['min-replicas-to-write'] : 0;
  }

  get tooFew(): boolean {
    return this.good < this.wanted && !this.server.replication.isReplica;
  }

  add(replica: Replica): void {
    this.all.add(replica);
    replica.client.replica = replica;
    replica.client.socket!.onDrain = () => this.server.loop.wake();
  }

  /** Its client has been dropped. */
  remove(replica: Replica): void {
    const { machine, replication } = this.server;
    const { name, port } = replica.greeting;
    machine.warn(`Connection with replica ${name} lost.`);
    this.all.delete(replica);
    replica.reader?.close();
    replica.reader = null;
    replication.fullSync.abandonedBy(replica);
    if (this.all.size === 0) this.noneSince = seconds(machine.date);
    machine.announce('repl.replicaLost', { replica: port, ...replica.fate });
    this.countGood();
  }

  dropAll(): void {
    for (const { client } of this.all) this.server.clients.drop(client);
  }

  timeOut(replica: Replica, during: 'streaming sync' | 'full sync'): void {
    this.server.machine.warn(`Disconnecting timedout replica (${during}): ${replica.greeting.name}`);
    replica.fate = { why: 'timeout' };
    this.server.clients.drop(replica.client);
  }

  /** How many have acknowledged this offset. */
  reached(offset: number): number {
    return [...this.all].filter(({ online, acked }) => online && acked >= offset).length;
  }

  askForAcks(): void {
    this.server.replication.stream.feed(null, GETACK);
  }

  /** `refreshGoodSlavesCount` */
  countGood(): void {
    const { wanted } = this;
    const { config, machine } = this.server;
    const mostLag = config.values['min-replicas-max-lag'];
    if (wanted > 0) this.good = [...this.all].filter(({ online, lag }) => online && lag <= mostLag).length;
    if (this.tooFew === this.refusing) return;
    this.refusing = this.tooFew;
    if (this.server.replication.isReplica) return;
    machine.announce(this.refusing ? 'repl.refusing' : 'repl.accepting', { good: this.good, wanted });
  }

  /** The end of each pass of the event loop. */
  write(): void {
    for (const replica of this.all) {
      this.server.clients.limits.checkOutput(replica.client);
      if (this.all.has(replica)) replica.write();
    }
  }

  /** Once a second. `beat` counts from the server's start, and not from a replica's arrival. */
  tick(beat: number): void {
    const { config, replication } = this.server;
    if (this.all.size === 0) return this.freeIdleBacklog();
    const pings = beat % config.values['repl-ping-replica-period'] === 0 && !replication.failover.holdsStream;
    if (pings) replication.stream.feed(null, PING);
    for (const replica of this.all) {
      const { lag, old, state } = replica;
      // Until its snapshot begins, a bare newline tells it that the master is alive.
      if (state === 'waitingForFork' || (state === 'waitingForSnapshot' && !replication.fullSync.diskless))
        replica.send('\n');
      else if (!old && lag > config.values['repl-timeout']) this.timeOut(replica, 'streaming sync');
    }
  }

  private freeIdleBacklog(): void {
    const { config, machine, replication } = this.server;
    const limit = config.values['repl-backlog-ttl'];
    if (!replication.feeds || limit === 0 || seconds(machine.date) - this.noneSince <= limit) return;
    replication.history.startAfresh();
    replication.stream.close();
    machine.notice(`Replication backlog freed after ${limit} seconds without connected replicas.`);
    machine.announce('repl.backlogFreed', { seconds: limit });
  }
}

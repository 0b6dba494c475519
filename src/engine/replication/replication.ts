/**
 * Replication (`replication.c`). A master answers its client first, and sends the write to its replicas without
 * waiting for them. Any server can be either, or both at once in a chain, and none changes its role unless told to.
 */
import type { Resync } from './event-kinds';
import { LOCALHOST } from '../machine/station';
import type { RdbOptions } from '../persistence/formats/rdb-write';
import { seconds } from '../persistence/waits';
import { ReplyError } from '../protocol/error';
import type { Suspension } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { Failover } from './failover';
import { FullSync } from './full-sync';
import { History } from './history';
import { LocalDeadlines } from './local-deadlines';
import { MasterLink } from './master-link';
import { Replicas } from './replicas';
import { Stream } from './stream';
import { Waits } from './waits';

export const READ_ONLY = new ReplyError("READONLY You can't write against a read only replica.");
const NO_REPLICAS = new ReplyError('NOREPLICAS Not enough good replicas to write.');
export const MASTER_DOWN = new ReplyError(
  "MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.",
);
const UNBLOCKED = new ReplyError(
  'UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)',
);

const RESYNCS_KEPT = 12;

type Position = NonNullable<RdbOptions['replication']>;

export class Replication {
  readonly history: History;
  readonly stream: Stream;
  readonly replicas: Replicas;
  readonly fullSync: FullSync;
  readonly waits: Waits;
  readonly failover: Failover;
  readonly localDeadlines: LocalDeadlines;
  /** Null on a master. */
  link: MasterLink | null = null;
  /** The "cached master": where a replica without a connection will ask to go on from. */
  cached: Position | null = null;
  /** The latest request of each replica, for those who watch. */
  resyncs: readonly (Resync & { at: number })[] = [];
  private cronTicks = 0;
  private beats = 0;

  constructor(private readonly server: Server) {
    this.history = new History(server.machine.random.identity);
    this.stream = new Stream(server, this.history);
    this.replicas = new Replicas(server);
    this.fullSync = new FullSync(server);
    this.waits = new Waits(server);
    this.failover = new Failover(server);
    this.localDeadlines = new LocalDeadlines(server);
    const [host, port] = server.config.values.replicaof.split(' ');
    if (port !== undefined) this.followAtStartup(Number(port), host);
  }

  get isReplica(): boolean {
    return this.link !== null;
  }

  get offset(): number {
    return this.history.offset;
  }

  /** Whether this server's own writes go into the stream. */
  get feeds(): boolean {
    return this.stream.backlog !== null && this.link === null;
  }

  /** Why a client may not write now. */
  get writeRefusal(): ReplyError | null {
    if (this.link) return this.server.config.values['replica-read-only'] ? READ_ONLY : null;
    return this.replicas.tooFew ? NO_REPLICAS : null;
  }

  /** Whether it would rather refuse than answer from data that may be old. */
  get withholds(): boolean {
    const { link } = this;
    return link !== null && !link.client && !this.server.config.values['replica-serve-stale-data'];
  }

  /** `rdbPopulateSaveInfo`: what a snapshot records, so that whoever loads it can go on with the stream. */
  get position(): Position | undefined {
    const db = this.feeds ? (this.stream.selected ?? 0) : (this.link?.client ?? this.cached)?.db;
    return db === undefined ? undefined : { db, id: this.history.id, offset: this.offset };
  }

  /** Before the files are loaded. It connects at its first tick. */
  followAtStartup(port: number, host: string = LOCALHOST): void {
    this.setLink(new MasterLink(this.server, host, port));
  }

  /** `replicationSetMaster`. From Redis 7 on its own replicas stay, since the new master may share their history. */
  follow(port: number, host: string = LOCALHOST): void {
    const { blocking, machine } = this.server;
    const old = this.link;
    const link = new MasterLink(this.server, host, port);
    this.setLink(link);
    old?.close();
    link.downSince = old?.downSince ?? null;
    for (const client of blocking.clients.keys()) {
      blocking.interrupt(client, UNBLOCKED);
      client.closing = true;
    }
    if (!machine.profile.traits.keepsSubReplicas) this.replicas.dropAll();
    if (!old) this.cacheOwnPosition(0);
    link.connect();
    machine.announce('repl.follow', { master: port, wasMaster: !old });
  }

  /** `replicationUnsetMaster`. The offset goes on counting, under a new ID. */
  promote(): void {
    const { history, link } = this;
    const { loop, machine, persistence } = this.server;
    if (!link) return;
    this.setLink(null);
    link.close();
    this.discardCachedMaster();
    history.branch();
    const { id, previousId, offset } = history;
    machine.warn(
      `Setting secondary replication ID to ${previousId}, valid up to offset: ${offset + 1}. ` +
        `New replication ID is ${id}`,
    );
    this.replicas.dropAll();
    this.replicas.noneSince = seconds(machine.date);
    this.stream.selected = null;
    // A sync that failed has left the AOF turned off.
    loop.post(() => persistence.obeySettings(false));
    machine.announce('repl.promote', { id, previousId, offset });
  }

  /** `replicationCacheMasterUsingMyself` */
  cacheOwnPosition(db: number): void {
    this.server.machine.notice(
      'Before turning into a replica, using my own master parameters to synthesize a cached master: ' +
        'I may be able to synchronize with the new master with just a partial transfer.',
    );
    this.cached = { id: this.history.id, offset: this.offset, db };
  }

  discardCachedMaster(): void {
    if (this.cached) this.server.machine.notice('Discarding previously cached master state.');
    this.cached = null;
  }

  /** A master and its replica should never have an error for each other: their data may have drifted apart. */
  complain({ lastCommand, master }: Client, { text }: ReplyError): void {
    if (!this.server.machine.alive) return;
    const [from, to] = master ? ['replica', 'master'] : ['master', 'replica'];
    this.server.stats.count.unexpectedErrors++;
    this.server.machine.warn(
      `== CRITICAL == This ${from} is sending an error to its ${to}: '${`-${text}`.replace('-ERR ', '')}' ` +
        `after processing the command '${lastCommand ?? '<unknown>'}'`,
    );
  }

  remember(resync: Resync): void {
    const others = this.resyncs.filter(({ replica }) => replica !== resync.replica);
    this.resyncs = [...others, { ...resync, at: this.server.machine.clock.now }].slice(-RESYNCS_KEPT);
  }

  /** After `CONFIG SET`. */
  obeySettings(): void {
    const { config } = this.server;
    if (config.values['repl-backlog-size'] < this.stream.size)
      config.record('repl-backlog-size', String(this.stream.size));
    this.stream.backlog?.obeySize();
    this.replicas.countGood();
  }

  /** Each tick of the cron. `replicationCron` runs once a second, and ten times as often during a `FAILOVER`. */
  tick(): Suspension | null {
    const period = this.failover.plan ? 100 : 1000;
    const every = Math.max(1, Math.floor(period / Math.floor(1000 / this.server.hz)));
    if (this.cronTicks++ % every !== 0) return null;
    this.failover.update();
    this.link?.tick();
    this.replicas.tick(this.beats++);
    this.replicas.countGood();
    return this.fullSync.startIfDue();
  }

  private setLink(link: MasterLink | null): void {
    const { config, machine, mode } = this.server;
    this.link = link;
    machine.role = link ? 'S' : 'M';
    // A cluster node keeps its master in its own file.
    if (mode !== 'cluster') config.record('replicaof', link ? `${link.host} ${link.port}` : '');
  }
}

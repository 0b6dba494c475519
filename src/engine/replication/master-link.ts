/** A replica's tie to its master: it connects, synchronises, applies the stream, and starts again when that breaks. */
import { type Bytes, EMPTY } from '../data/bytes';
import type { LinkState } from '../inspect/replication-frame';
import { seconds } from '../persistence/waits';
import type { Suspension } from '../server/call';
import type { Client } from '../server/client';
import { Inbox } from '../server/inbox';
import { worldLimitError } from '../server/limits';
import type { Server } from '../server/server';
import { Download, SYNC } from './download';
import { type Answer, handshake } from './handshake';
import { type Exchange, Wire } from './wire';

/** Redis tries again at once however soon it failed. With no delay on the link, time would then stand still. */
const HASTY_MS = 10;
const DISK_WARNING_GAP_MS = 10_000;

export class MasterLink {
  state: LinkState = 'connect';
  /** Once the stream flows, the master is a client like any other, except that it is obeyed and never answered. */
  client: Client | null = null;
  download: Download | null = null;
  /** Unix milliseconds. `downSince` is null while the link is up, and also if it never was. */
  downSince: number | null = null;
  heardAt = 0;
  /** It does not connect, since its world has no room for one more copy of the master's data. */
  lacksRoom = false;
  private wire: Wire | null = null;
  /** What has been read and does not count yet: a command counts once it has run, and a transaction once it all has. */
  private unapplied = new Inbox();
  /** How much of that has been parsed. */
  private parsed = 0;
  private timedOut = false;
  private dialledAt = 0;
  private warnedOfDiskAt = -Infinity;

  constructor(
    private readonly server: Server,
    readonly host: string,
    readonly port: number,
  ) {}

  get address(): string {
    return `${this.host}:${this.port}`;
  }

  /** How much of the master's stream it has applied. Null if it has no place in one. */
  get applied(): number | null {
    const { cached, offset } = this.server.replication;
    return this.client ? offset : (cached?.offset ?? null);
  }

  get offset(): number {
    return this.applied ?? 0;
  }

  get unappliedBytes(): number {
    return this.unapplied.size;
  }

  connect(announcement = `Connecting to MASTER ${this.address}`): void {
    const { machine } = this.server;
    const lackedRoom = this.lacksRoom;
    this.lacksRoom = machine.budget?.mayCopy(machine.station.site, this.port) === false;
    if (this.lacksRoom) {
      if (!lackedRoom) machine.warn(`Not connecting to MASTER ${this.address}: ${worldLimitError().text}`);
      return;
    }
    machine.notice(announcement);
    machine.notice('MASTER <-> REPLICA sync started');
    this.state = 'connecting';
    this.heardAt = this.dialledAt = machine.date;
    const socket = machine.station.dial(this.port, 'replication', this.host);
    const wire: Wire = new Wire(machine, socket, () => this.server.loop.post(() => this.advance(wire, work)));
    const work = this.synchronise(wire);
    this.wire = wire;
  }

  /** Ends whatever it is doing. The server has let go of this link already, so it does not connect again. */
  close(): void {
    if (this.client) this.server.clients.drop(this.client);
    else this.hangUp();
  }

  /** Once a second. */
  tick(): void {
    const { clients, config, machine } = this.server;
    const silent = seconds(machine.date) - seconds(this.heardAt) > config.values['repl-timeout'];
    if (this.state === 'connect') return this.connect();
    if (!silent) return this.acknowledge();
    if (this.client) {
      machine.warn('MASTER timeout: no data nor PING received...');
      this.timedOut = true;
      return clients.drop(this.client);
    }
    machine.warn(
      this.state === 'sync'
        ? "Timeout receiving bulk data from MASTER... If the problem persists try to set the 'repl-timeout' " +
            'parameter in redis.conf to a larger value.'
        : 'Timeout connecting to the MASTER...',
    );
    this.retry();
  }

  acknowledge(): void {
    if (this.client) this.wire!.ask('REPLCONF', 'ACK', this.offset);
  }

  read(data: Bytes): void {
    this.unapplied.add(data);
    this.heardAt = this.server.machine.date;
    this.server.stats.count.streamInput += data.length;
  }

  /** A whole command has been cut from what was read. */
  commandParsed(): void {
    this.parsed = this.unapplied.size - this.client!.requests.buffered;
  }

  /** `commandProcessed`: its bytes move the offset, and go on to this server's own backlog and replicas. */
  commandDone(): void {
    if (this.parsed === 0 || this.client!.transaction || !this.server.machine.alive) return;
    this.server.replication.stream.append(this.unapplied.take(this.parsed));
    this.parsed = 0;
    this.server.machine.trace?.applied?.();
  }

  /** A replica cannot refuse its master's write as it would a client's. If it cannot save it either, it stops. */
  goesOnWithoutDisk(writes: boolean): boolean {
    const { config, machine } = this.server;
    if (writes && !config.values['replica-ignore-disk-write-errors']) {
      machine.warn('Guru Meditation: Replica was unable to write command to disk.');
      this.client!.closing = true;
      machine.halt('error');
      return false;
    }
    if (machine.date - this.warnedOfDiskAt > DISK_WARNING_GAP_MS) {
      this.warnedOfDiskAt = machine.date;
      machine.warn('Replica is applying a command even though it is unable to write to disk.');
    }
    return true;
  }

  /** The master's client has been dropped. */
  lost(): void {
    const { machine, replication } = this.server;
    machine.warn('Connection with master lost.');
    machine.notice('Caching the disconnected master state.');
    replication.cached = { id: replication.history.id, offset: replication.offset, db: this.client!.db };
    this.client!.master = null;
    this.client = this.wire = null;
    this.unapplied = new Inbox();
    this.parsed = 0;
    this.state = 'connect';
    this.downSince = machine.date;
    if (replication.link !== this) return;
    const why = this.timedOut ? 'timeout' : 'closed';
    this.timedOut = false;
    this.connect(`Reconnecting to MASTER ${this.address}`);
    machine.announce('repl.masterLost', { master: this.port, why, offset: replication.offset });
  }

  /** Takes an attempt as far as the bytes that have come allow. */
  private *advance(wire: Wire, work: Exchange<void>): Suspension {
    if (this.wire !== wire) return;
    this.heardAt = this.server.machine.date;
    for (let step = work.next(); !step.done && step.value !== 'more'; step = work.next()) yield step.value;
  }

  private *synchronise(wire: Wire): Exchange<void> {
    const answer = yield* handshake(this.server, this, wire);
    if (!answer) this.hangUp();
    else if (answer.kind === 'continue') this.resume(wire, answer.id);
    else yield* this.startOver(wire, answer);
  }

  private resume(wire: Wire, id: string | null): void {
    const { machine, replication } = this.server;
    const { cached, history } = replication;
    const newId = id === cached!.id ? null : id;
    machine.notice('Successful partial resynchronization with master.');
    if (newId !== null) {
      machine.warn(`Master replication ID changed to ${newId}`);
      history.branch(newId);
      // They learn the new ID by asking again.
      replication.replicas.dropAll();
    }
    replication.cached = null;
    this.attach(wire, cached!.db);
    machine.notice(`${SYNC} Master accepted a Partial Resynchronization.`);
    machine.announce('repl.continued', { master: this.port, offset: history.offset, newId });
  }

  private *startOver(wire: Wire, { history: promised }: Answer & { kind: 'full' }): Exchange<void> {
    const { databases, machine, persistence, replication } = this.server;
    if (!machine.profile.traits.keepsSubReplicas) replication.replicas.dropAll();
    const download = (this.download = new Download(this.server, wire));
    this.state = 'sync';
    if (!(yield* download.receive())) return this.wire === wire ? this.retry() : undefined;
    if (this.wire !== wire) return;
    const dropped = databases.reduce((sum, db) => sum + db.keys.size, 0);
    const loaded = (yield* download.load())?.rdb;
    if (this.wire !== wire) return;
    if (!loaded) return this.retry();

    this.download = null;
    replication.history.startAfresh(promised?.id);
    replication.history.offset = promised?.offset ?? 0;
    this.attach(wire, Number(new Map<string, string>(loaded.aux).get('repl-stream-db') ?? 0));
    machine.notice(`${SYNC} Finished with success`);
    if (download.mark !== null) this.acknowledge();
    const { port: master, offset } = this;
    machine.announce('repl.loaded', {
      master,
      keys: loaded.keys,
      dropped,
      bytes: download.file.size,
      offset,
    });
    yield* persistence.obeySettings(false);
  }

  private attach(wire: Wire, db: number): void {
    const { clients, loop, machine, replication } = this.server;
    const client = (this.client = clients.adopt(wire.socket));
    client.master = this;
    client.authenticated = true;
    client.user = null;
    client.db = db;
    client.setReplies('off');
    this.state = 'connected';
    this.downSince = null;
    this.heardAt = machine.date;
    replication.stream.open();
    const early = wire.take(Infinity);
    client.hungUp = wire.failure !== null;
    if (early !== EMPTY || client.hungUp) loop.receive(client, early);
  }

  private retry(): void {
    this.hangUp();
    if (this.server.machine.date - this.dialledAt >= HASTY_MS)
      this.connect(`Reconnecting to MASTER ${this.address} after failure`);
  }

  private hangUp(): void {
    this.wire?.socket.close(this.server.machine.cpu.now);
    this.download?.discard();
    this.wire = this.download = null;
    this.state = 'connect';
  }
}

/**
 * A master's side of a full sync. It forks, and notes the offset. The child's snapshot goes into a file that is
 * sent afterwards, or straight into the sockets. Whatever is written from that offset on waits, and follows it.
 */
import { bytes, fromArray } from '../data/bytes';
import { Child } from '../persistence/child';
import { rdbChunks } from '../persistence/formats';
import { SnapshotWriter } from '../persistence/snapshot-writer';
import { type Waiting, seconds } from '../persistence/waits';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { CHUNK } from './backlog';
import { randomId } from './history';
import type { Replica } from './replica';

/** While a socket is full, the child looks again after a time that grows from the one to the other. */
const FIRST_NAP_MICROS = 100;
const LONGEST_NAP_MICROS = 20_000;

export class FullSync {
  /** The child that writes to sockets, until the cron has noticed its end. */
  private streaming: Child | null = null;

  constructor(private readonly server: Server) {}

  get diskless(): boolean {
    return this.streaming !== null;
  }

  /** A replica that needs a snapshot may share one that is being saved for another. */
  *admit(replica: Replica): Suspension {
    const { config, machine, persistence } = this.server;
    const { greeting } = replica;
    const later = 'Waiting for next BGSAVE for SYNC';
    if (this.diskless) return machine.notice(`Current BGSAVE has socket target. ${later}`);
    if (persistence.child?.purpose === 'rdb') {
      const other = this.inState('waitingForSnapshot').find(({ reader }) => reader || greeting.snapshotOnly);
      if (!other || (other.greeting.eof && !greeting.eof) || (other.greeting.psync2 && !greeting.psync2))
        return machine.notice(`Can't attach the replica to the current BGSAVE. ${later}`);
      if (!greeting.snapshotOnly) replica.reader = other.reader!.copy();
      this.promise(replica, other.snapshotOffset!);
      return machine.notice('Waiting for end of BGSAVE for SYNC');
    }
    // Nobody can join a diskless transfer once it has begun, so others are given time to arrive.
    if (config.values['repl-diskless-sync'] && greeting.eof && config.values['repl-diskless-sync-delay'] > 0)
      return machine.notice('Delay next BGSAVE for diskless SYNC');
    if (!persistence.child) return yield* this.start(greeting.eof);
    machine.notice(
      'No BGSAVE in progress, but another BG operation is active. BGSAVE for replication delayed',
    );
  }

  /** `replicationStartPendingFork` */
  startIfDue(): Suspension | null {
    const { config, machine, persistence, replication } = this.server;
    if (replication.replicas.all.size === 0 || persistence.child) return null;
    const waiting = this.inState('waitingForFork');
    const enough = config.values['repl-diskless-sync-max-replicas'] || Infinity;
    const delay = config.values['repl-diskless-sync'] ? config.values['repl-diskless-sync-delay'] : 0;
    const due =
      waiting.length >= enough || waiting.some(({ askedAt }) => seconds(machine.date) - askedAt >= delay);
    return due ? this.start(waiting.every(({ greeting }) => greeting.eof)) : null;
  }

  /** `updateSlavesWaitingBgsave`: the cron has noticed that a snapshot's child has ended. */
  childEnded({ snapshot }: Child): void {
    const { clients, config, machine } = this.server;
    const { diskless } = this;
    this.streaming = null;
    for (const replica of this.inState('waitingForSnapshot')) {
      const file = machine.disk.files.get(config.values.dbfilename);
      if (snapshot.state !== 'done') machine.warn('SYNC failed. BGSAVE child returned an error');
      else if (diskless) {
        machine.notice(
          `Streamed RDB transfer with replica ${replica.greeting.name} succeeded (socket). ` +
            'Waiting for REPLCONF ACK from slave to enable streaming',
        );
        replica.awaitsAck = true;
        replica.goOnline();
      } else if (file) replica.sendFile(file.data);
      else machine.warn("SYNC failed. Can't open/stat DB after BGSAVE: No such file or directory");
      if (replica.state === 'waitingForSnapshot') clients.drop(replica.client);
    }
  }

  /** A snapshot that nobody waits for is not finished, unless the server would want one anyway. */
  abandonedBy({ state }: Replica): void {
    const { child, rdb } = this.server.persistence;
    if (state !== 'waitingForSnapshot' || this.diskless || rdb.rules.length > 0) return;
    if (child?.purpose === 'rdb' && this.inState('waitingForSnapshot').length === 0) child.kill();
  }

  /** `startBgsaveForReplication` */
  private *start(canStream: boolean): Suspension {
    const { config, machine, persistence, replication } = this.server;
    const diskless = canStream && config.values['repl-diskless-sync'];
    machine.notice(`Starting BGSAVE for SYNC with target: ${diskless ? 'replicas sockets' : 'disk'}`);
    const waiting = this.inState('waitingForFork');
    const { offset, stream } = replication;
    for (const replica of waiting) {
      if (!replica.greeting.snapshotOnly) replica.reader = stream.backlog!.open(offset + 1);
      this.promise(replica, offset);
    }
    yield* diskless ? this.forkToSockets() : persistence.rdb.saveInBackground();
    machine.announce('repl.fork', {
      target: diskless ? 'sockets' : 'disk',
      replicas: waiting.length,
      keys: persistence.child!.snapshot.keys,
      offset,
    });
  }

  private promise(replica: Replica, offset: number): void {
    const { history, stream } = this.server.replication;
    replica.state = 'waitingForSnapshot';
    replica.snapshotOffset = offset;
    stream.selected = null;
    if (!replica.old) replica.send(`+FULLRESYNC ${history.id} ${offset}\r\n`);
  }

  private *forkToSockets(): Suspension {
    const { server } = this;
    const { loop, machine, persistence, replication } = server;
    const pid = machine.nextPid();
    const snapshot = new SnapshotWriter(server, 'replicas sockets', '', false);
    yield* snapshot.capture(rdbChunks(server, { replication: replication.position }));
    this.streaming = new Child(server, 'rdb', pid, snapshot, this.transfer(snapshot));
    yield* persistence.fork(this.streaming, (ok) => {
      const up = this.inState('waitingForSnapshot').length;
      if (ok)
        loop.post(() =>
          machine.warn(`Diskless rdb transfer, done reading from pipe, ${up} replicas still up.`),
        );
    });
    machine.notice(`Background RDB transfer started by pid ${pid}`);
  }

  /** The length is not known beforehand, so a random mark stands before and after the snapshot. */
  private *transfer(snapshot: SnapshotWriter): Waiting<boolean> {
    const { machine } = this.server;
    const mark = randomId(machine.random.identity);
    let unsent = `$EOF:${mark}\r\n`;
    const sent = yield* snapshot.pour((data, last) => {
      unsent += fromArray(data) + (last ? mark : '');
      const piece = last || unsent.length >= CHUNK ? unsent : '';
      unsent = unsent.slice(piece.length);
      return this.sendToAll(piece);
    });
    if (!sent) machine.warn('Diskless rdb transfer, last replica dropped, killing fork child.');
    return sent;
  }

  /** The slowest replica sets the pace. False if none is left. */
  private *sendToAll(data: string): Waiting<boolean> {
    if (data === '') return true;
    const { config, machine, replication, stats } = this.server;
    const since = seconds(machine.date);
    const blocked = (): Replica[] => this.inState('waitingForSnapshot').filter(({ room }) => room <= 0);
    for (let nap = FIRST_NAP_MICROS; blocked().length > 0; nap = Math.min(2 * nap, LONGEST_NAP_MICROS)) {
      yield { micros: nap, progress: null };
      if (seconds(machine.date) - since > config.values['repl-timeout'])
        for (const replica of blocked()) replication.replicas.timeOut(replica, 'full sync');
    }
    const replicas = this.inState('waitingForSnapshot');
    for (const { client } of replicas) client.socket!.send(bytes(data));
    stats.count.replicationOutput += data.length * replicas.length;
    return replicas.length > 0;
  }

  private inState(wanted: Replica['state']): Replica[] {
    return [...this.server.replication.replicas.all].filter(({ state }) => state === wanted);
  }
}

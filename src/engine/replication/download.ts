/** A replica's side of a full sync (`readSyncBulkPayload`). It serves its old data until the whole snapshot is on its disk. */
import { replaceLibraries } from '../persistence/formats/libraries';
import { Recovery } from '../persistence/recovery';
import { NO_SPACE, type Waiting, fsync, seconds, write } from '../persistence/waits';
import type { DiskFile } from '../machine/disk';
import type { Server } from '../server/server';
import { ID_LENGTH } from './history';
import type { Exchange, Wire } from './wire';

export const SYNC = 'MASTER <-> REPLICA sync:';

export class Download {
  received = 0;
  /** Null until the master has said, which a diskless one never does. */
  total: number | null = null;
  /** What a diskless master sends after the last byte. */
  mark: string | null = null;
  readonly file: DiskFile;
  private readonly path: string;

  constructor(
    private readonly server: Server,
    private readonly wire: Wire,
  ) {
    const { date, disk, pid } = server.machine;
    this.path = `temp-${seconds(date)}.${pid}.rdb`;
    this.file = disk.create(this.path);
  }

  *receive(): Exchange<boolean> {
    if (!(yield* this.readHeader())) return false;
    const { file, mark, total, wire } = this;
    const { machine, stats } = this.server;
    for (let tail = ''; mark === null ? this.received < total! : tail !== mark;) {
      const data = yield* wire.some(total === null ? Infinity : total - this.received);
      if (data === null) return this.fail('I/O error trying to sync with MASTER: connection lost');
      if (!(yield* write(machine, file, data)))
        return this.fail(
          'Write error or short write writing to the DB dump file needed for MASTER <-> REPLICA ' +
            `synchronization: ${NO_SPACE}`,
        );
      this.received += data.length;
      stats.count.snapshotInput += data.length;
      tail = (tail + data.slice(-ID_LENGTH)).slice(-ID_LENGTH);
    }
    if (mark !== null) file.truncate(file.size - ID_LENGTH);
    return true;
  }

  /** Replaces all the data. If the file will not load, the replica is left empty. */
  *load(): Waiting<Recovery | null> {
    const { server } = this;
    const { config, events, machine, persistence, propagation, replication } = server;
    if (persistence.aof.state !== 'off') yield* persistence.rewriter.turnOff();
    if (persistence.child?.purpose === 'rdb') {
      machine.notice(
        'Replica is about to load the RDB file received from the master, but there is a pending RDB child ' +
          `running. Killing process ${persistence.child.pid} and removing its temp file to avoid any race`,
      );
      persistence.child.kill();
    }
    replication.discardCachedMaster();
    replication.replicas.dropAll();
    replication.stream.close();

    const { dirty } = events;
    machine.notice(`${SYNC} Flushing old data`);
    machine.untraced(() => server.databases.forEach((db) => db.flush(config.values['replica-lazy-flush'])));
    server.tracking?.flushed();
    replication.localDeadlines.clear();
    yield* replaceLibraries(server, []);
    machine.notice(`${SYNC} Loading DB in memory`);
    yield* fsync(machine, this.file);
    machine.disk.rename(this.path, config.values.dbfilename);
    persistence.rdb.mark = propagation.ledger.count;
    const recovery = new Recovery(server);
    // Only the master decides that a key has expired.
    const loaded = yield* persistence.whileLoading(recovery, this.keepingInTouch(recovery.fromRdb('keep')));
    events.dirty = dirty;
    if (!loaded)
      machine.warn('Failed trying to load the MASTER synchronization DB from disk: Invalid argument');
    return loaded ? recovery : null;
  }

  discard(): void {
    this.server.machine.disk.remove(this.path);
  }

  private *readHeader(): Exchange<boolean> {
    const { machine } = this.server;
    let line: string | null = '';
    while (line === '') line = yield* this.wire.line();
    if (line === null) return this.fail(`I/O error reading bulk count from MASTER: ${this.wire.failure}`);
    if (line.startsWith('-')) return this.fail(`MASTER aborted replication with an error: ${line.slice(1)}`);
    if (!line.startsWith('$'))
      return this.fail(
        `Bad protocol from MASTER, the first byte is not '$' (we received '${line}'), ` +
          'are you sure the host and port are right?',
      );
    if (line.startsWith('$EOF:')) this.mark = line.slice('$EOF:'.length);
    else this.total = Number(line.slice(1));
    const what = this.mark ? 'streamed RDB from master with EOF' : `${this.total} bytes from master`;
    machine.notice(`${SYNC} receiving ${what} to disk`);
    return true;
  }

  /** A newline each second keeps the master from giving up on a long load. */
  private *keepingInTouch<Result>(work: Waiting<Result>): Waiting<Result> {
    const { machine } = this.server;
    for (let last = seconds(machine.date); ; last = seconds(machine.date)) {
      const step = work.next();
      if (step.done) return step.value;
      yield step.value;
      if (seconds(machine.date) > last) this.wire.send('\n');
    }
  }

  private fail(why: string): false {
    this.server.machine.warn(why);
    return false;
  }
}

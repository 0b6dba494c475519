/**
 * The AOF before Redis 7.0: one file, which a rewrite replaces whole. New writes go on into the old file, and into
 * a rewrite buffer as well, so each is written to the disk twice.
 */

import { bytes } from '../../data/bytes';
import { twoDecimals } from '../../data/decimal';
import type { DiskFile } from '../../machine/disk';
import { AofFiles } from '../../persistence/aof-files';
import { AofRewriter, NOT_WRITTEN, type Rewrite, childFile } from '../../persistence/aof-rewrite';
import { Child } from '../../persistence/child';
import type { SnapshotWriter } from '../../persistence/snapshot-writer';
import { NO_SPACE, type Waiting, fsync, write } from '../../persistence/waits';
import type { Pause, Suspension } from '../../server/call';
import { RewriteBuffer } from './rewrite-buffer';

/** The child empties the pipe whenever it has written this much. */
const READ_EVERY_BYTES = 10 * 1024;
/** With the data written, it listens until nothing has come for a while, or until it has waited long enough. */
const QUIET_MS = 20;
const LONGEST_WAIT_MS = 1000;

function megabytes(size: number): string {
  return twoDecimals(size / 2 ** 20);
}

function pause(micros: number): Pause {
  return { micros, progress: 1 };
}

/** To the rest of the server it is a log of one file that has no directory. */
export class SingleFile extends AofFiles {
  override pathOf(name: string): string {
    return name;
  }

  override readManifest(): void {
    const name = bytes(this.prefix);
    this.manifest = { base: null, history: [], increments: this.find(name) ? [{ name, sequence: 1 }] : [] };
  }

  // oxlint-disable-next-line require-yield
  override *adoptSingleFile(): Waiting<boolean> {
    return true;
  }

  override reword(line: string): string {
    return line
      .replaceAll(` ${this.prefix}`, '')
      .replace('<filename.manifest>', '<filename>')
      .replace('file!!!', 'file !!!')
      .replace('RDB base file,', 'RDB preamble of the AOF file,');
  }
}

export class SingleFileRewriter extends AofRewriter {
  /** `rewriteAppendOnlyFileBackground` */
  override *start(): Waiting<boolean> {
    const { aof, server } = this;
    const { config, machine, persistence } = server;
    const pid = machine.nextPid();
    const old = this.excerpts();
    const snapshot = yield* this.capture(pid, childFile(pid));
    const buffer = aof.state === 'off' ? null : new RewriteBuffer(server);
    const base = { name: bytes(config.values.appendfilename), sequence: 1 };
    const preamble = config.values['aof-use-rdb-preamble'];
    this.latest = {
      snapshot,
      base,
      preamble,
      old,
      oldFile: aof.files.find(base.name),
      increment: null,
      buffer,
      outcome: null,
    };
    aof.copyWritesTo(buffer);

    const child: Child = new Child(server, 'aof', pid, snapshot, this.childsWork(snapshot, buffer));
    snapshot.finishing = (file) => this.appendDiff(child, file, buffer);
    yield* persistence.fork(child, (ok) =>
      child.log(!ok, ok ? 'SYNC append only file rewrite performed' : NOT_WRITTEN),
    );
    machine.notice(`Background append only file rewriting started by pid ${pid}`);
    this.scheduled = false;
    return true;
  }

  override *finish(child: Child): Suspension {
    yield* super.finish(child);
    this.aof.copyWritesTo(null);
    this.server.machine.disk.remove(childFile(child.pid));
  }

  override cancel(): void {
    super.cancel();
    this.aof.copyWritesTo(null);
  }

  /** The file is made at once, and stays empty until the rewrite ends. A restart before that loads nothing. */
  override turnOn(): Suspension {
    this.open();
    return super.turnOn(false);
  }

  // oxlint-disable-next-line require-yield
  override *openAtStartup(): Waiting<boolean> {
    const { aof } = this;
    aof.switchTo(this.open());
    aof.baseSize = aof.size;
    aof.state = 'on';
    return true;
  }

  /** The second half of `backgroundRewriteDoneHandler` */
  protected override *install(written: string, rewrite: Rewrite): Waiting<boolean> {
    const { aof } = this;
    const { config, machine, propagation } = this.server;
    const { base, buffer, snapshot } = rewrite;
    const file = machine.disk.files.get(written);
    if (!file) return false;
    const before = aof.files.find(base.name)?.size ?? 0;
    const residue = buffer?.takeResidue() ?? bytes('');
    if (residue !== '' && !(yield* write(machine, file, residue))) {
      machine.warn(`Error trying to flush the parent diff to the rewritten AOF: ${NO_SPACE}`);
      return false;
    }
    if (buffer) file.mark = propagation.ledger.count;
    if (buffer) machine.trace?.disk?.('diff.residue', { bytes: residue.length });
    if (config.values.appendfsync === 'always') yield* fsync(machine, file);
    machine.notice(
      `Residual parent diff successfully flushed to the rewritten AOF (${megabytes(residue.length)} MB)`,
    );

    machine.disk.rename(written, base.name);
    aof.files.readManifest();
    rewrite.outcome = 'installed';
    aof.restingMark = snapshot.mark;
    if (aof.state !== 'off') {
      const { syncedMark } = file;
      // Whatever was waiting for the old file is in the new one already.
      aof.close();
      aof.switchTo(file);
      file.syncedMark = syncedMark;
      aof.state = 'on';
      aof.size = aof.baseSize = file.size;
      if (config.values.appendfsync === 'everysec') aof.syncInBackground();
    }
    machine.trace?.disk?.('diff.rename', { file: base.name, before, after: file.size });
    machine.notice('Background AOF rewrite finished successfully');
    return true;
  }

  protected override dropTemporaryIncrement(): void {}

  protected override backsOff(): boolean {
    return false;
  }

  private open(): DiskFile {
    const { config, machine } = this.server;
    const name = config.values.appendfilename;
    const file = machine.disk.files.get(name) ?? machine.disk.create(name);
    this.aof.files.readManifest();
    return file;
  }

  private *childsWork(snapshot: SnapshotWriter, buffer: RewriteBuffer | null): Waiting<boolean> {
    const writing = snapshot.write(true);
    for (let readAt = 0; ;) {
      const step = writing.next();
      if (step.done) return step.value;
      if (snapshot.written > readAt + READ_EVERY_BYTES) {
        readAt = snapshot.written;
        buffer?.receive();
      }
      yield step.value;
    }
  }

  /** The end of `rewriteAppendOnlyFile` */
  private *appendDiff(child: Child, file: DiskFile, buffer: RewriteBuffer | null): Waiting<boolean> {
    const { machine } = this.server;
    const { clock, disk } = machine;
    let [waitedMs, quietMs] = [0, 0];
    for (; waitedMs < LONGEST_WAIT_MS && quietMs < QUIET_MS; waitedMs++) {
      quietMs = buffer?.receive() ? 0 : quietMs + 1;
      yield pause(1000);
    }
    machine.notice('AOF rewrite child asks to stop sending diffs.');
    child.log(false, 'Parent agreed to stop sending diffs. Finalizing AOF...');
    if (buffer) {
      buffer.stopped = true;
      machine.trace?.disk?.('diff.stop', { quiet: quietMs === QUIET_MS, waitedMs });
      buffer.receive();
    }
    file.mark = buffer?.receivedMark ?? child.snapshot.mark;
    const diff = buffer?.takeReceived() ?? bytes('');
    child.log(false, `Concatenating ${megabytes(diff.length)} MB of AOF diff received from parent.`);
    if (diff !== '' && !disk.append(file, diff)) return false;
    if (buffer) machine.trace?.disk?.('diff.append', { bytes: diff.length });
    yield pause(disk.sync(file) - clock.now);
    return true;
  }
}

/**
 * Giving the AOF a new base. New writes go to a fresh incremental file while a child writes the data of that
 * instant. Until the manifest is replaced, the old files and the fresh one are a whole log; after that, the new base
 * and the fresh one are.
 */
import type { DiskFile } from '../machine/disk';
import type { RewriteBuffer } from '../releases/6.2/rewrite-buffer';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import type { Aof } from './aof';
import { Child } from './child';
import { type AofFile, commandChunks, rdbChunks } from './formats';
import { EXCERPT_BYTES, SnapshotWriter } from './snapshot-writer';
import { NO_SPACE, type Waiting, seconds } from './waits';

const FAILURES_BEFORE_BACKING_OFF = 3;
const LONGEST_BACK_OFF_MINUTES = 60;
export const NOT_WRITTEN = `Write error writing append only file on disk: ${NO_SPACE}`;

export interface Rewrite {
  snapshot: SnapshotWriter;
  base: AofFile;
  preamble: boolean;
  old: { name: string; size: number; head: Uint8Array }[];
  increment: { name: string; file: DiskFile } | null;
  /** What takes the new writes instead, where the log is one file. */
  buffer?: RewriteBuffer | null;
  /** That file, which goes on growing. */
  oldFile?: DiskFile;
  outcome: 'installed' | 'failed' | null;
}

export class AofRewriter {
  scheduled = false;
  ok = true;
  failures = 0;
  lastDuration = -1;
  lastCopiedBytes = 0;
  latest: Rewrite | null = null;
  private backOffMinutes = 0;
  private notBefore: number | null = null;

  constructor(
    protected readonly server: Server,
    protected readonly aof: Aof,
  ) {}

  /** `rewriteAppendOnlyFileBackground`. The caller has seen that there is no child. */
  *start(): Waiting<boolean> {
    const { aof, server } = this;
    const { machine } = server;
    yield* aof.flush(true);
    const old = this.excerpts();
    const increment = aof.state === 'off' ? null : yield* this.openIncrement();
    if (aof.state !== 'off' && !increment) return (this.ok = false);

    server.stats.count.aofRewrites++;
    const pid = machine.nextPid();
    const preamble = server.config.values['aof-use-rdb-preamble'];
    const snapshot = yield* this.capture(pid, childFile(pid));
    this.latest = { snapshot, base: aof.files.nextBase(preamble), preamble, old, increment, outcome: null };
    if (increment) machine.trace?.disk?.('rewrite.switch', { file: increment.name });
    const child = new Child(server, 'aof', pid, snapshot);
    yield* server.persistence.fork(child, (ok) =>
      child.log(!ok, ok ? `Successfully created the temporary AOF base file ${childFile(pid)}` : NOT_WRITTEN),
    );
    machine.notice(`Background append only file rewriting started by pid ${pid}`);
    this.scheduled = false;
    return true;
  }

  /** `backgroundRewriteDoneHandler` */
  *finish(child: Child): Suspension {
    const { aof } = this;
    const { machine } = this.server;
    const written = child.snapshot.state === 'done';
    if (written) machine.notice('Background AOF rewrite terminated with success');
    else machine.warn('Background AOF rewrite terminated with error');
    if (written) this.lastCopiedBytes = child.copiedBytes;
    this.ok = written && (yield* this.install(childFile(child.pid), this.latest!));
    this.failures = this.ok ? 0 : this.failures + 1;
    this.lastDuration = seconds(machine.date) - seconds(child.startedAt);
    if (this.ok) return;
    this.latest!.outcome = 'failed';
    if (aof.state !== 'starting') return;
    this.dropTemporaryIncrement();
    this.scheduled = true;
  }

  /** `killAppendOnlyChild` */
  cancel(): void {
    const { machine, persistence } = this.server;
    const { child } = persistence;
    if (child?.purpose !== 'aof') return;
    machine.notice(`Killing running AOF rewrite child: ${child.pid}`);
    child.kill();
    machine.disk.remove(childFile(child.pid));
    this.latest!.outcome = 'failed';
    persistence.forgetChild();
  }

  *startIfScheduled(): Suspension {
    if (this.scheduled && !this.backsOff()) yield* this.start();
  }

  *startIfGrown(): Suspension {
    const { config, machine } = this.server;
    const { size, baseSize, state } = this.aof;
    const percentage = config.values['auto-aof-rewrite-percentage'];
    if (state !== 'on' || percentage === 0 || size <= config.values['auto-aof-rewrite-min-size']) return;
    const growth = Math.floor((size * 100) / (baseSize || 1)) - 100;
    if (growth < percentage || this.backsOff()) return;
    machine.notice(`Starting automatic rewriting of AOF on ${growth}% growth`);
    machine.trace?.disk?.('rewrite.due', { size, base: baseSize, growth });
    yield* this.start();
  }

  /** `startAppendOnly`. The log has to begin with the data that is here already. */
  *turnOn(inTransaction: boolean): Suspension {
    const { machine, persistence } = this.server;
    const later = 'An AOF background was scheduled to start when possible.';
    this.aof.state = 'starting';
    this.aof.writeOk = true;
    this.scheduled = true;
    if (persistence.child?.purpose === 'rdb')
      return machine.warn(`AOF was enabled but there is already another background operation. ${later}`);
    if (inTransaction) return machine.warn(`AOF was enabled during a transaction. ${later}`);
    if (persistence.child) {
      machine.warn(
        'AOF was enabled but there is already an AOF rewriting in background. Stopping background AOF and ' +
          'starting a rewrite now.',
      );
      this.cancel();
    }
    yield* this.start();
  }

  /** `stopAppendOnly` */
  *turnOff(): Suspension {
    const { aof } = this;
    yield* aof.flush(true);
    yield* aof.sync();
    aof.restingMark = aof.cachedMark;
    aof.state = 'off';
    aof.close();
    this.scheduled = false;
    this.cancel();
  }

  /** `aofOpenIfNeededOnServerStart`. False if the disk is full. */
  *openAtStartup(): Waiting<boolean> {
    const { aof } = this;
    const { files } = aof;
    const { config, machine } = this.server;
    let { base } = files.manifest;
    if (files.parts.length === 0) {
      base = files.nextBase(config.values['aof-use-rdb-preamble']);
      const snapshot = yield* this.capture(machine.pid, files.pathOf(base.name));
      if (!(yield* snapshot.write(false))) {
        machine.warn(NOT_WRITTEN);
        return false;
      }
      machine.notice(`Creating AOF base file ${base.name} on server start`);
    }
    const last = files.manifest.increments.at(-1);
    const increment = last ?? files.nextIncrement();
    const file = files.find(increment.name) ?? machine.disk.create(files.pathOf(increment.name));
    if (!last && !(yield* files.commit({ ...files.manifest, base, increments: [increment] }))) return false;
    machine.notice(`${last ? 'Opening' : 'Creating'} AOF incr file ${increment.name} on server start`);
    aof.switchTo(file);
    aof.state = 'on';
    return true;
  }

  protected excerpts(): Rewrite['old'] {
    const { files } = this.aof;
    return files.parts.map(({ name }) => {
      const data = files.find(name)?.data ?? new Uint8Array(0);
      return { name, size: data.length, head: data.slice(0, EXCERPT_BYTES) };
    });
  }

  protected dropTemporaryIncrement(): void {
    const { machine } = this.server;
    const { files } = this.aof;
    this.aof.close();
    machine.notice(`Removing the temp incr aof file ${files.temporaryIncrement} in the background`);
    machine.disk.remove(files.pathOf(files.temporaryIncrement));
  }

  /** `openNewIncrAofForAppend` */
  private *openIncrement(): Waiting<Rewrite['increment']> {
    const { aof } = this;
    const { files } = aof;
    const { machine } = this.server;
    const next = aof.state === 'on' ? files.nextIncrement() : null;
    const name = next?.name ?? files.temporaryIncrement;
    const file = machine.disk.create(files.pathOf(name));
    const { manifest } = files;
    if (next && !(yield* files.commit({ ...manifest, increments: [...manifest.increments, next] })))
      return null;
    machine.notice(`Creating AOF incr file ${name} on background rewrite`);
    aof.switchTo(file);
    return { name, file };
  }

  protected *capture(pid: number, target: string): Waiting<SnapshotWriter> {
    const { server } = this;
    const { 'aof-use-rdb-preamble': preamble, 'aof-rewrite-incremental-fsync': incremental } =
      server.config.values;
    const snapshot = new SnapshotWriter(server, `temp-rewriteaof-${pid}.aof`, target, incremental);
    yield* snapshot.capture(preamble ? rdbChunks(server, { aofBase: true }) : commandChunks(server));
    return snapshot;
  }

  protected *install(written: string, rewrite: Rewrite): Waiting<boolean> {
    const { aof } = this;
    const { files } = aof;
    const { machine } = this.server;
    const { base, increment, old, snapshot } = rewrite;
    const kept = aof.state === 'on' ? files.manifest.increments.slice(-1) : [];
    const moved = [base];
    if (!machine.disk.rename(written, files.pathOf(base.name))) return false;
    machine.notice(`Successfully renamed the temporary AOF base file ${written} into ${base.name}`);
    if (aof.state === 'starting') {
      const first = files.nextIncrement();
      machine.disk.rename(files.pathOf(increment!.name), files.pathOf(first.name));
      machine.notice(
        `Successfully renamed the temporary AOF incr file ${increment!.name} into ${first.name}`,
      );
      increment!.name = first.name;
      kept.push(first);
      moved.push(first);
    }
    const history = [
      ...files.parts.filter((part) => !kept.includes(part)).reverse(),
      ...files.manifest.history,
    ];
    if (!(yield* files.commit({ base, history, increments: kept }))) {
      for (const { name } of moved) machine.disk.remove(files.pathOf(name));
      return false;
    }

    const size = snapshot.size + (aof.file?.size ?? 0);
    const before = old.reduce((sum, file) => sum + file.size, aof.file?.size ?? 0);
    rewrite.outcome = 'installed';
    aof.restingMark = snapshot.mark;
    if (aof.state !== 'off') {
      aof.state = 'on';
      aof.size = aof.baseSize = size;
    }
    machine.trace?.disk?.('rewrite.install', { file: base.name, before, after: size });
    yield* files.deleteHistory();
    machine.notice('Background AOF rewrite finished successfully');
    return true;
  }

  /** `aofRewriteLimited`: every try leaves one more incremental file, so repeated failures are spaced out. */
  protected backsOff(): boolean {
    const { machine } = this.server;
    const now = seconds(machine.date);
    if (this.failures < FAILURES_BEFORE_BACKING_OFF) {
      [this.backOffMinutes, this.notBefore] = [0, null];
      return false;
    }
    if (this.notBefore !== null) {
      if (now >= this.notBefore) this.notBefore = null;
      return this.notBefore !== null;
    }
    this.backOffMinutes = Math.min(this.backOffMinutes * 2 || 1, LONGEST_BACK_OFF_MINUTES);
    this.notBefore = now + this.backOffMinutes * 60;
    machine.warn(
      `Background AOF rewrite has repeatedly failed and triggered the limit, will retry in ${this.backOffMinutes} minutes`,
    );
    return true;
  }
}

export function childFile(pid: number): string {
  return `temp-rewriteaof-bg-${pid}.aof`;
}

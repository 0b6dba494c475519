/** Snapshots (`rdb.c`): when one is due, and what the server remembers of the last. */
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { Child } from './child';
import { rdbChunks } from './formats';
import { SnapshotWriter } from './snapshot-writer';
import { NO_SPACE, type Waiting, seconds } from './waits';

const RETRY_SECONDS = 5;
const SAVED = 'DB saved on disk';
const NOT_SAVED = `Write error saving DB on disk(rdbSaveRio): ${NO_SPACE}`;

interface Rule {
  seconds: number;
  changes: number;
}

export class Rdb {
  /** Unix seconds. */
  lastSave: number;
  ok = true;
  scheduled = false;
  lastDuration = -1;
  lastCopiedBytes = 0;
  /** Of the ledger: the file holds every write up to this one. */
  mark = 0;
  private lastTry = 0;
  private dirtyAtFork = 0;
  private parsed: { text: string; rules: Rule[] } = { text: '', rules: [] };

  constructor(private readonly server: Server) {
    this.lastSave = seconds(server.machine.date);
  }

  /** The cron asks on every tick, so the setting is parsed only when it has changed. */
  get rules(): readonly Rule[] {
    const text = this.server.config.values.save;
    if (text !== this.parsed.text) {
      const pairs = [...text.matchAll(/(\d+) (\d+)/g)];
      this.parsed = {
        text,
        rules: pairs.map((pair) => ({ seconds: Number(pair[1]), changes: Number(pair[2]) })),
      };
    }
    return this.parsed.rules;
  }

  get ruleMet(): Rule | undefined {
    const { events, machine } = this.server;
    return this.rules.find(
      (rule) => events.dirty >= rule.changes && seconds(machine.date) - this.lastSave > rule.seconds,
    );
  }

  /** `rdbSave`: no client is served until it is done. */
  *save(): Waiting<boolean> {
    const { events, machine } = this.server;
    const snapshot = yield* this.capture(machine.pid);
    if (!(yield* snapshot.write(false))) {
      machine.warn(NOT_SAVED);
      return false;
    }
    machine.notice(SAVED);
    events.dirty = 0;
    this.mark = snapshot.mark;
    this.lastSave = seconds(machine.date);
    return (this.ok = true);
  }

  /** `rdbSaveBackground`. The caller has seen that there is no child. */
  *saveInBackground(): Suspension {
    const { server } = this;
    const { machine } = server;
    server.stats.count.rdbSaves++;
    this.dirtyAtFork = server.events.dirty;
    this.lastTry = seconds(machine.date);
    const pid = machine.nextPid();
    const child = new Child(server, 'rdb', pid, yield* this.capture(pid));
    yield* server.persistence.fork(child, (ok) => {
      child.log(!ok, ok ? SAVED : NOT_SAVED);
      if (ok) this.mark = child.snapshot.mark;
    });
    machine.notice(`Background saving started by pid ${pid}`);
  }

  /** `backgroundSaveDoneHandler`. What was written since the fork is still unsaved. */
  finish({ snapshot, startedAt, copiedBytes }: Child): void {
    const { events, machine } = this.server;
    this.lastDuration = seconds(machine.date) - seconds(startedAt);
    if (this.server.replication.fullSync.diskless) {
      if (snapshot.state !== 'done') return machine.warn('Background transfer terminated by signal 10');
      this.lastCopiedBytes = copiedBytes;
      return machine.notice('Background RDB transfer terminated with success');
    }
    if (snapshot.state === 'killed') return machine.warn('Background saving terminated by signal 10');
    this.ok = snapshot.state === 'done';
    if (!this.ok) return machine.warn('Background saving error');
    machine.notice('Background saving terminated with success');
    events.dirty = Math.max(0, events.dirty - this.dirtyAtFork);
    this.lastSave = seconds(machine.date);
    this.lastCopiedBytes = copiedBytes;
  }

  *saveIfDue(): Suspension {
    const { events, machine } = this.server;
    const since = seconds(machine.date) - this.lastSave;
    const rule = this.ruleMet;
    if (!rule || !this.mayTry) return;
    machine.notice(`${rule.changes} changes in ${rule.seconds} seconds. Saving...`);
    machine.trace?.disk?.('save.due', {
      changes: events.dirty,
      seconds: since,
      ruleChanges: rule.changes,
      ruleSeconds: rule.seconds,
    });
    yield* this.saveInBackground();
  }

  *saveIfScheduled(): Suspension {
    if (!this.scheduled || !this.mayTry) return;
    this.scheduled = false;
    yield* this.saveInBackground();
  }

  /** After `FLUSHALL`, the old data must not come back from a snapshot, be it on the disk or still being written. */
  *saveEmptied(): Suspension {
    const { child } = this.server.persistence;
    if (child?.purpose === 'rdb') child.kill();
    // The ledger has yet to count the `FLUSHALL` itself.
    if (this.rules.length > 0 && (yield* this.save()) && !this.server.loading) this.mark++;
  }

  private get mayTry(): boolean {
    return this.ok || seconds(this.server.machine.date) - this.lastTry > RETRY_SECONDS;
  }

  private *capture(pid: number): Waiting<SnapshotWriter> {
    const { server } = this;
    const { dbfilename, 'rdb-save-incremental-fsync': incremental } = server.config.values;
    const snapshot = new SnapshotWriter(server, `temp-${pid}.rdb`, dbfilename, incremental);
    yield* snapshot.capture(rdbChunks(server, { replication: server.replication.position }));
    return snapshot;
  }
}

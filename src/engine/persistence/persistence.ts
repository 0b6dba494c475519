/** A server's snapshots and its log, and the one child process that they have to share. */
import type { Bytes } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Suspension } from '../server/call';
import type { Config } from '../server/config/config';
import type { Server } from '../server/server';
import { Aof } from './aof';
import { AofRewriter } from './aof-rewrite';
import type { Child } from './child';
import { Rdb } from './rdb';
import type { Recovery } from './recovery';
import { NO_SPACE, type Waiting } from './waits';
import { fault } from '../protocol/errors';

/** The `redis.conf` that the settings were read from. Whoever read it knows how to bring its text up to date. */
interface ConfigSource {
  path: string;
  rewrite: (text: Bytes, config: Config) => Bytes;
}

export interface StartOptions {
  configFile?: ConfigSource | null;
  /** Keys in the files whose deadline has passed lose it and stay. Redis would drop them. */
  keepExpired?: boolean;
}

const DISK_ERRORS = {
  rdb: fault('snapshotsFail'),
  aof: new ReplyError(`MISCONF Errors writing to the AOF file: ${NO_SPACE}`),
};

export class Persistence {
  readonly rdb: Rdb;
  readonly aof: Aof;
  readonly rewriter: AofRewriter;
  readonly configFile: ConfigSource | null;
  readonly keepsExpired: boolean;
  /** From the fork until the cron notices that it has ended. */
  child: Child | null = null;
  lastChild: Child | null = null;
  /** Of the start-up. */
  recovery: Recovery | null = null;
  /** The load that is under way, and the last one. */
  loading: Recovery | null = null;
  lastLoad: Recovery | null = null;

  constructor(
    private readonly server: Server,
    { configFile = null, keepExpired = false }: StartOptions,
  ) {
    this.configFile = configFile;
    this.keepsExpired = keepExpired;
    this.rdb = new Rdb(server);
    this.aof = new Aof(server);
    this.rewriter =
      server.machine.profile.parts.aofRewriter?.(server, this.aof) ?? new AofRewriter(server, this.aof);
  }

  /** `writeCommandsDeniedByDiskError` */
  get failing(): 'rdb' | 'aof' | null {
    const { aof, rdb } = this;
    if ((rdb.ok && aof.writeOk) || this.loading) return null;
    const { save, 'stop-writes-on-bgsave-error': stops } = this.server.config.values;
    if (!rdb.ok && stops && save !== '') return 'rdb';
    return aof.state !== 'off' && !aof.writeOk ? 'aof' : null;
  }

  get writeRefusal(): ReplyError | null {
    const { failing } = this;
    return failing && DISK_ERRORS[failing];
  }

  *fork(child: Child, onEnd: (ok: boolean) => void): Suspension {
    const { count } = this.server.stats;
    this.child = this.lastChild = child;
    this.server.childActive = true;
    count.forks++;
    count.forkMicros = child.pauseMicros;
    this.server.latency.note('fork', child.pauseMicros * 1000);
    yield* child.start(onEnd);
  }

  forgetChild(): void {
    this.child = null;
    this.server.childActive = false;
  }

  /** Whether `tick` may have anything to do. */
  get due(): boolean {
    const { aof, rdb, rewriter } = this;
    return this.child !== null || aof.file !== null || rewriter.scheduled || rdb.scheduled || !!rdb.ruleMet;
  }

  /** Its part of `serverCron`. */
  *tick(): Suspension {
    const { aof, rdb, rewriter } = this;
    if (!this.child) yield* rewriter.startIfScheduled();
    if (this.child) yield* this.reap();
    else {
      yield* rdb.saveIfDue();
      if (!this.child && aof.file) yield* rewriter.startIfGrown();
    }
    if (!this.child) yield* rdb.saveIfScheduled();
  }

  /** After `CONFIG SET`. A change that comes during a load waits for its end. */
  *obeySettings(inTransaction: boolean): Suspension {
    const { appendonly } = this.server.config.values;
    if (this.loading || appendonly === (this.aof.state !== 'off')) return;
    yield* appendonly ? this.rewriter.turnOn(inTransaction) : this.rewriter.turnOff();
  }

  /** While this runs no key expires, and nothing is logged. */
  *whileLoading(recovery: Recovery, work: Waiting<boolean>): Waiting<boolean> {
    this.loading = this.lastLoad = recovery;
    const loaded = yield* work;
    this.loading = null;
    return loaded;
  }

  /** `checkChildrenDone` */
  *reap(): Suspension {
    const { child } = this;
    if (!child) return;
    const { purpose, snapshot, copied, pages } = child;
    child.sample();
    if (!child.ended) return;
    const { machine, replication } = this.server;
    // A snapshot that went into sockets has not been saved.
    if (!replication.fullSync.diskless)
      machine.trace?.disk?.('fork.reap', { purpose, ok: snapshot.state === 'done', copied, pages });
    if (purpose === 'rdb') this.rdb.finish(child);
    else yield* this.rewriter.finish(child);
    this.forgetChild();
    if (purpose === 'rdb') replication.fullSync.childEnded(child);
  }
}

/** How a server begins and ends: loading its files, and `SHUTDOWN`. */
import { resumeHistory } from '../replication/restart';
import type { Suspension } from '../server/call';
import type { Server } from '../server/server';
import { Recovery } from './recovery';
import { type Waiting, exit } from './waits';
import { numberOf } from '../machine/profile';

const READY = 'Ready to accept connections';

/** Returns the rest of the start-up, unless there is nothing to read or to create. */
export function startUp(server: Server): Suspension | null {
  const { config, machine, persistence } = server;
  const { product } = machine.profile.traits;
  machine.warn(`oO0OoO0OoO0Oo ${product} is starting oO0OoO0OoO0Oo`);
  machine.warn(
    `${product} version=${numberOf(machine.profile)}, bits=64, commit=00000000, modified=0, pid=${machine.pid}, just started`,
  );
  if (persistence.configFile !== null) machine.warn('Configuration loaded');
  machine.notice(`Running mode=${server.mode}, port=${config.values.port}.`);
  const holdsData = server.mode !== 'sentinel';
  if (holdsData) machine.warn('Server initialized');
  const recovery = (persistence.recovery = new Recovery(server));
  if (holdsData && (config.values.appendonly || machine.disk.files.size > 0))
    return recover(server, recovery);
  recovery.state = 'done';
  if (holdsData) machine.notice(READY);
  server.part?.start();
  return null;
}

function* recover(server: Server, recovery: Recovery): Suspension {
  const { config, machine, persistence, replication } = server;
  const { aof, keepsExpired, rewriter } = persistence;
  const { appendonly } = config.values;
  const start = machine.cpu.now;
  const work = appendonly
    ? recovery.fromAof()
    : recovery.fromRdb(keepsExpired || replication.isReplica ? 'keep' : 'drop');
  if (!recovery.readManifest() || !(yield* persistence.whileLoading(recovery, work)))
    yield* exit(machine, 'error');
  if (recovery.source !== 'none')
    machine.notice(
      `DB loaded from ${appendonly ? 'append only file' : 'disk'}: ${recovery.secondsSince(start)} seconds`,
    );
  if (!appendonly && recovery.rdb) resumeHistory(server, recovery.rdb);
  if (appendonly && !(yield* rewriter.openAtStartup())) {
    recovery.refuse(aof.files.manifestName, 'full');
    yield* exit(machine, 'error');
  }
  yield* aof.files.deleteHistory();
  takeStock(server, recovery);
  machine.notice(READY);
  server.part?.start();
  yield* persistence.obeySettings(false);
}

/** Counts the keys whose deadline has passed. If they are to be kept, they lose it. */
function takeStock(server: Server, recovery: Recovery): void {
  const { machine, persistence, propagation } = server;
  const now = (server.now = machine.date);
  for (const db of server.databases) {
    const expired = db.expires.entries().filter(({ value }) => value < now);
    recovery.expired += expired.length;
    recovery.keys += db.keys.size - (persistence.keepsExpired ? 0 : expired.length);
    if (!persistence.keepsExpired) continue;
    for (const { key } of expired) {
      db.persist(key);
      propagation.also(db.id, ['PERSIST', key]);
    }
  }
  recovery.state = 'done';
  machine.trace?.disk?.('load.done', { keys: recovery.keys, expired: recovery.expired });
}

export interface ShutdownOptions {
  /** Null leaves it to the `save` setting. */
  save: boolean | null;
  force: boolean;
}

/** `finishShutdown`. It returns only if the server has to stay, since leaving would lose data. */
export function* shutDown(server: Server, options: ShutdownOptions): Waiting<void> {
  const { machine, persistence } = server;
  const { aof, child, rdb, rewriter } = persistence;
  const mayLeave = (problem: string): boolean => {
    machine.warn(options.force ? `${problem}. Exit anyway.` : `${problem}, can't exit.`);
    if (!options.force)
      machine.warn('Errors trying to shut down the server. Check the logs for more information.');
    return options.force;
  };
  if (child?.purpose === 'rdb') {
    machine.warn('There is a child saving an .rdb. Killing it!');
    child.kill();
  } else if (child) {
    if (aof.state === 'starting' && !mayLeave('Writing initial AOF')) return;
    machine.warn('There is a child rewriting the AOF. Killing it!');
    rewriter.cancel();
  }
  if (aof.state !== 'off') {
    machine.notice('Calling fsync() on the AOF file.');
    yield* aof.flush(true);
    yield* aof.sync();
  }
  // Half a dataset must not replace the file that it is being read from.
  if (!persistence.loading && (options.save ?? rdb.rules.length > 0)) {
    machine.notice('Saving the final RDB snapshot before exiting.');
    if (!(yield* rdb.save()) && !mayLeave('Error trying to save the DB')) return;
  }
  server.replication.replicas.write();
  machine.warn(`${server.mode === 'sentinel' ? 'Sentinel' : 'Redis'} is now ready to exit, bye bye...`);
  yield* exit(machine, 'shutdown');
}

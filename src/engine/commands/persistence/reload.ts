/** `DEBUG RELOAD`, `DEBUG LOADAOF` and `CONFIG REWRITE`: a running server's own use of its files. */
import { withUsers } from '../../acl/files';
import { EMPTY, fromArray } from '../../data/bytes';
import { replaceLibraries } from '../../persistence/formats/libraries';
import { loadOnTop } from '../../persistence/merge';
import { LOADING, Recovery } from '../../persistence/recovery';
import { NO_SPACE, type Waiting, exit, replaceFile } from '../../persistence/waits';
import type { Call, Suspension } from '../../server/call';
import type { Server } from '../../server/server';
import { error, wordOf } from '../arguments';
import { FAILED } from './save';

function* empty(server: Server): Suspension {
  server.machine.untraced(() => server.databases.forEach((db) => db.flush()));
  server.tracking?.flushed();
  yield* replaceLibraries(server, []);
}

function* loadSnapshot(server: Server): Waiting<boolean> {
  const recovery = new Recovery(server);
  const expired = server.replication.isReplica ? 'keep' : 'drop';
  return (
    (yield* server.persistence.whileLoading(recovery, recovery.fromRdb(expired))) && recovery.source === 'rdb'
  );
}

export function* reload({ args, client, reply, server }: Call): Suspension {
  const { events, machine, persistence } = server;
  const options = args.slice(2).map(wordOf);
  if (options.some((option) => !['merge', 'noflush', 'nosave'].includes(option)))
    throw error('DEBUG RELOAD only supports the MERGE, NOFLUSH and NOSAVE options.');
  if (persistence.loading) throw LOADING;
  if (!options.includes('nosave') && !(yield* persistence.rdb.save())) throw FAILED;

  const { dirty } = events;
  const keeps = options.includes('noflush');
  if (!keeps) yield* empty(server);
  const load = loadSnapshot(server);
  const loaded = yield* keeps ? loadOnTop(server, load, options.includes('merge')) : load;
  events.dirty = dirty;
  yield* persistence.obeySettings(client.transaction !== null);
  if (!loaded) throw error('Error trying to load the RDB dump');
  machine.warn('DB reloaded by DEBUG RELOAD');
  reply.ok();
}

export function* loadAof({ client, reply, server }: Call): Suspension {
  const { events, machine, persistence } = server;
  if (persistence.loading) throw LOADING;
  const recovery = new Recovery(server);
  yield* persistence.aof.flush(true);
  yield* empty(server);
  const loaded = recovery.readManifest() && (yield* persistence.whileLoading(recovery, recovery.fromAof()));
  // Redis exits here even if there merely is no AOF.
  if (!loaded || recovery.source === 'none') yield* exit(machine, 'error');
  events.dirty = 0;
  yield* persistence.obeySettings(client.transaction !== null);
  machine.warn('Append Only File loaded by DEBUG LOADAOF');
  reply.ok();
}

export function* rewriteConfig({ reply, server }: Call): Suspension {
  const { config, machine, persistence } = server;
  if (!persistence.configFile) throw error('The server is running without a config file');
  const { path, rewrite } = persistence.configFile;
  const old = machine.disk.files.get(path);
  const text = withUsers(rewrite(old ? fromArray(old.data) : EMPTY, config), server);
  if (!(yield* replaceFile(machine, path, `${path}.tmp`, text))) {
    machine.disk.remove(`${path}.tmp`);
    machine.warn(`CONFIG REWRITE failed: ${NO_SPACE}`);
    throw error(`Rewriting config file: ${NO_SPACE}`);
  }
  machine.warn('CONFIG REWRITE executed with success.');
  reply.ok();
}

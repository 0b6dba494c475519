import { bytes } from '../data/bytes';
import type { Loaded } from '../persistence/formats';
import { seconds } from '../persistence/waits';
import type { Server } from '../server/server';
import { ID_LENGTH } from './history';

/**
 * A snapshot says where in the stream it was taken, so a server that starts from one may avoid a full sync. A master
 * cannot know what it wrote after that, so it takes the saved history as its previous one.
 */
export function resumeHistory(server: Server, { aux, dropped }: Loaded): void {
  const { config, databases, machine, replication } = server;
  const { history, stream } = replication;
  const id = aux.get(bytes('repl-id'));
  const offset = Number(aux.get(bytes('repl-offset')));
  const db = Number(aux.get(bytes('repl-stream-db')));
  if (id?.length !== ID_LENGTH || !Number.isSafeInteger(offset) || offset < 0 || !databases[db]) return;
  if (replication.isReplica) {
    history.startAfresh(id);
    history.offset = offset;
    return replication.cacheOwnPosition(db);
  }
  if (!machine.profile.traits.seamlessRestart) return;
  history.offset = offset;
  history.previous = { id, upTo: offset + 1 };
  replication.replicas.noneSince = seconds(machine.date);
  stream.open();
  // Its replicas still have the keys that expired while it was down.
  const remove = bytes(config.values['lazyfree-lazy-expire'] ? 'UNLINK' : 'DEL');
  for (const { db, key, field } of dropped)
    stream.feed(db, field === undefined ? [remove, key] : [bytes('HDEL'), key, field]);
}

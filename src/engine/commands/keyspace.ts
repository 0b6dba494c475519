import type { Bytes } from '../data/bytes';
import type { Call, Handlers } from '../server/call';
import type { Database } from '../server/database';
import { requireRoom } from '../server/room';
import { NO_SUCH_KEY, error, int32, keyword, readOptions, refuseIf } from './arguments';
import { matcher } from './scan';

const SAME_OBJECT = error('source and destination objects are the same');

function database({ server }: Call, index: number): Database {
  const db = server.databases[index];
  if (!db) throw error('DB index is out of range');
  return db;
}

function countKeys({ args, reply }: Call, counts: (key: Bytes) => unknown): void {
  reply.integer(args.slice(1).filter(counts).length);
}

function remove(call: Call, lazy: boolean): void {
  countKeys(call, (key) => !call.db.expireIfNeeded(key) && call.db.remove(key, lazy));
}

/** The value itself moves: nothing is copied, however large it is. Returns false if `to` is taken and must stay. */
function transfer(source: Database, from: Bytes, target: Database, to: Bytes, replace: boolean): boolean {
  const { value } = source.keys.peek(from)!;
  const deadline = source.deadline(from);
  if (target.lookupForWrite(to)) {
    if (!replace) return false;
    target.delete(to);
  }
  // An object has room for only one key.
  const leavesFirst = source.keys.machine.profile.traits.embedsKeys;
  if (leavesFirst) source.detach(from);
  target.adopt(to, value, deadline !== null);
  if (deadline !== null) target.setDeadline(to, deadline);
  if (!leavesFirst) source.detach(from);
  return true;
}

function rename({ args, db }: Call, replace: boolean): boolean {
  const [from, to] = [args[1]!, args[2]!];
  if (!db.lookupForWrite(from)) throw NO_SUCH_KEY;
  if (from === to || !transfer(db, from, db, to, replace)) return false;
  db.changed(from, 'g', 'rename_from', 0);
  db.changed(to, 'g', 'rename_to');
  return true;
}

function flush(call: Call, databases: readonly Database[]): void {
  const { args, reply, server } = call;
  refuseIf(args.length > 2);
  const lazy =
    args[1] === undefined
      ? server.config.values['lazyfree-lazy-user-flush']
      : keyword(args[1], 'sync', 'async') === 'async';
  for (const db of databases) db.flush(lazy);
  server.tracking?.flushed();
  if (!lazy) server.machine.heap.pages.purge();
  // Even if there was nothing to delete here, there may be elsewhere.
  call.effect = args;
  reply.ok();
}

export const keyspaceCommands: Handlers = {
  del: (call) => remove(call, call.server.config.values['lazyfree-lazy-user-del']),
  unlink: (call) => remove(call, true),
  exists: (call) => countKeys(call, (key) => call.db.lookup(key, false)),
  touch: (call) => countKeys(call, (key) => call.db.lookup(key)),
  type: ({ args, db, reply }) => reply.status(db.lookup(args[1]!, false)?.type ?? 'none'),
  randomkey: ({ db, reply }) => reply.bulkOrNil(db.randomKey()),
  dbsize: ({ db, reply }) => reply.integer(db.keys.size),

  // It hides expired keys, but leaves them where they are.
  keys: ({ args, db, reply, server }) => {
    const matches = matcher(args[1]!);
    const keys = db.keys.entries().map((entry) => entry.key);
    const listed = (key: Bytes): boolean => matches(key) && !db.isExpired(key);
    reply.bulks(server.machine.untraced(() => db.keys.paused(() => keys.filter(listed))));
  },

  rename: (call) => {
    rename(call, true);
    call.reply.ok();
  },
  renamenx: (call) => call.reply.integer(Number(rename(call, false))),

  move: (call) => {
    const { args, db, reply } = call;
    const key = args[1]!;
    const target = database(call, int32(args[2]!));
    if (target === db) throw SAME_OBJECT;
    if (!db.lookupForWrite(key) || !transfer(db, key, target, key, false)) return reply.integer(0);
    db.changed(key, 'g', 'move_from', 0);
    target.changed(key, 'g', 'move_to');
    reply.integer(1);
  },

  copy: (call) => {
    const { args, db, reply, server } = call;
    const [from, to] = [args[1]!, args[2]!];
    const options = { target: db, replace: false };
    readOptions(args, 3, {
      replace: () => (options.replace = true),
      db: (index) => (options.target = database(call, int32(index))),
    });
    const { target, replace } = options;
    if (server.cluster && target !== db)
      throw error('Copying to another database is not allowed in cluster mode');
    if (target === db && from === to) throw SAME_OBJECT;

    const value = db.lookup(from);
    if (!value) return reply.integer(0);
    const deadline = db.deadline(from);
    const old = target.lookupForWrite(to);
    if (old && !replace) return reply.integer(0);
    const { heap } = server.machine;
    requireRoom(server, heap.measure(value) - (old ? heap.measure(old) : 0));
    if (old) target.delete(to);
    target.add(
      to,
      server.machine.untraced(() => value.copy(server.machine)),
    );
    if (deadline !== null) target.setDeadline(to, deadline);
    target.changed(to, 'g', 'copy_to');
    reply.integer(1);
  },

  select: (call) => {
    call.client.db = database(call, int32(call.args[1]!)).id;
    call.reply.ok();
  },

  swapdb: (call) => {
    const { args, reply, server } = call;
    const ids = [int32(args[1]!, 'invalid first DB index'), int32(args[2]!, 'invalid second DB index')];
    const swapped = ids.map((id) => database(call, id)).reverse();
    swapped.forEach((db, side) => server.events.replaced(db, swapped[1 - side]));
    server.events.dirty++;
    swapped.forEach((db, side) => {
      db.id = ids[side]!;
      server.databases[db.id] = db;
    });
    reply.ok();
  },

  flushdb: (call) => flush(call, [call.db]),
  flushall: (call) => {
    flush(call, call.server.databases);
    return call.server.persistence.rdb.saveEmptied();
  },
};

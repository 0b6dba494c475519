import { ReplyError } from '../../protocol/error';
import type { Call, Handlers, Suspension } from '../../server/call';
import { error, readOptions, refuseIf, wordOf } from '../arguments';

/** The reason is in the log. */
export const FAILED = new ReplyError('ERR');
const ALREADY_SAVING = error('Background save already in progress');

function* save({ reply, server }: Call): Suspension {
  const { child, rdb } = server.persistence;
  if (child?.purpose === 'rdb') throw ALREADY_SAVING;
  server.stats.count.rdbSaves++;
  if (!(yield* rdb.save())) throw FAILED;
  reply.ok();
}

/** A fork in the middle of a transaction would catch it half done, so there it is left to the cron. */
function* saveInBackground({ args, client, reply, server }: Call): Suspension {
  const { child, rdb } = server.persistence;
  const schedule = args.length > 1;
  refuseIf(args.length > 2 || (schedule && wordOf(args[1]!) !== 'schedule'));
  if (child?.purpose === 'rdb') throw ALREADY_SAVING;
  if (client.transaction || (child && schedule)) {
    rdb.scheduled = true;
    return reply.status('Background saving scheduled');
  }
  if (child) {
    throw error(
      "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to schedule " +
        'a BGSAVE whenever possible.',
    );
  }
  yield* rdb.saveInBackground();
  reply.status('Background saving started');
}

function* rewrite({ client, reply, server }: Call): Suspension {
  const { child, rewriter } = server.persistence;
  if (child?.purpose === 'aof') throw error('Background append only file rewriting already in progress');
  if (child || client.transaction) {
    rewriter.scheduled = true;
    rewriter.failures = 0;
    return reply.status('Background append only file rewriting scheduled');
  }
  if (!(yield* rewriter.start()))
    throw error(
      "Can't execute an AOF background rewriting. Please check the server logs for more information.",
    );
  reply.status('Background append only file rewriting started');
}

function* shutdown(call: Call): Suspension {
  const { args, client, reply, server } = call;
  const given = new Set<string>();
  const flags = ['nosave', 'save', 'now', 'force', 'abort'].map(
    (name) => [name, () => given.add(name)] as const,
  );
  readOptions(args, 1, Object.fromEntries(flags));
  refuseIf((given.has('abort') && given.size > 1) || (given.has('save') && given.has('nosave')));
  if (given.has('abort')) {
    if (!server.shutdown.pending) throw error('No shutdown in progress.');
    server.shutdown.cancel();
    server.machine.notice('Shutdown manually aborted.');
    return reply.ok();
  }
  if (!given.has('now') && !client.mayBlock)
    throw error("SHUTDOWN without NOW or ABORT isn't allowed for DENY BLOCKING client");
  const { busy } = server.dispatcher;
  if (busy && !server.persistence.loading && !given.has('nosave')) throw busy;
  const save = given.has('save') || (given.has('nosave') ? false : null);
  yield* server.shutdown.request(call, { save, force: given.has('force') }, given.has('now'));
}

export const saveCommands: Handlers = {
  save,
  bgsave: saveInBackground,
  bgrewriteaof: rewrite,
  lastsave: ({ reply, server }) => reply.integer(server.persistence.rdb.lastSave),
  shutdown,
};

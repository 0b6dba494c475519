/** `DUMP` and `RESTORE`: one value in the form that an RDB file gives it. */
import { INT64_MAX, addInt64 } from '../../data/integer';
import { COST } from '../../machine/cpu';
import { buildValue } from '../../persistence/formats/build-value';
import { dumpValue, parseDump, unseal } from '../../persistence/formats/dump-payload';
import { setRecency } from '../../persistence/formats/rdb-load';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import { requireRoomForBuilt } from '../../server/room';
import { error, inRange, int64, readOptions, refuseIf } from '../arguments';
import { migrate } from './migrate';

interface Options {
  replace: boolean;
  absolute: boolean;
  idleSeconds: number | null;
  frequency: number | null;
}

function restoreOptions({ args }: Call): Options {
  const options: Options = { replace: false, absolute: false, idleSeconds: null, frequency: null };
  readOptions(args, 4, {
    replace: () => (options.replace = true),
    absttl: () => (options.absolute = true),
    idletime: (text) => {
      refuseIf(options.frequency !== null);
      int64(text);
      options.idleSeconds = inRange(text, 0, INT64_MAX, 'Invalid IDLETIME value, must be >= 0');
    },
    freq: (text) => {
      refuseIf(options.idleSeconds !== null);
      int64(text);
      options.frequency = inRange(text, 0, 255, 'Invalid FREQ value, must be >= 0 and <= 255');
    },
  });
  return options;
}

function restore(call: Call): void {
  const { args, db, reply, server } = call;
  const { heap, cpu } = server.machine;
  const key = args[1]!;
  const { replace, absolute, idleSeconds, frequency } = restoreOptions(call);
  if (!replace && db.lookupForWrite(key)) throw new ReplyError('BUSYKEY Target key name already exists.');
  const ttl = int64(args[2]!);
  if (ttl < 0) throw error('Invalid TTL value, must be >= 0');
  const body = unseal(args[3]!, server.machine);
  if (!body) throw error('DUMP payload version or checksum are wrong');
  cpu.charge(body.length * COST.byte);
  const parsed = parseDump(body, server.machine);
  const value = parsed && buildValue(server, parsed);
  if (!value) throw error('Bad data format');
  requireRoomForBuilt(server, value);

  const deleted = replace && db.delete(key);
  // A deadline that overflows comes round to the distant past.
  const deadline = ttl === 0 ? null : absolute ? ttl : (addInt64(ttl, server.now) ?? -1);
  if (deadline !== null && deadline <= server.now && !server.keepsExpired) {
    heap.release(value);
    if (deleted) {
      db.changed(key, 'g', 'del');
      call.effect = ['DEL', key];
    }
  } else {
    setRecency(server, value, idleSeconds, frequency);
    db.adopt(key, value, deadline !== null);
    if (deadline !== null) db.setDeadline(key, deadline);
    if (deadline !== null && !absolute) call.effect = [args[0]!, key, deadline, ...args.slice(3), 'ABSTTL'];
    db.changed(key, 'g', 'restore');
  }
  reply.ok();
}

export const dumpCommands: Handlers = {
  dump: ({ args, db, reply, server }) => {
    const value = db.lookup(args[1]!);
    const payload = value && dumpValue(value, server.config.values.rdbcompression, server.machine);
    server.machine.cpu.charge((payload?.length ?? 0) * COST.byte);
    reply.bulkOrNil(payload);
  },
  restore,
  'restore-asking': restore,
  migrate,
};

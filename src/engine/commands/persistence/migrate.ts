/**
 * `MIGRATE`: `DUMP` here, `RESTORE` there, and `DEL` here once that has answered. The server does nothing else
 * meanwhile, so no client sees a key on both sides or on neither. After a time-out it may be on both.
 */
import { type Bytes, bytes } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import { dumpValue } from '../../persistence/formats/dump-payload';
import { ReplyError } from '../../protocol/error';
import { encodeRequest } from '../../protocol/request';
import type { Call, Suspension } from '../../server/call';
import type { AnyValue } from '../../values/types';
import { SYNTAX_ERROR, error, long, wordOf } from '../arguments';

const DEFAULT_TIMEOUT_MS = 1000;

interface Options {
  copy: boolean;
  replace: boolean;
  /** The arguments of `AUTH`. */
  login: readonly Bytes[] | null;
  keys: readonly Bytes[];
}

function migrateOptions(args: readonly Bytes[]): Options {
  const options: Options = { copy: false, replace: false, login: null, keys: [args[3]!] };
  for (let at = 6; at < args.length; at++) {
    const word = wordOf(args[at]!);
    if (word === 'copy' || word === 'replace') options[word] = true;
    else if (word === 'auth' || word === 'auth2') {
      options.login = args.slice(at + 1, 1 + (at += word === 'auth' ? 1 : 2));
      if (at >= args.length) throw SYNTAX_ERROR;
    } else if (word !== 'keys') throw SYNTAX_ERROR;
    else if (args[3] === '') return { ...options, keys: args.slice(at + 1) };
    else throw error('When using MIGRATE KEYS option, the key argument must be set to the empty string');
  }
  return options;
}

function restoreRequest({ db, server }: Call, key: Bytes, value: AnyValue, replace: boolean): string[] {
  const { cluster, config, machine } = server;
  const deadline = db.deadline(key);
  const ttl = deadline === null ? 0n : BigInt(deadline) - BigInt(server.now) || 1n;
  const payload = dumpValue(value, config.values.rdbcompression, machine);
  machine.cpu.charge(payload.length * COST.byte);
  return [cluster ? 'RESTORE-ASKING' : 'RESTORE', key, String(ttl), payload, ...(replace ? ['REPLACE'] : [])];
}

export function* migrate(call: Call): Suspension {
  const { args, db, reply, server } = call;
  const { machine, migrations } = server;
  const { copy, replace, login, keys } = migrateOptions(args);
  const timeoutMs = Math.max(0, long(args[5]!)) || DEFAULT_TIMEOUT_MS;
  const targetDb = long(args[4]!);
  const restores = keys.flatMap((key) => {
    const value = db.lookup(key);
    return value ? [{ key, request: restoreRequest(call, key, value, replace) }] : [];
  });
  if (restores.length === 0) return reply.status('NOKEY');

  const link = yield* migrations.take(machine, args[1]!, Number.parseInt(args[2]!, 10) || 0, timeoutMs);
  if (!link) throw new ReplyError('IOERR error or timeout connecting to the client');
  const preamble = [
    ...(login ? [['AUTH', ...login]] : []),
    ...(link.db === targetDb ? [] : [['SELECT', args[4]!]]),
  ];
  const requests = [...preamble, ...restores.map(({ request }) => request)];
  link.send(bytes(requests.map((request) => encodeRequest(request.map(bytes))).join('')));

  // A key is deleted only if the target has taken it, and into the right database.
  const moved: Bytes[] = [];
  let complaint: Bytes | null = null;
  let welcome = true;
  let at = -preamble.length;
  for (; at < restores.length; at++) {
    const answer = yield* link.read(timeoutMs);
    if (!answer) break;
    if (answer.type === 'error') {
      complaint ??= answer.text;
      welcome &&= at >= 0;
    } else if (at >= 0 && welcome && !copy && db.remove(restores[at]!.key)) moved.push(restores[at]!.key);
  }
  if (moved.length > 0) call.effect = ['DEL', ...moved];
  link.db = complaint === null ? targetDb : null;
  if (at < restores.length) link.close();
  if (complaint !== null) throw error(`Target instance replied with error: ${complaint}`);
  if (at < restores.length) throw new ReplyError('IOERR error or timeout reading to target instance');
  reply.ok();
}

/** What both new servers add to strings: a `SET` that compares first, and `MSETEX`. */

import { inRange, wordOf } from '../../commands/arguments';
import { defineGroup } from '../../commands/specs/define';
import type { KeySpec } from '../../commands/specs/key-spec';
import { deadlineOf, readSetOptions, setAndReply } from '../../commands/string';
import type { Bytes } from '../../data/bytes';
import type { ReplyError } from '../../protocol/error';
import type { Call, Handler } from '../../server/call';
import type { CommandSpec } from '../../commands/specs';

export const EXPIRY_USAGE =
  '[EX seconds:int|PX milliseconds:int|EXAT unix-time-seconds:time|PXAT unix-time-milliseconds:time|KEEPTTL]';

const PAIRS: KeySpec = {
  flags: ['OW', 'update'],
  begin: { type: 'index', index: 1 },
  find: { type: 'keynum', keynumidx: 0, firstkey: 1, keystep: 2 },
};

export function msetexSpec(since: string): CommandSpec[] {
  // prettier-ignore
  return defineGroup('string', '@string', [
    { name: 'msetex', usage: `numkeys:int (key value)... [NX|XX] ${EXPIRY_USAGE}`,
      summary: 'Set several strings at once, with one deadline for all.',
      since, arity: -4, flags: 'write denyoom movablekeys', keys: [PAIRS] },
  ]);
}

interface Ways {
  readonly badCount: string;
  readonly tooFew: ReplyError;
  /** Of the two events of a key that gets a deadline. */
  readonly firstEvent: 'set' | 'expire';
}

export function msetex({ badCount, tooFew, firstEvent }: Ways): Handler {
  return (call) => {
    const { args, db, reply, server } = call;
    const end = 2 + 2 * inRange(args[1]!, 1, 2 ** 31 - 1, badCount);
    if (end > args.length) throw tooFew;
    const { condition, expiry } = readSetOptions(args, 'msetex', end);
    const deadline = deadlineOf(call, expiry);
    const keys = args.slice(2, end).filter((_, at) => at % 2 === 0);
    if (condition && keys.some((key) => condition === (db.lookupForWrite(key) ? 'nx' : 'xx')))
      return reply.integer(0);
    keys.forEach((key, at) => {
      db.set(key, server.strings.encode(args[3 + 2 * at]!), undefined, expiry?.timing === 'keepttl');
      if (firstEvent === 'set') db.changed(key, '$', 'set');
      if (deadline !== null) {
        db.setDeadline(key, deadline);
        db.notify(key, 'g', 'expire');
      }
      if (firstEvent === 'expire') db.changed(key, '$', 'set');
    });
    const timed = (at: number): boolean => at >= end && wordOf(args[at]!) === expiry?.timing;
    if (deadline !== null)
      call.effect = args.map((word, at) => (timed(at) ? 'PXAT' : timed(at - 1) ? deadline : word));
    reply.integer(1);
  };
}

/** A date that was given in milliseconds is passed on as it was typed. */
export function setWithOptions(call: Call, options: Parameters<typeof setAndReply>[1]): void {
  setAndReply(call, options);
  if (call.effect && options.expiry?.timing === 'pxat') call.effect = call.args;
}

/** It frees the string at once, whatever `lazyfree-lazy-user-del` says. */
export function getdel(call: Call): void {
  const key = call.args[1]!;
  const value = call.db.read(key, 'string');
  call.reply.bulkOrNil(value && value.text);
  if (value && call.db.remove(key, false)) call.effect = ['DEL', key];
}

/** Whoever replays the log need not compare again. */
export function deleteIf(call: Call, key: Bytes, holds: boolean, lazy?: boolean): void {
  if (holds && call.db.remove(key, lazy)) call.effect = ['DEL', key];
  call.reply.integer(Number(holds));
}

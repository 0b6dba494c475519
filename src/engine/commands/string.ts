import { type Bytes, EMPTY, bytes } from '../data/bytes';
import { INT64_MAX, type Int64, toInt64 } from '../data/integer';
import { noteText } from '../overlays/readings';
import type { Call, Handlers } from '../server/call';
import { requireStringRoom } from '../server/room';
import { RawValue, type StringValue } from '../values/string';
import { type Options, error, int64, long, readOptions, refuseIf, wordOf } from './arguments';
import { expireAt, invalidExpireTime, persist } from './expiry';
import { fault } from '../protocol/errors';
import type { AnyValue } from '../values/types';

type Timing = 'ex' | 'px' | 'exat' | 'pxat';

/** What `SET` and `GETEX` do to a key's deadline. */
type Expiry = { timing: Timing; amount: Bytes } | { timing: 'keepttl' | 'persist'; amount?: never };

interface SetOptions {
  /** A further condition, on the key's present value. */
  holds?: (old: AnyValue | null) => boolean;
  condition?: 'nx' | 'xx';
  get?: boolean;
  expiry?: Expiry;
}

/** An option may be repeated, but not joined by a rival. */
export function readSetOptions(
  args: readonly Bytes[],
  command: 'set' | 'getex' | 'msetex',
  from: number,
  more?: (options: SetOptions) => Options,
): SetOptions {
  const options: SetOptions = {};
  const expire = (expiry: Expiry): void => {
    refuseIf(options.expiry && options.expiry.timing !== expiry.timing);
    options.expiry = expiry;
  };
  const only = (condition: 'nx' | 'xx'): void => {
    refuseIf(options.condition && options.condition !== condition);
    options.condition = condition;
  };
  const isSet = command !== 'getex';
  readOptions(args, from, {
    ex: (amount) => expire({ timing: 'ex', amount }),
    px: (amount) => expire({ timing: 'px', amount }),
    exat: (amount) => expire({ timing: 'exat', amount }),
    pxat: (amount) => expire({ timing: 'pxat', amount }),
    persist: !isSet && (() => expire({ timing: 'persist' })),
    keepttl: isSet && (() => expire({ timing: 'keepttl' })),
    nx: isSet && (() => only('nx')),
    xx: isSet && (() => only('xx')),
    get: command === 'set' && (() => (options.get = true)),
    ...more?.(options),
  });
  return options;
}

export function deadlineOf({ server, name }: Call, expiry: Expiry | undefined): Int64 | null {
  if (expiry?.amount === undefined) return null;
  const amount = BigInt(int64(expiry.amount));
  const millis = expiry.timing.startsWith('e') ? amount * 1000n : amount;
  const deadline = expiry.timing.endsWith('at') ? millis : millis + BigInt(server.now);
  if (amount <= 0 || deadline > INT64_MAX) throw invalidExpireTime(name);
  return toInt64(deadline);
}

function get({ args, db, reply }: Call): StringValue | null {
  const value = db.read(args[1]!, 'string');
  if (value) noteText(value);
  reply.bulkOrNil(value && value.text);
  return value;
}

/** `setGenericCommand`. Returns whether its condition held. */
function set(call: Call, text: Bytes, { condition, get: wantsOld, expiry, holds }: SetOptions): boolean {
  const { args, db, server } = call;
  const key = args[1]!;
  const deadline = deadlineOf(call, expiry);
  if (wantsOld) get(call);
  const old = db.lookupForWrite(key);
  const present = old !== null;
  if (condition === (present ? 'nx' : 'xx') || holds?.(old) === false) return false;
  // A deadline that lies in the object is written over, and never removed first.
  const keep =
    expiry?.timing === 'keepttl' || (deadline !== null && server.machine.profile.traits.embedsKeys);
  db.set(key, server.strings.encode(text), present, keep);
  db.changed(key, '$', 'set');
  if (wantsOld)
    call.effect = ['SET', ...args.slice(1).filter((word, at) => at < 2 || wordOf(word) !== 'get')];
  if (deadline === null) return true;
  call.effect = ['SET', key, text, 'PXAT', deadline];
  db.setDeadline(key, deadline);
  db.notify(key, 'g', 'expire');
  return true;
}

export function setAndReply(call: Call, options: SetOptions): void {
  const done = set(call, call.args[2]!, options);
  if (options.get) return;
  if (done) call.reply.ok();
  else call.reply.nil();
}

function setExpiring(call: Call, timing: Timing): void {
  set(call, call.args[3]!, { expiry: { timing, amount: call.args[2]! } });
  call.reply.ok();
}

function setMany({ args, db, server, name }: Call, onlyIfAllAbsent: boolean): boolean {
  if (args.length % 2 === 0) throw fault('oddArguments', name);
  if (onlyIfAllAbsent && args.some((key, at) => at % 2 === 1 && db.lookupForWrite(key))) return false;
  for (let at = 1; at < args.length; at += 2) {
    db.set(args[at]!, server.strings.encode(args[at + 1]!));
    db.changed(args[at]!, '$', 'set');
  }
  return true;
}

function checkLength({ server }: Call, old: StringValue | null, length: number): void {
  if (length > server.config.values['proto-max-bulk-len']) {
    throw error('string exceeds maximum allowed size (proto-max-bulk-len)');
  }
  requireStringRoom(server, old, length);
}

/** Puts a string of another encoding in the place of `old`. */
export function reencode(
  { args, db, server }: Call,
  old: StringValue,
  value: StringValue,
  reason: 'edit' | 'arithmetic',
): void {
  const { heap, trace } = server.machine;
  const [from, to] = [old.encoding, value.encoding];
  trace?.step(old, 'convert.start', { type: 'string', from, to, reason });
  const bytesBefore = heap.measure(old);
  const stored = db.overwrite(args[1]!, value, false);
  trace?.step(stored, 'convert.done', {
    from,
    to: stored.encoding,
    bytesBefore,
    bytesAfter: heap.measure(stored),
  });
}

/** `dbUnshareStringValue`: only a raw string can be edited, so any other becomes one, for good. */
function editable(call: Call, value: StringValue): RawValue {
  if (value instanceof RawValue) return value;
  const raw = new RawValue(call.server.machine, value.text);
  reencode(call, value, raw, 'edit');
  return raw;
}

function getRange({ args, db, reply }: Call): void {
  const start = int64(args[2]!);
  const end = int64(args[3]!);
  const value = db.read(args[1]!, 'string');
  if (!value || (end < start && start < 0)) return reply.bulk(EMPTY);
  // Unlike a list's range, an end before the beginning still takes the first byte.
  const position = (index: Int64): number => Math.max(0, Number(index) + (index < 0 ? value.length : 0));
  const last = Math.min(position(end), value.length - 1);
  reply.bulk(position(start) > last ? EMPTY : value.slice(position(start), last + 1));
}

const PLAIN: SetOptions = {};

export const stringCommands: Handlers = {
  get: (call) => void get(call),

  set: (call) => setAndReply(call, call.args.length > 3 ? readSetOptions(call.args, 'set', 3) : PLAIN),
  setnx: (call) => call.reply.integer(Number(set(call, call.args[2]!, { condition: 'nx' }))),
  setex: (call) => setExpiring(call, 'ex'),
  psetex: (call) => setExpiring(call, 'px'),
  getset: (call) => void set(call, call.args[2]!, { get: true }),

  getdel: (call) => {
    if (!get(call)) return;
    const lazy = call.server.config.values['lazyfree-lazy-user-del'];
    call.db.remove(call.args[1]!, lazy);
    call.effect = [lazy ? 'UNLINK' : 'DEL', call.args[1]!];
  },

  getex: (call) => {
    const { args } = call;
    const key = args[1]!;
    const { expiry } = readSetOptions(args, 'getex', 2);
    if (!get(call)) return;
    const deadline = deadlineOf(call, expiry);
    if (deadline !== null) expireAt(call, key, deadline);
    else if (expiry?.timing === 'persist' && persist(call, key)) call.effect = ['PERSIST', key];
  },

  mget: ({ args, db, reply }) => {
    reply.array(args.length - 1);
    for (const key of args.slice(1)) {
      const value = db.lookup(key);
      reply.bulkOrNil(value?.type === 'string' ? value.text : null);
    }
  },
  mset: (call) => {
    setMany(call, false);
    call.reply.ok();
  },
  msetnx: (call) => call.reply.integer(Number(setMany(call, true))),

  append: (call) => {
    const { args, db, reply, server } = call;
    const [key, text] = [args[1]!, args[2]!];
    const value = db.edit(key, 'string');
    const length = (value?.length ?? 0) + text.length;
    if (value) {
      checkLength(call, value, length);
      const { sds } = editable(call, value);
      sds.write(sds.length, text);
    } else db.add(key, server.strings.encode(text));
    db.changed(key, '$', 'append');
    reply.integer(length);
  },

  setrange: (call) => {
    const { args, db, reply, server } = call;
    const [key, offset, text] = [args[1]!, long(args[2]!), args[3]!];
    if (offset < 0) throw error('offset is out of range');
    const value = db.edit(key, 'string');
    if (text.length === 0) return reply.integer(value?.length ?? 0);
    const end = offset + text.length;
    checkLength(call, value, end);
    const { sds } = value
      ? editable(call, value)
      : db.add(key, new RawValue(server.machine, bytes('\0'.repeat(end))));
    sds.write(offset, text);
    db.changed(key, '$', 'setrange');
    reply.integer(sds.length);
  },

  getrange: getRange,
  substr: getRange,
  strlen: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'string')?.length ?? 0),
};

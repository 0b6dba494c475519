/** Arithmetic on strings. The hash commands share its sums. */
import { type Bytes, bytes } from '../data/bytes';
import { INT64_MIN, type Int64, addInt64, toInt64 } from '../data/integer';
import {
  type LongDouble,
  addLongDouble,
  formatLongDouble,
  isFiniteLongDouble,
  parseLongDouble,
} from '../data/long-double';
import type { Call, Handlers } from '../server/call';
import { IntValue, SharedInteger, type StringValue, inSharedRange } from '../values/string';
import { error, int64 } from './arguments';
import { reencode } from './string';

export const ZERO = bytes('0');

export function integerSum(a: Int64, b: Int64): Int64 {
  const sum = addInt64(a, b);
  if (sum === null) throw error('increment or decrement would overflow');
  return sum;
}

export function longDouble(
  { server }: Call,
  text: Bytes,
  message = 'value is not a valid float',
): LongDouble {
  const value = parseLongDouble(text, server.machine.profile.longDoubleBits);
  if (!value) throw error(message);
  return value;
}

export function floatSum({ server }: Call, a: LongDouble, b: LongDouble): Bytes {
  const sum = addLongDouble(a, b, server.machine.profile.longDoubleBits);
  if (!isFiniteLongDouble(sum)) throw error('increment would produce NaN or Infinity');
  return formatLongDouble(sum);
}

function store(call: Call, old: StringValue | null, value: StringValue): void {
  if (!old) call.db.add(call.args[1]!, value);
  else if (old.encoding === value.encoding) call.db.overwrite(call.args[1]!, value);
  else reencode(call, old, value, 'arithmetic');
}

export function increment(call: Call, by: Int64): void {
  const { args, db, reply, server } = call;
  const old = db.edit(args[1]!, 'string');
  const from = old instanceof IntValue ? old.value : int64(old?.text ?? ZERO);
  const sum = integerSum(from, by);
  if (old instanceof IntValue) changeInteger(call, old, sum);
  else store(call, old, server.strings.integer(sum));
  db.changed(args[1]!, '$', 'incrby');
  reply.integer(sum);
}

function changeInteger({ args, db, server }: Call, old: IntValue, sum: Int64): void {
  const from = old.value;
  const inPlace =
    !(old instanceof SharedInteger) && !(server.machine.profile.traits.sharesIntegers && inSharedRange(sum));
  const value = inPlace ? old : server.strings.integer(sum);
  if (inPlace) {
    old.value = sum;
    server.machine.heap.touch(old.address);
  } else db.overwrite(args[1]!, value, false);
  server.machine.trace?.step(value, 'int.change', { from, to: sum, inPlace });
}

export const counterCommands: Handlers = {
  incr: (call) => increment(call, 1),
  decr: (call) => increment(call, -1),
  incrby: (call) => increment(call, int64(call.args[2]!)),
  decrby: (call) => {
    const by = int64(call.args[2]!);
    if (by === INT64_MIN) throw error('decrement would overflow');
    increment(call, toInt64(-BigInt(by)));
  },

  incrbyfloat: (call) => {
    const old = call.db.edit(call.args[1]!, 'string');
    const sum = floatSum(call, longDouble(call, old?.text ?? ZERO), longDouble(call, call.args[2]!));
    store(call, old, call.server.strings.plain(sum));
    call.db.changed(call.args[1]!, '$', 'incrbyfloat');
    call.effect = ['SET', call.args[1]!, sum, 'KEEPTTL'];
    call.reply.bulk(sum);
  },
};

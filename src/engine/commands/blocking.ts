/** What the blocking pops of lists and sorted sets share. */
import type { Bytes } from '../data/bytes';
import { roundFloat } from '../data/float';
import { INT64_MAX } from '../data/integer';
import type { Call } from '../server/call';
import type { ValueOf } from '../values/types';
import { deadlineAfter, error } from './arguments';
import { longDouble } from './counter';

/** A time-out in seconds, which is rounded up to a millisecond. */
function readDeadline(call: Call, text: Bytes): number | null {
  const { significand, exponent } = longDouble(call, text, 'timeout is not a float or out of range');
  const { machine, now } = call.server;
  if (exponent === Infinity) return deadlineAfter(now, Number(significand) * Infinity);
  const millis = roundFloat(significand * 1000n, exponent, {
    bits: machine.profile.longDoubleBits,
    maxExponent: Infinity,
  });
  return deadlineAfter(now, Number(-(-millis.significand << BigInt(millis.exponent))));
}

interface Pop<T extends keyof ValueOf> {
  type: T;
  keys: readonly Bytes[];
  timeout: Bytes;
  /** Where what is popped goes, if not only to the client. */
  targets?: readonly Bytes[];
  take: (call: Call, key: Bytes, value: ValueOf[T], woken: boolean) => void;
}

/** Takes from the first of the keys that exists, or else from the first to come into being. */
export function popOrWait<T extends 'list' | 'zset'>(call: Call, pop: Pop<T>): void {
  const { client, db, reply, server } = call;
  const { type, keys, targets, take } = pop;
  const deadline = readDeadline(call, pop.timeout);
  if (deadline !== null && deadline > INT64_MAX && server.machine.profile.traits.refusesOverflow)
    throw error('timeout is out of range');
  for (const key of keys) {
    const value = db.edit(key, type);
    if (value) return take(call, key, value, false);
  }
  if (!client.mayBlock) return targets ? reply.nil() : reply.nilArray();
  server.blocking.block(call, {
    type,
    keys,
    targets,
    deadline,
    serve: (key, later) => {
      take(later, key, later.db.keys.peek(key)!.value as ValueOf[T], true);
      return true;
    },
  });
}

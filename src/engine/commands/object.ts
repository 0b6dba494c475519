/** `OBJECT` and `MEMORY USAGE`: questions about a value that do not count as using it. */
import type { Call, Handlers } from '../server/call';
import { keyUsage } from '../server/memory';
import { SharedInteger } from '../values/string';
import type { AnyValue } from '../values/types';
import { error, long, readOptions, refuseIf } from './arguments';

const SWITCHING_NOTE =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.';

export function referenceCount(value: AnyValue): number {
  return value instanceof SharedInteger ? 2 ** 31 - 1 : 1;
}

function about({ args, db, reply }: Call, answer: (value: AnyValue) => number | string): void {
  const value = db.examine(args[2]!);
  const result = value && answer(value);
  if (typeof result === 'number') reply.integer(result);
  else reply.bulkOrNil(result);
}

export const objectCommands: Handlers = {
  'object|encoding': (call) => about(call, (value) => value.encoding),
  'object|refcount': (call) => about(call, referenceCount),
  'object|idletime': (call) =>
    about(call, (value) => {
      const { recency } = call.server;
      if (!recency.countsFrequency) return recency.idleSeconds(value);
      throw error(`An LFU maxmemory policy is selected, idle time not tracked. ${SWITCHING_NOTE}`);
    }),
  'object|freq': (call) =>
    about(call, (value) => {
      const { recency } = call.server;
      if (recency.countsFrequency) return recency.frequency(value);
      throw error(`An LFU maxmemory policy is not selected, access frequency not tracked. ${SWITCHING_NOTE}`);
    }),

  // It does not ask whether the key has expired.
  'memory|usage': ({ args, db, reply }) => {
    let samples: number | undefined;
    readOptions(args, 3, { samples: (text) => refuseIf((samples = long(text) || Infinity) < 0) });
    const entry = db.keys.find(args[2]!);
    if (entry) reply.integer(keyUsage(db.keys, entry, samples));
    else reply.nil();
  },
};

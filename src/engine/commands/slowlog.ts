import { INT64_MAX } from '../data/integer';
import type { Call, Handlers } from '../server/call';
import type { SlowLog } from '../server/slow-log';
import { inRange, wrongSubcommand } from './arguments';

const DEFAULT_COUNT = 10;

/** The latest first. A negative count means all. */
export function replyWithEntries({ reply }: Call, log: SlowLog, count: number): void {
  const entries = log.entries.toReversed().slice(0, count < 0 ? Infinity : count);
  reply.array(entries.length);
  for (const entry of entries) {
    reply.array(6);
    for (const number of [entry.id, entry.time, entry.micros]) reply.integer(number);
    reply.bulks(entry.args);
    reply.bulk(entry.address);
    reply.bulk(entry.clientName);
  }
}

export const slowLogCommands: Handlers = {
  'slowlog|get': (call) => {
    const { args, server } = call;
    if (args.length > 3) throw wrongSubcommand(args);
    const count =
      args[2] === undefined
        ? DEFAULT_COUNT
        : inRange(args[2], -1, INT64_MAX, 'count should be greater than or equal to -1');
    replyWithEntries(call, server.slowLog, count);
  },

  'slowlog|len': ({ reply, server }) => reply.integer(server.slowLog.entries.length),

  'slowlog|reset': ({ reply, server }) => {
    server.slowLog.entries.length = 0;
    reply.ok();
  },
};

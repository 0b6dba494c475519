import { bytes } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import { withOldNames } from './differential/old-names';
import { Pair, type Send } from './differential/pair';
import type { RealRedis } from './real-redis';

/** Enough for the cron to run now and then between commands, as it does on the real server. */
const MICROS_BETWEEN_COMMANDS = 20;

/** The engine behind a real server's interface. Calls may overlap, except that a script must be awaited. */
export function startEngine(options: ConstructorParameters<typeof TestServer>[0]): Send {
  const server = new TestServer(options);
  return (args) => {
    server.wait(MICROS_BETWEEN_COMMANDS);
    return server.sendAsync(args.map(bytes));
  };
}

/** Valkey counts a table's buckets only when it is asked for everything. */
function withBucketCounts(send: Send): Send {
  return (args) => send(args[1] === 'HTSTATS-KEY' ? [...args, 'FULL'] : args);
}

/** A real server and the engine in the same build. */
export function pairWith(
  { profile, send }: RealRedis,
  options: ConstructorParameters<typeof TestServer>[0],
): Pair {
  const adapt =
    profile.traits.packed === 'ziplist'
      ? withOldNames
      : profile.traits.product === 'Valkey'
        ? withBucketCounts
        : (each: Send) => each;
  return new Pair(adapt(send), adapt(startEngine({ ...options, profile })));
}

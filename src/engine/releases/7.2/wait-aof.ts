/** `WAITAOF`: waits until this client's writes have been synced to the AOF. It does not hurry the fsync. */

import { deadlineAfter, error, inRange, int64, nonNegative } from '../../commands/arguments';
import type { Call } from '../../server/call';
import { notModelled } from '../../server/limits';

/** Redis's background thread wakes the event loop. Here the loop looks for itself. */
const LOOK_EVERY_MICROS = 1000;

export function waitAof(call: Call): void {
  const { args, client, reply, server } = call;
  const { blocking, config, machine, persistence, replication } = server;
  const local = inRange(args[1]!, 0, 1);
  const replicas = nonNegative(args[2]!);
  const deadline = deadlineAfter(
    server.now,
    Number(int64(args[3]!, 'timeout is not an integer or out of range')),
  );
  if (replication.isReplica)
    throw error(
      'WAITAOF cannot be used with replica instances. Please also note that writes to replicas are just local and ' +
        'are not propagated.',
    );
  if (local && !config.values.appendonly)
    throw error('WAITAOF cannot be used when numlocal is set but appendonly is disabled.');
  if (replicas > 0) throw notModelled("Waiting for replicas' AOFs");

  const { aof } = persistence;
  const mark = client.lastWrite;
  const synced = (): boolean => aof.state === 'on' && aof.syncedMark >= mark;
  const answer = (): void => {
    reply.array(2);
    reply.integer(Number(synced()));
    reply.integer(0);
  };
  if (!local || synced() || !client.mayBlock) return answer();

  let waiting = true;
  blocking.block(call, {
    keys: [],
    deadline,
    serve: () => false,
    onTimeout: answer,
    onEnd: () => (waiting = false),
  });
  const look = (): void => {
    if (waiting && synced()) {
      blocking.interrupt(client, null);
      server.loop.wake();
    }
    if (waiting) machine.at(machine.clock.now + LOOK_EVERY_MICROS, look);
  };
  machine.at(machine.cpu.now + LOOK_EVERY_MICROS, look);
}

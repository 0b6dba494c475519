/** Keeps a server's data within its own limit and its world's. A write that would not fit changes nothing. */
import type { Command } from '../commands/table';
import type { Bytes } from '../data/bytes';
import type { Allocated } from '../machine/heap';
import type { ReplyError } from '../protocol/error';
import {
  MAX_MEMORY,
  MAX_STRING,
  MAX_WORLD,
  memoryLimitError,
  stringLimitError,
  worldLimitError,
} from './limits';
import type { Server } from './server';

/** The entry, bucket, header and node that may come with an argument. */
const BYTES_PER_ARGUMENT = 64;
/** The most that a string's header and spare room add to its length. */
const STRING_SPARE = 1024 * 1024 + 32;

function lackOfRoom({ dispatcher, loading, machine }: Server, bytes: number): ReplyError | null {
  // These writes have been accepted once already. To refuse them now would lose them.
  if (loading || dispatcher.fromMaster) return null;
  if (machine.heap.stored + bytes > MAX_MEMORY) return memoryLimitError();
  return (machine.budget?.heldAfter(machine.station.site, bytes) ?? 0) > MAX_WORLD ? worldLimitError() : null;
}

/** Why there is no room for what these requests bring with them. */
export function refusalForSize(
  server: Server,
  requests: readonly { command: Command; args: readonly Bytes[] }[],
): ReplyError | null {
  let bytes = 0;
  for (const { command, args } of requests) {
    if (!command.addsData) continue;
    for (const { length } of args) {
      if (length > MAX_STRING) return stringLimitError();
      bytes += server.machine.heap.classOf(length + BYTES_PER_ARGUMENT);
    }
  }
  return bytes > 0 ? lackOfRoom(server, bytes) : null;
}

/** For a command that can store more than it was sent. */
export function requireRoom(server: Server, bytes: number): void {
  const refusal = lackOfRoom(server, bytes);
  if (refusal) throw refusal;
}

/** For a string that is about to have this length. */
export function requireStringRoom(
  server: Server,
  old: (Allocated & { length: number }) | null,
  length: number,
): void {
  if (length > MAX_STRING) throw stringLimitError();
  if (old && length <= old.length) return;
  const { heap } = server.machine;
  requireRoom(server, heap.classOf(length + Math.min(length, STRING_SPARE)) - (old ? heap.measure(old) : 0));
}

/** For a value whose size is known only once it is built. If it does not fit, it is freed. */
export function requireRoomForBuilt(server: Server, value: Allocated): void {
  const refusal = lackOfRoom(server, 0);
  if (!refusal) return;
  server.machine.heap.release(value);
  throw refusal;
}

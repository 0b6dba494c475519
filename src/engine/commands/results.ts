/** What the commands that combine sets or sorted sets share. */
import type { Call } from '../server/call';
import { requireRoomForBuilt } from '../server/room';
import type { ValueOf } from '../values/types';

/** Stores a result under the command's first key, and answers with its size. An empty one deletes the key. */
export function storeResult({ args, db, name, reply, server }: Call, result: ValueOf['set' | 'zset']): void {
  reply.integer(result.length);
  if (result.length > 0) {
    requireRoomForBuilt(server, result);
    db.set(args[1]!, result);
    db.changed(args[1]!, result.type === 'set' ? 's' : 'z', name);
  } else {
    server.machine.heap.release(result);
    db.remove(args[1]!);
  }
}

/**
 * A difference can look each member of the first set up in the others, or copy the first and take the others'
 * members out of it. Lookups often stop early, so they count for half.
 */
export function lookupsAreCheaper(lengths: readonly number[]): boolean {
  return Math.floor((lengths[0]! * lengths.length) / 2) <= lengths.reduce((sum, length) => sum + length, 0);
}

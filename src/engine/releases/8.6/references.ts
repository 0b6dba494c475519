/** Deleting a stream's entries with regard to the groups that have yet to acknowledge them. */

import { SYNTAX_ERROR, error, positive, wordOf } from '../../commands/arguments';
import { bookkeeping, findGroup, strictId } from '../../commands/stream/arguments';
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import { type StreamId, idKey } from '../../structures/stream-id';
import type { StreamStore } from '../../values/stream';

/** The groups' records of the entry stay, or go with it; or the entry stays until no group needs it. */
export const STRATEGIES = ['keepref', 'delref', 'acked'] as const;
export type Strategy = (typeof STRATEGIES)[number];

const [MISSING, DELETED, STILL_NEEDED] = [-1, 1, 2];

/** Readies an entry for deletion. Returns whether it may go. */
export function release(call: Call, stream: StreamStore, id: StreamId, strategy: Strategy): boolean {
  if (strategy === 'keepref') return true;
  const key = idKey(id);
  if (strategy === 'acked')
    return stream.allGroups.every(({ lastId, pending }) => lastId >= id && !pending.find(key));
  for (const group of stream.allGroups) {
    const pending = group.pending.find(key);
    if (!pending) continue;
    group.forget(pending, 'deleted');
    // The entry may be gone already, and replicas must drop the record all the same.
    bookkeeping(call, call.args[1]!);
  }
  return true;
}

function readRequest(args: readonly Bytes[], from: number): { strategy: Strategy; ids: Bytes[] } {
  let strategy: Strategy | undefined;
  let ids: Bytes[] | undefined;
  for (let at = from; at < args.length;) {
    const word = wordOf(args[at++]!);
    const named = STRATEGIES.find((each) => each === word);
    if (named && !strategy) strategy = named;
    else if (word !== 'ids' || at === args.length) throw SYNTAX_ERROR;
    else {
      const count = positive(args[at++]!, 'Number of IDs must be a positive integer');
      if (count > args.length - at) throw error('The `numids` parameter must match the number of arguments');
      ids = args.slice(at, (at += count));
    }
  }
  if (!ids) throw error('IDS option is required');
  return { strategy: strategy ?? 'keepref', ids };
}

/** Without `remove` there is nothing to delete from, and the IDs are not even read. */
function deleteEach(call: Call, ids: Bytes[], stream?: StreamStore, remove?: (id: StreamId) => number): void {
  const before = stream?.length ?? 0;
  const verdicts = remove ? ids.map((text) => strictId(text)).map(remove) : ids.map(() => MISSING);
  const deleted = before - (stream?.length ?? 0);
  if (deleted > 0) call.db.changed(call.args[1]!, 't', 'xdel', deleted);
  call.reply.array(verdicts.length);
  for (const verdict of verdicts) call.reply.integer(verdict);
}

export function xdelex(call: Call): void {
  const stream = call.db.edit(call.args[1]!, 'stream')?.store;
  const { strategy, ids } = readRequest(call.args, 2);
  if (!stream) return deleteEach(call, ids);
  deleteEach(call, ids, stream, (id) => {
    if (!release(call, stream, id, strategy)) return STILL_NEEDED;
    return stream.delete(id) ? DELETED : MISSING;
  });
}

export function xackdel(call: Call): void {
  const { args, db } = call;
  const stream = db.read(args[1]!, 'stream')?.store;
  const { strategy, ids } = readRequest(args, 3);
  const group = findGroup(stream, args[2]!);
  if (!stream || !group) return deleteEach(call, ids);
  deleteEach(call, ids, stream, (id) => {
    const pending = group.pending.find(idKey(id));
    if (!pending) return MISSING;
    group.forget(pending, 'acknowledged');
    bookkeeping(call, args[1]!);
    if (!release(call, stream, id, strategy)) return STILL_NEEDED;
    stream.delete(id);
    return DELETED;
  });
}

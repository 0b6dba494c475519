/** A stream in an RDB file: its nodes as they lie in memory, its counters, and its groups. */
import type { Bytes } from '../../data/bytes';
import { ID_BYTES, type StreamId, formatId, streamId } from '../../structures/stream-id';
import type { Cursor } from './cursor';
import { readListpack } from './packed-blocks';
import type { Role } from './spans';

export interface ParsedGroup {
  name: Bytes;
  lastId: StreamId;
  /** -1 if it is not known, and undefined if the file is too old to say. */
  entriesRead: bigint | undefined;
  pending: { id: StreamId; deliveredAt: number; deliveries: bigint }[];
  consumers: { name: Bytes; seenAt: number; activeAt: number; pending: StreamId[] }[];
}

/** What a stream remembers so that it can refuse an entry that is sent twice. */
export interface SavedIdempotency {
  /** Seconds for which an ID is remembered, and the most that are for one producer. */
  duration: number;
  maxSize: number;
  /** Each with its IDs, oldest first, and the entries that they made. */
  producers: { name: Bytes; entries: { name: Bytes; id: StreamId }[] }[];
  added: bigint;
  duplicates: bigint;
}

export interface ParsedStream {
  kind: 'stream';
  nodes: { master: StreamId; data: Uint8Array }[];
  length: number;
  lastId: StreamId;
  history: { firstId: StreamId; maxDeletedId: StreamId; entriesAdded: bigint } | undefined;
  groups: ParsedGroup[];
  idempotency: SavedIdempotency | null;
}

/**
 * Redis 7.0's second edition adds the history and how far a group has read; 7.2's third, when a consumer was active;
 * and 8.6's fourth, idempotent producers.
 */
export function parseStream(cursor: Cursor, edition: 1 | 2 | 3 | 4): ParsedStream {
  return {
    kind: 'stream',
    nodes: cursor.list(() => ({
      master: masterId(cursor),
      data: readListpack(cursor, ['streamElement']).data,
    })),
    // One that was too low to begin with can be deleted from until it is negative.
    length: Number(signed(cursor, 'streamLength')),
    lastId: shortId(cursor, 'lastId'),
    history:
      edition === 1
        ? undefined
        : {
            firstId: shortId(cursor, 'firstId'),
            maxDeletedId: shortId(cursor, 'maxDeletedId'),
            entriesAdded: BigInt(cursor.number('entriesAdded')),
          },
    groups: cursor.list(() => group(cursor, edition)),
    idempotency: edition === 4 ? idempotency(cursor) : null,
  };
}

function idempotency(cursor: Cursor): SavedIdempotency {
  const upTo = (most: number, role: Role): number => {
    const start = cursor.at;
    const value = Number(cursor.number(role));
    if (value < 1 || value > most) throw cursor.corrupt(start, 'stream');
    return value;
  };
  return {
    duration: upTo(86_400, 'idempotentFor'),
    maxSize: upTo(10_000, 'idempotentMost'),
    producers: cursor.list(() => ({
      name: cursor.string('producer'),
      entries: cursor.list(() => ({
        name: cursor.string('idempotentId'),
        id: shortId(cursor, 'producedId'),
      })),
    })),
    added: BigInt(cursor.number('idempotentAdded')),
    duplicates: BigInt(cursor.number('duplicates')),
  };
}

function group(cursor: Cursor, edition: number): ParsedGroup {
  return {
    name: cursor.string('group'),
    lastId: shortId(cursor, 'deliveredId'),
    entriesRead: edition === 1 ? undefined : signed(cursor, 'entriesRead'),
    pending: cursor.list(() => ({
      id: rawId(cursor, 'pendingId'),
      deliveredAt: Number(cursor.integer('deliveredAt', 8)),
      deliveries: BigInt(cursor.number('deliveries')),
    })),
    consumers: cursor.list(() => {
      const name = cursor.string('consumer');
      const seenAt = Number(cursor.integer('seenAt', 8));
      const activeAt = edition >= 3 ? Number(cursor.integer('activeAt', 8)) : seenAt;
      return { name, seenAt, activeAt, pending: cursor.list(() => rawId(cursor, 'pendingId')) };
    }),
  };
}

function signed(cursor: Cursor, role: Role): bigint {
  return cursor.noted(cursor.at, role, BigInt.asIntN(64, BigInt(cursor.number())));
}

function shortId(cursor: Cursor, role: Role): StreamId {
  const start = cursor.at;
  const id = streamId(BigInt(cursor.number()), BigInt(cursor.number()));
  cursor.note?.(start, cursor.at, role, formatId(id));
  return id;
}

function idIn(view: DataView, at: number): StreamId {
  return streamId(view.getBigUint64(at), view.getBigUint64(at + 8));
}

function rawId(cursor: Cursor, role: Role): StreamId {
  const start = cursor.take(ID_BYTES);
  const id = idIn(cursor.view, start);
  cursor.note?.(start, cursor.at, role, formatId(id));
  return id;
}

/** A string of sixteen bytes, which is too short to be compressed. */
function masterId(cursor: Cursor): StreamId {
  const start = cursor.at;
  if (cursor.number('length') !== ID_BYTES) throw cursor.corrupt(start, 'stream');
  return rawId(cursor, 'masterId');
}

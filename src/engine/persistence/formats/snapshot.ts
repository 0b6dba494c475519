/** What the two forms of a snapshot share: an RDB file, and the commands of a rewritten AOF. */
import type { Bytes } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import type { Database } from '../../server/database';

/** A piece of a file. Joined in order, they are the file. */
export interface Chunk {
  kind: 'header' | 'library' | 'database' | 'key' | 'end';
  data: Bytes;
  db: number | null;
  key: Bytes | null;
}

export function chunk(
  kind: Chunk['kind'],
  data: string,
  db: number | null = null,
  key: Bytes | null = null,
): Chunk {
  return { kind, data: data as Bytes, db, key };
}

/** Without the rehash steps of `Database.deadline`. */
export function peekDeadline({ expires }: Database, key: Bytes): Int64 | null {
  return expires.size > 0 ? (expires.peek(key)?.value ?? null) : null;
}

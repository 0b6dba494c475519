/** Questions about a server as it is now. Asking moves no bucket, expires no key and costs no time. */
import { type Bytes, bytes } from '../data/bytes';
import { matchGlob } from '../data/glob';
import { splitArguments } from '../protocol/split';
import { keyUsage, usageIsSampled } from '../server/memory';
import type { Server } from '../server/server';
import type { Entry } from '../structures/key-table';
import type { AnyValue } from '../values/types';
import type { KeyFrame, KeyList, KeyRef, KeyspaceFrame } from './frames';
import { frameKey, keyName, ttlOf } from './key-frame';
import { frameKeyspace } from './keyspace-frame';

const LISTED_KEYS = 100;
/** A search of the keys gives up here, so that it stays quick with a million. */
const SEARCHED_KEYS = 50_000;

function search(
  server: Server,
  db: number,
  limit: number,
  matches: (key: Bytes) => boolean,
): { found: Entry<AnyValue>[]; complete: boolean } {
  const found: Entry<AnyValue>[] = [];
  let seen = 0;
  for (const entry of server.databases[db]?.keys ?? []) {
    const wanted = matches(entry.key);
    if (++seen > SEARCHED_KEYS || (wanted && found.length === limit)) return { found, complete: false };
    if (wanted) found.push(entry);
  }
  return { found, complete: true };
}

const ESCAPE = /\\(?:x[\da-fA-F]{2}|[nrtab])/g;

/** The bytes that are shown as this text. */
function unescaped(shown: Bytes): Bytes {
  return bytes(shown.replace(ESCAPE, (escape) => splitArguments(bytes(`"${escape}"`))![0]!));
}

/**
 * `filter` is a glob if it looks like one, and otherwise any part of the name. The list shows the byte 255 and the
 * four characters `\xff` alike, so either matches.
 */
export function listKeys(server: Server, id: number, filter: Bytes): KeyList {
  const db = server.databases[id];
  if (!db) return { total: 0, rows: [], complete: true };
  const forms = [...new Set([filter, unescaped(filter)])];
  const isGlob = /[*?[]/.test(filter);
  const { found, complete } = search(server, id, LISTED_KEYS, (key) =>
    forms.some((form) => (isGlob ? matchGlob(form, key) : key.includes(form))),
  );
  const exact = db.keys.peek(filter) ?? db.keys.peek(forms.at(-1)!);
  if (exact && !found.includes(exact)) found.splice(LISTED_KEYS - 1, 1, exact);
  const rows = found
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map((entry) => ({
      ...keyName(id, entry.key),
      type: entry.value.type,
      encoding: entry.value.encoding,
      memory: keyUsage(db.keys, entry),
      sampled: usageIsSampled(server.machine, entry.value),
      ttlMs: ttlOf(server, db, entry.key),
    }));
  return { total: db.keys.size, rows, complete };
}

export function keysWithPrefix(server: Server, db: number, prefix: Bytes, limit: number): Bytes[] {
  return search(server, db, limit, (key) => key.startsWith(prefix))
    .found.map((entry) => entry.key)
    .sort();
}

export function databaseSizes({ databases }: Server): { db: number; keys: number }[] {
  return databases.filter((db) => db.keys.size > 0).map((db) => ({ db: db.id, keys: db.keys.size }));
}

export function keyFrame(
  server: Server,
  { db, key }: KeyRef,
  offsets?: readonly (number | undefined)[],
): KeyFrame {
  return frameKey(server, db, key, { offsets });
}

export function keyspaceFrame(
  server: Server,
  db: number,
  offsets?: readonly (number | undefined)[],
): KeyspaceFrame {
  return frameKeyspace(server, db, { offsets });
}

import { type Bytes, decodeUtf8, encodeUtf8 } from '../../engine/data/bytes';
import { ttlOf } from '../../engine/inspect/key-frame';
import type { Server } from '../../engine/server/server';
import { formatId } from '../../engine/structures/stream-id';
import type { AnyValue } from '../../engine/values/types';

/** The invariant reads its keys again after every line. */
const MOST = { elements: 10_000, bytes: 100_000 };

function plainOf(value: AnyValue): unknown {
  const texts = (items: Iterable<Bytes>): string[] => Array.from(items, (item) => decodeUtf8(item));
  switch (value.type) {
    case 'string':
      return decodeUtf8(value.text);
    case 'list':
      return texts(value.items.read(0, Infinity, 'tail'));
    case 'set':
      return texts(value.store.members()).sort();
    case 'hash':
      return Object.fromEntries(value.store.fields().map(texts));
    case 'zset':
      return Array.from(value.store.elements(), ({ member, score }) => [decodeUtf8(member), score]);
    case 'stream':
      return Array.from(value.store.entries(), ({ id, fields }) => [formatId(id), texts(fields)]);
  }
}

/** A key as plain data, or null. No command is sent, and no time passes. */
export function contentsOf(server: Server | null, name: string): unknown {
  const key = encodeUtf8(name);
  const db = server?.databases[0];
  const value = db?.keys.peek(key)?.value;
  if (!server || !db || !value || (ttlOf(server, db, key) ?? 1) <= 0) return null;
  if (value.length > (value.type === 'string' ? MOST.bytes : MOST.elements))
    throw new Error('the invariant may read a key of up to 10,000 elements or 100,000 bytes');
  const { machine } = server;
  const { spent } = machine.cpu;
  let contents: unknown;
  machine.untraced(() => (contents = plainOf(value)));
  machine.cpu.spent = spent;
  return contents;
}

/** Reads keys as frames do: it moves no bucket, expires nothing and costs no time. */
import { type Bytes, bytes } from '../../../engine/data/bytes';
import { label } from '../../../engine/data/display';
import { ttlOf } from '../../../engine/inspect/key-frame';
import { packedTexts } from '../../../engine/inspect/limits';
import { isPacked } from '../../../engine/inspect/ownership';
import { firstItems } from '../../../engine/inspect/quicklist-frame';
import type { Server } from '../../../engine/server/server';
import { pendingFrom } from '../../../engine/structures/stream-group';
import type { StreamValue } from '../../../engine/values/stream';
import type { AnyValue } from '../../../engine/values/types';
import { SkiplistSorted } from '../../../engine/values/zset-skiplist';
import type { KeySight } from '../picture';

const MOST_ENTRIES = 24;

type Entry = KeySight['entries'][number];

const entry = (name: Bytes, value = ''): Entry => ({ name: label(name), value: label(bytes(value)) });

/** What its first group has yet to acknowledge. */
function* unfinished({ store }: StreamValue): Generator<Entry> {
  const [group] = store.allGroups;
  for (const { id, consumer } of group ? pendingFrom(group, 0n) : []) {
    const fields = store.get(id)?.fields;
    if (fields) yield entry(fields.at(-1)!, consumer.name);
  }
  for (const { fields } of store.entries(group ? group.lastId + 1n : 0n)) yield entry(fields.at(-1)!);
}

function* entriesOf({ machine }: Server, value: AnyValue): Generator<Entry> {
  if (value.type === 'string') return;
  if (value.type === 'stream') return yield* unfinished(value);
  if (value.type === 'list')
    return yield* firstItems(machine, value, MOST_ENTRIES).map((name) => ({ name, value: '' }));
  const { store } = value;
  if (isPacked(store)) {
    const texts = packedTexts(machine, store, undefined, false);
    const paired = value.type !== 'set';
    for (let at = 0; at < texts.length; at += paired ? 2 : 1)
      yield entry(texts[at]!, paired ? texts[at + 1] : '');
  } else if (store instanceof SkiplistSorted)
    for (const { member, score } of store.list) yield entry(member, String(score));
  else if ('dict' in store) for (const { key } of store.dict) yield entry(key);
}

export function sightOf(server: Server | null, name: string): KeySight | null {
  const db = server?.databases[0];
  const value = db?.keys.peek(bytes(name))?.value;
  if (!server || !db || !value) return null;
  const ttlMs = ttlOf(server, db, bytes(name));
  if (ttlMs !== null && ttlMs <= 0) return null;
  const { machine } = server;
  const { spent } = machine.cpu;
  const entries: Entry[] = [];
  machine.untraced(() => {
    for (const each of entriesOf(server, value)) if (entries.push(each) === MOST_ENTRIES) break;
  });
  // A walk of a stream charges for its hops.
  machine.cpu.spent = spent;
  const text = value.type === 'string' ? label(value.text) : null;
  return { name: label(bytes(name)), type: value.type, ttlMs, text, length: value.length, entries };
}

/** A server as the commands that would make it again (`rewriteAppendOnlyFileRio`). */
import { type Bytes, bytes, fromArray } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import type { Machine } from '../../machine/machine';
import { encodeRequest } from '../../protocol/request';
import { printDouble } from '../../releases/doubles';
import type { Server } from '../../server/server';
import { packedFormat, unpack } from '../../structures/packed';
import { ascending } from '../../structures/rax-order';
import type { Scored } from '../../structures/range';
import { formatId } from '../../structures/stream-id';
import { HashTable } from '../../values/hash';
import { QuicklistStore } from '../../values/list';
import { IntegerSet } from '../../values/set';
import type { StreamStore } from '../../values/stream';
import type { AnyValue } from '../../values/types';
import { PackedSorted } from '../../values/zset-packed';
import type { SkiplistSorted } from '../../values/zset-skiplist';
import { librarySources } from './libraries';
import { inScoredPairs } from './parse-value';
import { type Chunk, chunk, peekDeadline } from './snapshot';

const ITEMS_PER_COMMAND = 64;

type Word = string | Int64;

function command(words: readonly Word[]): string {
  return encodeRequest(words.map((word) => bytes(String(word))));
}

/** The annotation that `aof-timestamp-enabled` writes, for a date in Unix milliseconds. */
export function timestampLine(date: number): Bytes {
  return bytes(`#TS:${Math.floor(date / 1000)}\r\n`);
}

/** Like `rdbChunks`, it only looks, and the server must not change until the last chunk is out. */
export function* commandChunks(server: Server): Generator<Chunk, void> {
  if (server.config.values['aof-timestamp-enabled'])
    yield chunk('header', timestampLine(server.machine.date));
  for (const source of librarySources(server)) yield chunk('library', command(['FUNCTION', 'LOAD', source]));
  for (const db of server.databases) {
    if (db.keys.size === 0) continue;
    yield chunk('database', command(['SELECT', db.id]), db.id);
    for (const { key, value } of db.keys) {
      const commands = Array.from(commandsOf(server.machine, key, value), command);
      const deadline = peekDeadline(db, key);
      if (deadline !== null) commands.push(command(['PEXPIREAT', key, deadline]));
      yield chunk('key', commands.join(''), db.id, key);
    }
  }
}

function commandsOf(machine: Machine, key: Bytes, value: AnyValue): Iterable<readonly Word[]> {
  switch (value.type) {
    case 'string':
      return [['SET', key, value.text]];
    case 'list': {
      const { store } = value;
      if (!(store instanceof QuicklistStore)) return batches('RPUSH', key, 1, store.texts());
      const nodes = [...store.items.nodes()];
      return batches(
        'RPUSH',
        key,
        1,
        nodes.flatMap((node) =>
          node.plain ? fromArray(node.snapshot()) : unpack(packedFormat(machine), node.snapshot()),
        ),
      );
    }
    case 'set': {
      const { store } = value;
      if ('packed' in store) return batches('SADD', key, 1, store.packed.values());
      return batches(
        'SADD',
        key,
        1,
        store instanceof IntegerSet ? store.intset.values() : Array.from(store.dict, (entry) => entry.key),
      );
    }
    case 'hash': {
      const { store } = value;
      return (
        machine.profile.parts.fieldExpiry?.commands(key, value) ??
        batches(
          'HMSET',
          key,
          2,
          store instanceof HashTable
            ? [...store.dict].flatMap((entry) => [entry.key, entry.value.text])
            : store.rows().flat(),
        )
      );
    }
    case 'zset': {
      const { store } = value;
      const elements: Scored[] =
        store instanceof PackedSorted
          ? inScoredPairs(store.packed.values())
          : Array.from((store as SkiplistSorted).dict, (entry) => entry.value);
      return batches(
        'ZADD',
        key,
        2,
        elements.flatMap(({ score, member }) => [printDouble(machine, score), member]),
      );
    }
    case 'stream':
      return streamCommands(key, value.store);
  }
}

export function* batches(
  name: string,
  key: Bytes,
  wordsPerItem: number,
  words: readonly Word[],
): Generator<Word[]> {
  const size = ITEMS_PER_COMMAND * wordsPerItem;
  for (let at = 0; at < words.length; at += size) yield [name, key, ...words.slice(at, at + size)];
}

function* streamCommands(key: Bytes, store: StreamStore): Generator<Word[]> {
  for (const node of ascending(store.nodes))
    for (const slot of node.slots())
      if (!slot.deleted) yield ['XADD', key, formatId(slot.id), ...node.fieldsOf(slot)];
  // Adding an entry and trimming it away is the one way to make a stream with neither entries nor groups.
  if (store.nodes.size === 0) yield ['XADD', key, 'MAXLEN', 0, '0-1', 'x', 'y'];
  const { lastId, entriesAdded, maxDeletedId } = store;
  const { streamHistory } = store.machine.profile.traits;
  const history = streamHistory ? ['ENTRIESADDED', entriesAdded, 'MAXDELETEDID', formatId(maxDeletedId)] : [];
  yield ['XSETID', key, formatId(lastId), ...history];
  if (store.idempotency) {
    const { seconds, size, producers } = store.idempotency;
    yield ['XCFGSET', key, 'IDMP-DURATION', seconds, 'IDMP-MAXSIZE', size];
    for (const [producer, messages] of producers)
      for (const [message, id] of messages)
        if (store.get(id)) yield ['XIDMPRECORD', key, producer, message, formatId(id)];
  }
  for (const group of store.allGroups) {
    const progress = streamHistory ? ['ENTRIESREAD', group.entriesRead ?? -1] : [];
    yield ['XGROUP', 'CREATE', key, group.name, formatId(group.lastId), ...progress];
    for (const { name, pending } of ascending(group.consumers)) {
      if (pending.size === 0) yield ['XGROUP', 'CREATECONSUMER', key, group.name, name];
      for (const { id, deliveredAt, deliveries } of ascending(pending))
        yield [
          'XCLAIM',
          key,
          group.name,
          name,
          0,
          formatId(id),
          'TIME',
          deliveredAt,
          'RETRYCOUNT',
          deliveries,
          'JUSTID',
          'FORCE',
        ];
    }
  }
}

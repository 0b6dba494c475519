/** A value as an RDB file holds it (`rdb.c`). Packed encodings are written as they lie in memory. */
import { type Bytes, bytes, fromArray, toArray } from '../../data/bytes';
import { type Int64, parseInt64 } from '../../data/integer';
import { writeInteger } from '../../data/little-endian';
import { compress } from '../../data/lzf';
import type { Machine } from '../../machine/machine';
import type { Traits } from '../../releases/traits';
import { ascending } from '../../structures/rax-order';
import type { Group } from '../../structures/stream-group';
import { type StreamId, idKey, msOf, sequenceOf } from '../../structures/stream-id';
import { HashTable } from '../../values/hash';
import { type ListValue, QuicklistStore } from '../../values/list';
import { PackedPairs } from '../../values/packed-pairs';
import { IntegerSet } from '../../values/set';
import type { StreamStore } from '../../values/stream';
import type { AnyValue } from '../../values/types';
import type { SkiplistSorted } from '../../values/zset-skiplist';
import type { SavedIdempotency } from './parse-stream';
import { OPCODE, PACKED_NODE, PLAIN_NODE, TYPE, type TypeName, versionWith } from './rdb-codes';

/** Strings up to this long are never compressed. */
const LZF_THRESHOLD = 20;

export function opcode(code: number): string {
  return String.fromCharCode(code);
}

/** The top two bits say how long it is: 6 bits, 14 bits, or four more bytes. Big endian. */
export function length(value: number): string {
  if (value < 2 ** 6) return String.fromCharCode(value);
  if (value < 2 ** 14) return String.fromCharCode(0x40 | (value >> 8), value & 0xff);
  return fromArray(Uint8Array.of(0x80, value >>> 24, value >>> 16, value >>> 8, value));
}

function compressed(data: Uint8Array, originalLength: number): string {
  return `\xc3${length(data.length)}${length(originalLength)}${fromArray(data)}`;
}

/** `rdbSaveRawString`: as a small integer, as LZF if that saves four bytes, or as it is. */
export function string(text: Bytes, compression: boolean): string {
  const integer = parseInt64(text);
  const kind =
    integer === null ? -1 : [7, 15, 31].findIndex((bits) => integer >= -(2 ** bits) && integer < 2 ** bits);
  if (integer !== null && kind >= 0) {
    const data = new Uint8Array(1 + 2 ** kind).fill(0xc0 | kind);
    writeInteger(data, 1, 2 ** kind, integer);
    return fromArray(data);
  }
  const lzf = compression && text.length > LZF_THRESHOLD ? compress(toArray(text), text.length - 4) : null;
  return lzf ? compressed(lzf, text.length) : length(text.length) + text;
}

function block(data: Uint8Array, compression: boolean): string {
  return string(fromArray(data), compression);
}

function double(value: number): string {
  const data = new Uint8Array(8);
  new DataView(data.buffer).setFloat64(0, value, true);
  return fromArray(data);
}

function counted(parts: readonly string[]): string {
  return length(parts.length) + parts.join('');
}

/** A length that may need all 64 bits. */
export function wide(value: bigint): string {
  if (value >= 0n && value < 2n ** 32n) return length(Number(value));
  const data = new Uint8Array(9).fill(0x81);
  new DataView(data.buffer).setBigUint64(1, value);
  return fromArray(data);
}

function entryId(id: StreamId): string {
  return wide(msOf(id)) + wide(sequenceOf(id));
}

export function millis(date: Int64): string {
  const data = new Uint8Array(8);
  writeInteger(data, 0, 8, date);
  return fromArray(data);
}

/** A consumer lists only the IDs of its pending entries, since its group has given the rest. */
function group(
  { name, lastId, entriesRead, pending, consumers }: Group,
  compression: boolean,
  traits: Traits,
): string {
  const records = Array.from(
    ascending(pending),
    ({ id, deliveredAt, deliveries }) => idKey(id) + millis(deliveredAt) + wide(deliveries),
  );
  const members = Array.from(ascending(consumers), (consumer) => {
    const ids = Array.from(ascending(consumer.pending), ({ id }) => idKey(id));
    return (
      string(consumer.name, compression) +
      millis(consumer.seenAt) +
      (traits.consumerActiveTime ? millis(consumer.activeAt) : '') +
      counted(ids)
    );
  });
  return (
    string(name, compression) +
    entryId(lastId) +
    (traits.streamHistory ? wide(entriesRead ?? -1n) : '') +
    counted(records) +
    counted(members)
  );
}

const NO_PRODUCERS: SavedIdempotency = {
  duration: 100,
  maxSize: 100,
  producers: [],
  added: 0n,
  duplicates: 0n,
};

function idempotency(store: StreamStore, compression: boolean): string {
  const saved = store.machine.profile.parts.idempotency?.save(store) ?? NO_PRODUCERS;
  const producers = saved.producers.map(
    ({ name, entries }) =>
      string(name, compression) +
      counted(entries.map((each) => string(each.name, compression) + entryId(each.id))),
  );
  return (
    length(saved.duration) +
    length(saved.maxSize) +
    counted(producers) +
    wide(saved.added) +
    wide(saved.duplicates)
  );
}

function streamType(traits: Traits): TypeName {
  if (traits.rdbVersion === versionWith('stream4')) return 'stream4';
  return traits.consumerActiveTime ? 'stream3' : traits.streamHistory ? 'stream2' : 'stream1';
}

function stream(store: StreamStore, compression: boolean): string {
  const { traits } = store.machine.profile;
  return [
    counted(
      Array.from(
        ascending(store.nodes),
        (node) => string(idKey(node.master), compression) + block(node.snapshot(), compression),
      ),
    ),
    wide(BigInt(store.length)),
    entryId(store.lastId),
    traits.streamHistory
      ? entryId(store.firstId) + entryId(store.maxDeletedId) + wide(store.entriesAdded)
      : '',
    counted(store.allGroups.map((each) => group(each, compression, traits))),
    streamType(traits) === 'stream4' ? idempotency(store, compression) : '',
  ].join('');
}

/** A bare listpack is saved as a list of one node. Nodes of ziplists are all of one kind, and do not say which. */
function list({ store }: ListValue, compression: boolean, { packed }: Traits): string {
  const container = (plain: boolean): string =>
    packed === 'ziplist' ? '' : length(plain ? PLAIN_NODE : PACKED_NODE);
  if ('packed' in store) return counted([container(false) + block(store.packed.snapshot(), compression)]);
  if (!(store instanceof QuicklistStore))
    return counted(store.texts().map((text) => string(text, compression)));
  return counted(
    Array.from(
      store.items.nodes(),
      (node) =>
        container(node.plain) +
        (node.lzf ? compressed(node.lzf, node.size) : block(node.snapshot(), compression)),
    ),
  );
}

function contents(traits: Traits, value: AnyValue, compression: boolean): string {
  const text = (part: Bytes): string => string(part, compression);
  switch (value.type) {
    case 'string':
      return text(value.text);
    case 'list':
      return list(value, compression, traits);
    case 'set': {
      const { store } = value;
      if (store instanceof IntegerSet) return block(store.intset.snapshot(), compression);
      if ('packed' in store) return block(store.packed.snapshot(), compression);
      return counted(Array.from(store.dict, ({ key }) => text(key)));
    }
    case 'hash': {
      const { store } = value;
      if (!(store instanceof HashTable)) return block(store.packed.snapshot(), compression);
      return counted(Array.from(store.dict, (entry) => text(entry.key) + text(entry.value.text)));
    }
    case 'zset': {
      const { store } = value;
      if (store instanceof PackedPairs) return block(store.packed.snapshot(), compression);
      // Highest first, so that a loader inserts each at the head with no search.
      const parts: string[] = [];
      for (let node = (store as SkiplistSorted).list.tail; node; node = node.backward)
        parts.push(text(node.member) + double(node.score));
      return counted(parts);
    }
    case 'stream':
      return stream(value.store, compression);
  }
}

/** `rdbSaveObject`: what follows the type byte and the key. It costs no time and leaves the value as it is. */
export function serialize(value: AnyValue, compression: boolean, { profile }: Machine): Bytes {
  const timed = value.type === 'hash' ? profile.parts.fieldExpiry?.serialize(value, compression) : null;
  return bytes(timed ?? contents(profile.traits, value, compression));
}

/** `rdbSaveObjectType` */
export function typeByte(value: AnyValue, { profile }: Machine): string {
  const timed = value.type === 'hash' ? profile.parts.fieldExpiry?.rdbType(value) : null;
  return opcode(TYPE[timed ?? typeOf(value, profile.traits)]);
}

function typeOf({ type, encoding }: AnyValue, traits: Traits): TypeName {
  if (encoding === 'linkedlist') return 'list';
  if (type === 'list') return traits.packed === 'ziplist' ? 'quicklistZiplists' : 'quicklist';
  if (type === 'stream') return streamType(traits);
  if (type === 'string' || encoding === 'hashtable' || encoding === 'skiplist') return type;
  if (type === 'set') return encoding === 'intset' ? 'setIntset' : 'setListpack';
  return encoding === 'ziplist' ? `${type}Ziplist` : `${type}Listpack`;
}

export function libraryRecord(source: Bytes, compression: boolean): string {
  return opcode(OPCODE.function) + string(source, compression);
}

/** A value as an RDB file holds it (`rdb.c`). Packed encodings are written as they lie in memory. */
import { type Bytes, bytes, fromArray, toArray } from '../data/bytes';
import { parseInt64 } from '../data/integer';
import { writeInteger } from '../data/little-endian';
import { compress } from '../data/lzf';
import { ascending } from '../structures/rax-order';
import type { Group } from '../structures/stream-group';
import { type StreamId, idKey, msOf, sequenceOf } from '../structures/stream-id';
import { PackedPairs } from '../values/packed-pairs';
import { QuicklistStore } from '../values/list';
import { IntegerSet } from '../values/set';
import type { StreamStore } from '../values/stream';
import type { AnyValue } from '../values/types';

const PLAIN_NODE = 1;
const PACKED_NODE = 2;
/** Strings up to this long are never compressed. */
const LZF_THRESHOLD = 20;

/** The top two bits say how long it is: 6 bits, 14 bits, or four more bytes. Big endian. */
function length(value: number): string {
  if (value < 2 ** 6) return String.fromCharCode(value);
  if (value < 2 ** 14) return String.fromCharCode(0x40 | (value >> 8), value & 0xff);
  return fromArray(Uint8Array.of(0x80, value >>> 24, value >>> 16, value >>> 8, value));
}

function compressed(data: Uint8Array, originalLength: number): string {
  return `\xc3${length(data.length)}${length(originalLength)}${fromArray(data)}`;
}

/** `rdbSaveRawString`: as a small integer, as LZF if that saves four bytes, or as it is. */
function string(text: Bytes): string {
  const integer = parseInt64(text);
  const kind =
    integer === null ? -1 : [7, 15, 31].findIndex((bits) => integer >= -(2 ** bits) && integer < 2 ** bits);
  if (integer !== null && kind >= 0) {
    const data = new Uint8Array(1 + 2 ** kind).fill(0xc0 | kind);
    writeInteger(data, 1, 2 ** kind, integer);
    return fromArray(data);
  }
  const lzf = text.length > LZF_THRESHOLD ? compress(toArray(text), text.length - 4) : null;
  return lzf ? compressed(lzf, text.length) : length(text.length) + text;
}

function block(data: Uint8Array): string {
  return string(fromArray(data));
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
function wide(value: bigint): string {
  if (value >= 0n && value < 2n ** 32n) return length(Number(value));
  const data = new Uint8Array(9).fill(0x81);
  new DataView(data.buffer).setBigUint64(1, value);
  return fromArray(data);
}

function entryId(id: StreamId): string {
  return wide(msOf(id)) + wide(sequenceOf(id));
}

function millis(date: number): string {
  const data = new Uint8Array(8);
  writeInteger(data, 0, 8, date);
  return fromArray(data);
}

/** A consumer lists only the IDs of its pending entries, since its group has given the rest. */
function group({ name, lastId, entriesRead, pending, consumers }: Group): string {
  const records = Array.from(
    ascending(pending),
    ({ id, deliveredAt, deliveries }) => idKey(id) + millis(deliveredAt) + wide(deliveries),
  );
  const members = Array.from(ascending(consumers), (consumer) => {
    const ids = Array.from(ascending(consumer.pending), ({ id }) => idKey(id));
    return string(consumer.name) + millis(consumer.seenAt) + counted(ids);
  });
  return string(name) + entryId(lastId) + wide(entriesRead ?? -1n) + counted(records) + counted(members);
}

function stream(store: StreamStore): string {
  return [
    counted(
      Array.from(ascending(store.nodes), (node) => string(idKey(node.master)) + block(node.snapshot())),
    ),
    length(store.length),
    ...[store.lastId, store.firstId, store.maxDeletedId].map(entryId),
    wide(store.entriesAdded),
    counted(store.allGroups.map(group)),
  ].join('');
}

function contents(value: AnyValue): string {
  if (value.type === 'string') return string(value.text);
  const { store } = value;
  if (store instanceof PackedPairs) return block(store.packed.snapshot());
  if (store instanceof IntegerSet) return block(store.intset.snapshot());
  if (store instanceof QuicklistStore) {
    const nodes = [...store.items.nodes()];
    return counted(
      nodes.map(
        (node) =>
          length(node.plain ? PLAIN_NODE : PACKED_NODE) +
          (node.lzf ? compressed(node.lzf, node.size) : block(node.snapshot())),
      ),
    );
  }
  switch (value.type) {
    case 'set':
      return counted(value.store.members().map(string));
    case 'hash':
      return counted(value.store.fields().map(([field, text]) => string(field) + string(text)));
    case 'zset':
      // Highest first, so that a loader inserts each at the head with no search.
      return counted(
        value.store
          .elements()
          .map(({ member, score }) => string(member) + double(score))
          .reverse(),
      );
    case 'stream':
      return stream(value.store);
    case 'list':
      throw new Error(`No RDB form for a list encoded as ${value.encoding}`);
  }
}

/** `rdbSaveObject`: what follows the type byte and the key. */
export function serialize(value: AnyValue): Bytes {
  return bytes(contents(value));
}

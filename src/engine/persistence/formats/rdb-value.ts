/** A value as an RDB file holds it (`rdb.c`). Packed encodings are written as they lie in memory. */
import { type Bytes, bytes, fromArray, toArray } from '../../data/bytes';
import { type Int64, parseInt64 } from '../../data/integer';
import { writeInteger } from '../../data/little-endian';
import { compress } from '../../data/lzf';
import { ascending } from '../../structures/rax-order';
import type { Group } from '../../structures/stream-group';
import { type StreamId, idKey, msOf, sequenceOf } from '../../structures/stream-id';
import { HashTable } from '../../values/hash';
import type { QuicklistStore } from '../../values/list';
import { PackedPairs } from '../../values/packed-pairs';
import { IntegerSet } from '../../values/set';
import type { StreamStore } from '../../values/stream';
import type { AnyValue } from '../../values/types';
import type { SkiplistSorted } from '../../values/zset-skiplist';
import { OPCODE, PACKED_NODE, PLAIN_NODE, TYPE } from './rdb-codes';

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
function wide(value: bigint): string {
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
function group({ name, lastId, entriesRead, pending, consumers }: Group, compression: boolean): string {
  const records = Array.from(
    ascending(pending),
    ({ id, deliveredAt, deliveries }) => idKey(id) + millis(deliveredAt) + wide(deliveries),
  );
  const members = Array.from(ascending(consumers), (consumer) => {
    const ids = Array.from(ascending(consumer.pending), ({ id }) => idKey(id));
    return string(consumer.name, compression) + millis(consumer.seenAt) + counted(ids);
  });
  return (
    string(name, compression) +
    entryId(lastId) +
    wide(entriesRead ?? -1n) +
    counted(records) +
    counted(members)
  );
}

function stream(store: StreamStore, compression: boolean): string {
  return [
    counted(
      Array.from(
        ascending(store.nodes),
        (node) => string(idKey(node.master), compression) + block(node.snapshot(), compression),
      ),
    ),
    length(store.length),
    ...[store.lastId, store.firstId, store.maxDeletedId].map(entryId),
    wide(store.entriesAdded),
    counted(store.allGroups.map((each) => group(each, compression))),
  ].join('');
}

function contents(value: AnyValue, compression: boolean): string {
  const text = (part: Bytes): string => string(part, compression);
  switch (value.type) {
    case 'string':
      return text(value.text);
    case 'list':
      return counted(
        Array.from(
          (value.store as QuicklistStore).items.nodes(),
          (node) =>
            length(node.plain ? PLAIN_NODE : PACKED_NODE) +
            (node.lzf ? compressed(node.lzf, node.size) : block(node.snapshot(), compression)),
        ),
      );
    case 'set': {
      const { store } = value;
      if (store instanceof IntegerSet) return block(store.intset.snapshot(), compression);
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
export function serialize(value: AnyValue, compression = true): Bytes {
  return bytes(contents(value, compression));
}

/** `rdbSaveObjectType` */
export function typeByte({ type, encoding }: AnyValue): string {
  switch (type) {
    case 'string':
      return opcode(TYPE.string);
    case 'list':
      return opcode(TYPE.quicklist);
    case 'set':
      return opcode(encoding === 'intset' ? TYPE.setIntset : TYPE.set);
    case 'hash':
      return opcode(encoding === 'listpack' ? TYPE.hashListpack : TYPE.hash);
    case 'zset':
      return opcode(encoding === 'listpack' ? TYPE.zsetListpack : TYPE.zset);
    case 'stream':
      return opcode(TYPE.stream2);
  }
}

export function libraryRecord(source: Bytes, compression: boolean): string {
  return opcode(OPCODE.function) + string(source, compression);
}

/**
 * `DEBUG DIGEST`: a SHA-1 of the data that ignores encodings and hash order. Parts whose order matters are
 * mixed in, which hashes the digest again; the others are only XORed.
 */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytes, toArray } from '../data/bytes';
import { printDouble } from '../releases/doubles';
import { formatId } from '../structures/stream-id';
import type { AnyValue } from '../values/types';
import type { Database } from './database';

const TYPE_NUMBERS = { string: 0, list: 1, set: 2, zset: 3, hash: 4, stream: 6 };

class Digest {
  state: Uint8Array = new Uint8Array(20);

  static of(...parts: Bytes[]): Digest {
    const digest = new Digest();
    for (const part of parts) digest.mix(toArray(part));
    return digest;
  }

  xor(data: Uint8Array): void {
    sha1(data).forEach((byte, i) => (this.state[i]! ^= byte));
  }

  mix(data: Uint8Array): void {
    this.xor(data);
    this.state = sha1(this.state);
  }

  mixNumber(value: number): void {
    this.mix(Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value));
  }
}

function addValue(digest: Digest, db: Database, key: Bytes, value: AnyValue): Digest {
  digest.mixNumber(TYPE_NUMBERS[value.type]);
  const expires = db.deadline(key) !== null;
  switch (value.type) {
    case 'string':
      digest.mix(toArray(value.text));
      break;
    case 'list':
      for (const item of value.items.read(0, Infinity, 'tail')) digest.mix(toArray(item));
      break;
    case 'set':
      for (const member of value.store.members()) digest.xor(toArray(member));
      break;
    case 'zset':
      for (const { member, score } of value.store.elements())
        digest.xor(Digest.of(member, printDouble(db.keys.machine, score)).state);
      break;
    case 'hash': {
      const timed = db.keys.machine.profile.parts.fieldExpiry?.digested?.(value);
      for (const field of timed ? [] : value.store.fields()) digest.xor(Digest.of(...field).state);
      for (const { field, text, deadline } of timed ?? []) {
        const part = Digest.of(field, text);
        if (deadline !== null) part.xor(toArray(bytes('!!hexpire!!')));
        digest.xor(part.state);
      }
      break;
    }
    case 'stream':
      for (const { id, fields } of value.store.entries())
        for (const text of [bytes(formatId(id).replace('-', '.')), ...fields]) digest.mix(toArray(text));
  }
  if (expires) digest.xor(toArray(bytes('!!expire!!')));
  return digest;
}

export function valueDigest(db: Database, key: Bytes): string {
  const entry = db.keys.find(key);
  return bytesToHex((entry ? addValue(new Digest(), db, key, entry.value) : new Digest()).state);
}

export function datasetDigest(databases: readonly Database[]): string {
  const total = new Digest();
  for (const db of databases) {
    if (db.keys.size === 0) continue;
    total.mixNumber(db.id);
    db.keys.paused(() => {
      for (const { key, value } of db.keys.entries())
        total.xor(addValue(Digest.of(key), db, key, value).state);
    });
  }
  return bytesToHex(total.state);
}

import type { Task } from '../kit/op';
import { redis } from '../kit/redis';
import { hash } from './hash';

type Row = string | null;

export interface Item {
  id: number;
  /** The Bloom filter's bits, and its hashes. */
  m: number;
  k: number;
}

export interface Request extends Item {
  db: { read(id: number): Task<Row> };
}

export interface Removal {
  id: number;
  db: { delete(id: number): Task };
}

export function* naive({ id, db }: Request): Task<Row> {
  const cached = yield* redis<Row>('GET', `item:${id}`);
  if (cached) return cached;
  const row = yield* db.read(id);
  if (row) yield* redis('SET', `item:${id}`, row, 'EX', 600);
  return row;
}

export function* cacheNulls({ id, db }: Request): Task<Row> {
  const cached = yield* redis<Row>('GET', `item:${id}`);
  if (cached) return cached === 'none' ? null : cached;
  const row = yield* db.read(id);
  if (row) yield* redis('SET', `item:${id}`, row, 'EX', 600);
  else yield* redis('SET', `item:${id}`, 'none', 'EX', 30);
  return row;
}

export function* remove({ id, db }: Removal): Task {
  yield* db.delete(id);
  yield* redis('DEL', `item:${id}`);
}

export function* bloom(request: Request): Task<Row> {
  for (const bit of bitsOf(request)) {
    if (!(yield* redis('GETBIT', 'bloom', bit))) return null;
  }
  return yield* cacheNulls(request);
}

export function* bloomAdd(item: Item): Task {
  for (const bit of bitsOf(item)) {
    yield* redis('SETBIT', 'bloom', bit, 1);
  }
}

export function bitsOf({ id, m, k }: Item): number[] {
  return Array.from({ length: k }, (_, i) => hash(id, i) % m);
}

export function* cuckoo(request: Request): Task<Row> {
  const slot = yield* find(placeOf(request.id));
  if (slot === null) return null;
  return yield* cacheNulls(request);
}

export function* cuckooRemove(removal: Removal): Task {
  yield* remove(removal);
  const slot = yield* find(placeOf(removal.id));
  if (slot !== null) yield* swap(slot, 0);
}

export function* cuckooAdd({ id }: Item): Task {
  let { print, buckets } = placeOf(id);
  for (let kicks = 0; kicks < 500; kicks++) {
    const free = yield* find({ print: 0, buckets });
    print = yield* swap(free ?? 4 * buckets[0]! + (kicks % 4), print);
    if (print === 0) return;
    // Whoever was pushed out tries its other bucket.
    buckets = [otherBucket(buckets[0]!, print)];
  }
  throw new Error('The filter is full');
}

interface Place {
  print: number;
  buckets: number[];
}

function* find({ print, buckets }: Place): Task<number | null> {
  for (const bucket of buckets) {
    const slots = slotsOf(bucket);
    const gets = slots.flatMap((slot) => ['GET', 'u8', `#${slot}`]);
    const held = yield* redis<number[]>('BITFIELD', 'cuckoo', ...gets);
    if (held.includes(print)) return slots[held.indexOf(print)]!;
  }
  return null;
}

function* swap(slot: number, print: number): Task<number> {
  const set = ['SET', 'u8', `#${slot}`, print];
  const [old] = yield* redis<[number]>('BITFIELD', 'cuckoo', ...set);
  return old;
}

// A fingerprint of one byte, in either of two buckets out of 32.
export function placeOf(id: number): Place {
  const print = 1 + (hash(id, 0) % 255);
  const bucket = hash(id, 1) % 32;
  return { print, buckets: [bucket, otherBucket(bucket, print)] };
}

function otherBucket(bucket: number, print: number): number {
  return bucket ^ (hash(print, 2) % 32);
}

export function slotsOf(bucket: number): number[] {
  return [0, 1, 2, 3].map((i) => 4 * bucket + i);
}

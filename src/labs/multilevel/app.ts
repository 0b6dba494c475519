import { sleep, type Task } from '../kit/op';
import { redis, subscribe } from '../kit/redis';

/** A cache in the worker's own memory. */
export interface Local {
  get(key: string): Task<string | null>;
  set(key: string, value: string, ttlMs: number): Task;
  delete(key: string): Task;
}

export function* read(local: Local, ttl = 60_000): Task<string> {
  const copy = yield* local.get('price');
  if (copy) return copy;
  const price = yield* redis<string>('GET', 'price');
  yield* local.set('price', price, ttl);
  return price;
}

export function* write(price: number): Task {
  yield* redis('SET', 'price', price);
}

export function* readBriefly(local: Local): Task<string> {
  return yield* read(local, 800);
}

export function* writeAndTell(price: number): Task {
  yield* redis('SET', 'price', price);
  yield* redis('PUBLISH', 'changed', 'price');
}

export function* listen(local: Local): Task {
  while (true) {
    const changed = yield* subscribe('changed');
    for (let key; (key = yield* changed.next());) {
      yield* local.delete(key);
    }
    // The connection has closed. Try again in a while.
    yield* sleep(2000);
  }
}

export function* readVersion(local: Local): Task<string> {
  const version = yield* redis<string>('GET', 'version');
  const copy = yield* local.get(`price@${version}`);
  if (copy) return copy;
  const price = yield* redis<string>('GET', 'price');
  yield* local.set(`price@${version}`, price, 60_000);
  return price;
}

export function* writeVersion(price: number): Task {
  yield* redis('MULTI');
  yield* redis('SET', 'price', price);
  yield* redis('INCR', 'version');
  yield* redis('EXEC');
}

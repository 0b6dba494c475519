import { fillAndDrain, type Group, onKey, type Words } from './words';

function pairs(w: Words, key: string): string[] {
  return w.additions(key).flatMap((field) => [field, w.valueFor(key)]);
}

export const hashes: Group = {
  HSET: onKey(7, 'hash', pairs),
  HMSET: onKey(1, 'hash', pairs),
  HSETNX: onKey(2, 'hash', (w, key) => [w.fresh(key), w.chance(0.9) ? w.valueFor(key) : w.value()]),
  HDEL: onKey(4, 'hash', (w, key) => w.removals(key)),
  'HDEL, of most fields': fillAndDrain('hash', 'HSET', 'HMGET', 'HDEL'),
  HGET: onKey(1, 'hash', (w, key) => [w.member(key)]),
  HMGET: onKey(1, 'hash', (w, key) => w.removals(key)),
  HEXISTS: onKey(1, 'hash', (w, key) => [w.member(key)]),
  HSTRLEN: onKey(1, 'hash', (w, key) => [w.member(key)]),
  HLEN: onKey(1, 'hash'),
  HKEYS: onKey(1, 'hash'),
  HVALS: onKey(1, 'hash'),
  HGETALL: onKey(1, 'hash'),
  HINCRBY: onKey(2, 'hash', (w, key) => [w.member(key), w.integer(-200, 200)]),
  HINCRBYFLOAT: onKey(2, 'hash', (w, key) => [w.member(key), w.float()]),
  HRANDFIELD: onKey(2, 'hash', (w) => w.maybe(0.8, w.sampleSize(), ...w.maybe(0.5, 'WITHVALUES'))),
  HSCAN: onKey(1.5, 'hash', (w) => w.scan()),
};

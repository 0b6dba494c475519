import { fillAndDrain, type Group, onKey } from './words';

export const sets: Group = {
  SADD: onKey(10, 'set', (w, key) => w.additions(key)),
  SREM: onKey(3, 'set', (w, key) => w.removals(key)),
  'SREM, of most members': fillAndDrain('set', 'SADD', 'SMISMEMBER', 'SREM'),
  SMOVE: onKey(2, 'set', (w, key) => [w.key('set'), w.member(key)]),
  SPOP: onKey(2, 'set', (w) => w.maybe(0.7, w.count())),
  SCARD: onKey(1, 'set'),
  SISMEMBER: onKey(1, 'set', (w, key) => [w.member(key)]),
  SMISMEMBER: onKey(1, 'set', (w, key) => w.removals(key)),
  SMEMBERS: onKey(1, 'set'),
  SRANDMEMBER: onKey(2, 'set', (w) => w.maybe(0.8, w.sampleSize())),
  SSCAN: onKey(1.5, 'set', (w) => w.scan()),
  SINTER: [1, (w) => w.keys('set')],
  SUNION: [1, (w) => w.keys('set')],
  SDIFF: [1, (w) => w.keys('set')],
  SINTERCARD: [1, (w) => [...w.counted(w.keys('set')), ...w.maybe(0.5, 'LIMIT', w.count())]],
  SINTERSTORE: onKey(0.7, 'set', (w) => w.keys('set')),
  SUNIONSTORE: onKey(0.7, 'set', (w) => w.keys('set')),
  SDIFFSTORE: onKey(0.7, 'set', (w) => w.keys('set')),
};

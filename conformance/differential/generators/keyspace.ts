import { buildOf, loadProfile } from '../../../src/engine/machine/profile';
import { seal } from '../../../src/engine/persistence/formats/dump-payload';
import { testMachine } from '../../../src/engine/testing';
import { type Generator, type Group, onKey, TYPES, type Words } from './words';

function expire(option: Parameters<Words['expiry']>[0]): Generator {
  return onKey(1.5, undefined, (w) => [
    w.expiry(option),
    ...w.shuffled(...['NX', 'XX', 'GT', 'LT'].map((flag) => w.maybe(0.15, flag))),
  ]);
}

/** Mostly a key meant for the same type, so that the other commands keep finding what they expect. */
function sibling(w: Words, key: string): string {
  return w.key(TYPES.find((type) => key.startsWith(type)));
}

/** Every release takes a dump of the oldest. */
const oldest = testMachine({ profile: await loadProfile(buildOf('6.2')) });

/** A string, an integer, a list, a set, a hash and a sorted set; then an empty set, and a set with a member twice. */
const DUMPS = [
  '\0\x02hi',
  '\0\xc1\x10\x27',
  '\x01\x02\x01a\xc0\x07',
  '\x02\x02\x012\x011',
  '\x04\x01\x01f\x01v',
  '\x03\x01\x01m\x031.5',
  '\x02\0',
  '\x02\x02\x011\x011',
].map((body) => seal(body, oldest));

/** A deadline is always absolute, so that both servers come to the same one. */
function restoration(w: Words): string[] {
  const ttl = w.pick(['0', '0', '0', '1', '4102444800250', '-1', 'x']);
  return [
    ttl,
    w.chance(0.9) ? w.pick(DUMPS) : w.pick(['', 'not a dump at all']),
    ...(ttl === '0' ? [] : ['ABSTTL']),
    ...w.shuffled(
      w.maybe(0.7, 'REPLACE'),
      w.maybe(0.2, 'IDLETIME', w.integer(-1, 100)),
      w.maybe(0.2, 'FREQ', w.integer(-1, 300)),
    ),
  ];
}

function flushMode(w: Words): string[] {
  return w.maybe(0.6, w.pick(['SYNC', 'ASYNC']));
}

/** Most work happens in database 0, where the values have time to grow. */
function visit(w: Words): { script: string[][] } {
  const key = w.key();
  const errand = w.pick([
    ['DBSIZE'],
    ['KEYS', '*'],
    ['MOVE', key, '0'],
    ['SET', key, w.value()],
    ['FLUSHDB'],
  ]);
  return { script: [['SELECT', w.database()], errand, ...(w.chance(0.95) ? [['SELECT', '0']] : [])] };
}

export const keyspace: Group = {
  DEL: [1.2, (w) => w.keys()],
  UNLINK: [1.2, (w) => w.keys()],
  EXISTS: [1, (w) => w.keys()],
  TOUCH: [1, (w) => w.keys()],
  TYPE: onKey(1, undefined),
  RENAME: onKey(1, undefined, (w, key) => [sibling(w, key)]),
  RENAMENX: onKey(1, undefined, (w, key) => [sibling(w, key)]),
  COPY: onKey(2, undefined, (w, key) => [
    sibling(w, key),
    ...w.shuffled(w.maybe(0.4, 'DB', w.database()), w.maybe(0.5, 'REPLACE')),
  ]),
  MOVE: onKey(2, undefined, (w) => [w.chance(0.5) ? '1' : w.database()]),
  EXPIRE: expire('EX'),
  PEXPIRE: expire('PX'),
  EXPIREAT: expire('EXAT'),
  PEXPIREAT: expire('PXAT'),
  PERSIST: onKey(1.5, undefined),
  TTL: onKey(1.5, undefined),
  PTTL: onKey(1.5, undefined),
  EXPIRETIME: onKey(1.5, undefined),
  PEXPIRETIME: onKey(1.5, undefined),
  DUMP: onKey(2, undefined),
  RESTORE: onKey(2, undefined, restoration),
  KEYS: [1, (w) => [w.pattern()]],
  SCAN: [1.5, (w) => w.scan(w.maybe(0.3, 'TYPE', w.pick([...TYPES, 'ZSET', 'stream', 'nope'])))],
  RANDOMKEY: [0.5, () => []],
  DBSIZE: [0.5, () => []],
  SELECT: [0.7, visit],
  SWAPDB: [0.15, (w) => [w.database(), w.database()]],
  FLUSHDB: [0.04, flushMode],
  FLUSHALL: [0.06, flushMode],
};

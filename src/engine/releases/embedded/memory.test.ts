// Every figure here was measured on Redis 8.6.3 and Valkey 9.1.2.
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../machine/profile';
import { TestServer } from '../../testing';
import { HashValue } from '../../values/hash';
import { SetValue } from '../../values/set';
import { SortedSetValue } from '../../values/zset';

const VERSIONS = ['8.6', 'valkey-9.1'];
const PROFILES = await Promise.all(VERSIONS.map((version) => loadProfile(buildOf(version))));

const ITEMS = 100_000;
const FIVE = ['m1', 'm2', 'm3', 'm4', 'm5'];
const nameOf = (n) => `key:${String(n).padStart(6, '0')}`;

const string = (text, timed) => (server, db, key) => {
  db.add(key, server.strings.encode(text));
  if (timed) db.setDeadline(key, server.now + 1e9);
};

const TYPES = {
  hash: [(server) => HashValue.create(server), (hash, name, text) => hash.set(name, text)],
  set: [(server) => SetValue.create(server, 'a'), (set, name) => set.add(name)],
  zset: [(server) => SortedSetValue.create(server, 1, 1), (zset, name) => zset.insert(name, zset.length)],
};

/** Filling one and copying it is five times as quick as filling each. */
const small = (type) => {
  const [create, add] = TYPES[type];
  return (server, db, key) => {
    const first = db.keys.peek(nameOf(0))?.value;
    const value = db.add(key, first?.copy() ?? create(server));
    if (!first) for (const name of FIVE) add(value, name, 'x'.repeat(8));
  };
};

const big = (type) => (server, db, name) => {
  const [create, add] = TYPES[type];
  add(db.keys.peek('big')?.value ?? db.add('big', create(server)), name, 'x'.repeat(16));
};

/** On each server: the growth of `used_memory` for one item, and one key's `MEMORY USAGE`. */
const ROWS = [
  ['an integer', string('7'), [47.4, 32], [45.4, 32]],
  ['a string of 16 bytes', string('x'.repeat(16)), [71.3, 56], [61.4, 48]],
  ['that with a TTL', string('x'.repeat(16), true), [94.7, 64], [82.7, 56]],
  ['a string of 64 bytes', string('x'.repeat(64)), [127.3, 112], [109.3, 96]],
  ['that with a TTL too', string('x'.repeat(64), true), [150.6, 120], [138.7, 112]],
  ['a hash of five', small('hash'), [127.3, 109], [125.3, 112]],
  ['a set of five', small('set'), [79.4, 59], [77.4, 64]],
  ['a sorted set of five', small('zset'), [87.4, 69], [85.4, 72]],
  ['a field of a big hash', big('hash'), [47.4], [45.4]],
  ['a member of a big set', big('set'), [31.4], [29.4]],
  ['a member of a big sorted set', big('zset'), [68.7], [66.7]],
];

/** Lines, in which `x{3}` is `xxx`, and then each server's encoding and `MEMORY USAGE` of the key that is left. */
const CASES = [
  ['an integer', 'SET k 7', 'int 24', 'int 24'],
  ['an empty string', 'SET k x{0}', 'embstr 24', 'embstr 24'],
  ['the longest text beside a short key in Redis', 'SET k x{40}', 'embstr 64', 'embstr 56'],
  ['one byte more', 'SET k x{41}', 'raw 72', 'embstr 64'],
  ['the longest in Valkey', 'SET k x{112}', 'raw 152', 'embstr 128'],
  ['one more than that', 'SET k x{113}', 'raw 152', 'raw 152'],
  ['a first deadline', 'SET k x{16}; EXPIRE k 100', 'embstr 48', 'embstr 40'],
  ['a deadline that pushes the text out', 'SET k x{110}; EXPIRE k 100', 'raw 160', 'raw 160'],
  ['a deadline that is removed', 'SET k x{32} EX 100; PERSIST k', 'embstr 64', 'embstr 56'],
  ['an embstr over a deadline', 'SET k x{32} EX 100; SET k x{32}', 'embstr 56', 'embstr 56'],
  ['raw over a deadline', 'SET k x{200} EX 100; SET k x{300}', 'raw 352', 'raw 352'],
  ['a small integer over a deadline', 'SET k x{200} EX 100; SET k 5', 'int 24', 'int 32'],
  ['a counter with a deadline', 'SET k 5 EX 100; INCR k', 'int 32', 'int 32'],
  ['an edit', 'SET k x{5} EX 100; APPEND k x{40}', 'raw 128', 'raw 128'],
  ['a longer name', 'SET a x{30} EX 100; RENAME a x{40}', 'raw 112', 'embstr 96'],
  ['a shorter name', 'SET x{40} x{30}; RENAME x{40} k', 'raw 56', 'embstr 48'],
  ['a long key', 'SET x{140} 1', 'int 192', 'int 192'],
  ['a copy', 'SET a x{20} EX 100; COPY a k', 'embstr 56', 'embstr 48'],
  ['a reload', 'SET k x{20} EX 100; DEBUG RELOAD', 'embstr 56', 'embstr 48'],
  ['a packed list', 'RPUSH k a b c', 'listpack 40', 'listpack 40'],
  ['a plain node', 'RPUSH k a x{9000} b', 'quicklist 9212', 'quicklist 10456'],
  [
    'a compressed list',
    'CONFIG SET list-max-listpack-size 2 list-compress-depth 1; RPUSH k x{60} x{60} x{60} x{60} x{60} x{60}',
    'quicklist 482',
    'quicklist 536',
  ],
  ['an intset', 'SADD k 1 2 3', 'intset 38', 'intset 40'],
  ['a set in a table', 'SADD k a b x{70}', 'hashtable 270', 'hashtable 264'],
  ['a hash in a table', 'HSET k a 1 b x{70} c x{200}', 'hashtable 506', 'hashtable 504'],
  [
    'a field that is rewritten',
    'HSET k a x{100} b x{200} c x{70}; HSET k a 1 b 2 c x{300}; HDEL k b',
    'hashtable 501',
    'hashtable 520',
  ],
  ['a stream', 'XADD k 1-1 a 1; XADD k 2-1 a 2', 'stream 302', 'stream 4280'],
  [
    'a group',
    'XADD k 1-1 a 1; XGROUP CREATE k g 0; XGROUP CREATECONSUMER k g ann',
    'stream 593',
    'stream 4435',
  ],
  [
    'pending entries',
    'XADD k 1-1 a 1; XADD k 2-1 a 2; XGROUP CREATE k g 0; XREADGROUP GROUP g ann STREAMS k >',
    'stream 1131',
    'stream 4723',
  ],
];

describe.for(VERSIONS.map((version, side) => [version, side]))('on %s', ([, side]) => {
  const profile = PROFILES[side];

  test.for(ROWS)('%s takes what it really does, within 2%%', ([, add, ...measured]) => {
    const [each, usage] = measured[side];
    const client = new TestServer({ profile });
    const { server } = client;
    const { heap } = server.machine;
    const [db] = server.databases;
    const before = heap.stored;
    for (let n = 0; n < ITEMS; n++) add(server, db, nameOf(n));
    for (const table of [db.keys, db.expires, db.keys.peek('big')?.value.store.dict])
      while (table?.rehashing) table.rehashUntil(Infinity);
    expect(Math.abs((heap.stored - before) / ITEMS / each - 1)).toBeLessThan(0.02);
    if (usage) expect(client.run(`MEMORY USAGE ${nameOf(1)}`).raw).toBe(`:${usage}\r\n`);
  });

  test.for(CASES)(
    '%s has its real encoding and size, and leaves nothing behind',
    ([, lines, ...measured]) => {
      const client = new TestServer({ profile });
      const { heap } = client.server.machine;
      const before = heap.stored;
      for (const line of lines.split('; '))
        client.trace(line.replace(/x\{(\d+)\}/g, (_, length) => `"${'x'.repeat(length)}"`));
      const { keys } = client.server.databases[0];
      const { key, value } = keys.peek('k') ?? [...keys][0];
      expect(`${value.encoding} ${client.run(`MEMORY USAGE ${key}`).raw.slice(1, -2)}`).toBe(measured[side]);
      client.run('FLUSHDB SYNC');
      expect(heap.stored).toBe(before);
    },
  );
});

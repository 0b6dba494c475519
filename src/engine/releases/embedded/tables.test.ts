import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keySlot } from '../../cluster/key-slot';
import { TestCluster } from '../../cluster/testing';
import { buildOf, loadProfile } from '../../machine/profile';
import { TestServer, testMachine } from '../../testing';
import { DirectDict } from '../8.6/dict';
import { Kvstore } from './kvstore';

const [redis, valkey] = await Promise.all(
  ['8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);

describe('Redis 8’s dict', () => {
  function filled(count) {
    const dict = new DirectDict(testMachine({ profile: redis }), { use: 'set', keys: true });
    for (let n = 0; n < count; n++) dict.addIfAbsent(`k${n}`, null);
    while (dict.rehash(100));
    return dict;
  }

  test('has an entry for all but the last item of each chain', () => {
    const dict = filled(500);
    expect([...dict].filter(({ address, next }) => (address === 0) !== (next === null))).toEqual([]);
  });

  test('moves the bucket that a search is about to read', () => {
    const dict = filled(64);
    dict.resize(128);
    const last = [...dict].at(-1);
    dict.find(last.key);
    expect([dict.locate(last).table, dict.rehashIndex]).toEqual([1, 0]);
  });

  test.for([
    [false, 16],
    [true, 4],
  ])('of 128 buckets, with a child %s, shrinks at %i items', ([child, left]) => {
    const dict = filled(128);
    dict.machine.heap.sharedWithChild = child;
    for (let n = 0; !dict.rehashing; n++) {
      dict.delete(`k${n}`);
      dict.refit();
    }
    expect(dict.size).toBe(left);
  });

  test('grows beside a child only at four items a bucket', () => {
    const dict = filled(8);
    dict.machine.heap.sharedWithChild = true;
    for (let n = 0; !dict.rehashing; n++) dict.addIfAbsent(`more${n}`, null);
    expect(dict.size).toBe(33);
  });

  test('is grown by the cron once it is full, and says so briefly', () => {
    const server = new TestServer({ profile: redis });
    expect(server.run('DEBUG HTSTATS 0').raw).toContain('[Dictionary HT]\n[Expires HT]\n');
    server.run('MSET a 1 b 2 c 3 d 4');
    server.wait(300_000);
    expect(server.run('DEBUG HTSTATS 0').raw).toContain(
      ' table size: 8\n number of elements: 4\n[Expires HT]',
    );
  });
});

describe.for([redis, valkey])('on $release', (profile) => {
  test('tables by slot hold what a set does, and leave nothing behind', () => {
    const key = fc.tuple(fc.nat(3), fc.nat(60)).map(([tag, n]) => (tag ? `{${tag}}${n}` : `${n}`));
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(3), key), { maxLength: 400, size: 'max' }), (moves) => {
        const machine = testMachine({ profile });
        const before = machine.heap.used;
        const store = new Kvstore(machine, { use: 'expires', keys: false }, true);
        const model = new Set();
        for (const [move, name] of moves) {
          if (move === 0) expect(store.delete(name) !== null).toBe(model.delete(name));
          else if (!store.addIfAbsent(name, 1)) model.add(name);
        }
        const scanned = new Set();
        for (let cursor = 0; (cursor = store.scan(cursor, (entry) => scanned.add(entry.key))) !== 0;);
        expect([scanned, store.size]).toEqual([model, model.size]);
        expect(store.parts).toHaveLength(new Set([...model].map(keySlot)).size);
        expect(store.bucketCount).toBe(store.parts.reduce((sum, table) => sum + table.bucketCount, 0));
        if (model.size > 0) expect(model).toContain(store.random().key);
        for (const name of model) store.delete(name);
        expect(machine.heap.used).toBe(before);
      }),
      { numRuns: 20, seed: 1 },
    );
  });

  test('a cluster node keeps a table for each slot, through a reload and an expiry', () => {
    const cluster = new TestCluster(1, {}, profile).form(1, 0);
    const client = cluster.client(7000);
    const { server } = client;
    for (const line of ['MSET {a}1 1 {a}2 2', 'SET b 1 PX 5000', 'DEBUG RELOAD']) client.run(line);
    const [db] = server.databases;
    expect(db.keys.parts.map(({ size }) => size).sort((a, b) => a - b)).toEqual([1, 2]);
    expect(client.run(`CLUSTER GETKEYSINSLOT ${keySlot('b')} 5`).raw).toBe('*1\r\n$1\r\nb\r\n');
    expect(client.run('SCAN 0 COUNT 1').raw).toMatch(/\$1\r\nb\r\n$/);
    client.wait(6_000_000);
    expect([db.keys.parts.length, db.expires.parts.length]).toEqual([1, 0]);
  });

  test('a lookup reads the deadline without searching the expires table', () => {
    const server = new TestServer({ profile });
    server.run('SET k v EX 100');
    expect(server.trace('GET k').steps.filter(({ target }) => target === 'expires')).toEqual([]);
    server.run('SET n 5');
    expect(server.run('OBJECT REFCOUNT n').raw).toBe(':1\r\n');
  });
});

test('Valkey’s DEBUG OBJECT can skip the saved size, and gives an LFU counter', () => {
  const server = new TestServer({ profile: valkey, settings: { 'maxmemory-policy': 'allkeys-lfu' } });
  server.run('SET k v');
  expect(server.run('DEBUG OBJECT k FAST').raw).toMatch(
    /encoding:embstr lfu_freq:5 lfu_access_time_minutes:\d+\r/,
  );
});

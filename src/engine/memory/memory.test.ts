import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { frameEviction } from '../inspect/eviction-frame';
import { frameExpiry } from '../inspect/expiry-frame';
import { frameMemory } from '../inspect/memory-frame';
import { limitWithRoomFor } from '../inspect/room';
import { TestServer } from '../testing';
import { POLICIES } from './policy';

const SECOND = 1e6;
const OOM = "-OOM command not allowed when used memory > 'maxmemory'.\r\n";
const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join(' ');
const info = (test, field) => Number(new RegExp(`\n${field}:([\\d.]+)`).exec(test.run('INFO').raw)[1]);
const used = (test) => test.server.machine.heap.used;
const stored = (test) => test.server.machine.heap.stored;
const runAll = (test, ...lines) => lines.map((line) => test.run(line).raw);

/** A value of each kind that is worth handing to the background thread. */
function addLarge(test) {
  runAll(
    test,
    'CONFIG SET list-max-listpack-size 2 stream-node-max-entries 2',
    `SADD set ${numbered(3000, (i) => `m${i}`)}`,
    `HSET hash ${numbered(3000, (i) => `f${i} v${i}`)}`,
    `ZADD zset ${numbered(3000, (i) => `${i} m${i}`)}`,
    `RPUSH list ${numbered(300, (i) => `i${i}`)}`,
  );
  for (let i = 1; i <= 300; i++) test.run(`XADD stream ${i}-1 f v`);
  runAll(test, 'XGROUP CREATE stream g 0', 'XREADGROUP GROUP g c COUNT 50 STREAMS stream >');
}

/** The steps of `act`, each with the three frames as they were then. */
function stepsOf(test, act) {
  const { server } = test;
  const steps = [];
  const step = (source, kind, vars) => {
    if (!/^(expire|evict|lfu|lazyfree|defrag)\./.test(kind) || steps.length >= 12) return;
    const focus = { source, event: { kind, vars } };
    const [expiry, eviction, memory] = [frameExpiry, frameEviction, frameMemory].map((frame) =>
      frame(server, focus),
    );
    steps.push({ kind, vars, expiry, eviction, memory });
  };
  server.machine.trace = { begin() {}, step, end() {} };
  act();
  server.machine.trace = null;
  return steps;
}

describe('expiry', () => {
  it('never shows a key that had expired when its command, transaction or script began', async () => {
    const read = "return redis.call('GET', KEYS[1])";
    const ways = fc.constantFrom(
      ['GET k'],
      ['MGET k'],
      ['KEYS *'],
      ['SCAN 0'],
      ['RANDOMKEY'],
      ['MULTI', 'GET k', 'EXEC'],
      [`EVAL "${read}" 1 k`],
    );
    const test = new TestServer();
    await fc.assert(
      fc.asyncProperty(
        ways,
        fc.integer({ min: 1, max: 150 }),
        fc.integer({ min: -3, max: 3 }),
        fc.boolean(),
        async (lines, ttl, late, active) => {
          runAll(test, `DEBUG SET-ACTIVE-EXPIRE ${Number(active)}`, `SET k k PX ${ttl}`);
          const deadline = test.server.now + ttl;
          test.wait(Math.max(0, ttl + late) * 1000);
          const sent = test.server.machine.date;
          let raw = '';
          for (const line of lines) ({ raw } = await test.runAsync(line));
          if (sent > deadline) expect(raw).not.toContain('\nk\r');
          if (test.server.machine.date <= deadline) expect(raw).toContain('\nk\r');
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('keeps a key to the end of the transaction in which its deadline passes', () => {
    const replies = runAll(
      new TestServer(),
      'SET k v PX 50',
      'MULTI',
      'DEBUG SLEEP 0.2',
      'GET k',
      'EXEC',
      'GET k',
    );
    expect(replies.slice(-2)).toEqual(['*2\r\n+OK\r\n$1\r\nv\r\n', '$-1\r\n']);
  });

  it('shows each round’s sample and decision', () => {
    const test = new TestServer();
    for (let i = 0; i < 60; i++) test.run(`SET k${i} v PX 20`);
    const steps = stepsOf(test, () => test.wait(SECOND / 5));
    expect(steps[0].expiry.counts).toMatchObject({ stale: 60, active: 0 });
    expect(steps[0].expiry.keys.filter((key) => key.sampled)).toHaveLength(steps[0].vars.sampled);
    expect(steps[1].vars).toMatchObject({ percent: 100, verdict: 'again' });
    expect(steps.at(-1).vars.verdict).toBe('empty');
    expect(frameExpiry(test.server).keys.map((key) => key.state)).toEqual(Array(60).fill('active'));
  });
});

describe('eviction', () => {
  function withRoom(policy, keys) {
    const test = new TestServer({ settings: { 'maxmemory-policy': policy } });
    test.run('DEBUG REPLYBUFFER RESIZING 0');
    test.run(`CONFIG SET maxmemory ${limitWithRoomFor(test.server, keys, 5)}`);
    return test;
  }

  // 7.0 has no LRM policies. They are tested with the release that has them.
  it.each(Object.keys(POLICIES).filter((name) => POLICIES[name].volatile && !name.endsWith('lrm')))(
    '%s never takes a key without a TTL',
    (policy) => {
      const test = withRoom(policy, 300);
      const kept = [];
      for (let i = 0; test.run(`SET key:${i} value ${i % 4 ? 'EX 1000' : ''}`).raw !== OOM; i++) {
        if (i % 4 === 0) kept.push(`key:${i}`);
        test.wait(10_000);
      }
      expect(info(test, 'evicted_keys')).toBeGreaterThan(kept.length * 2);
      expect(runAll(test, `EXISTS ${kept.join(' ')}`, 'DBSIZE')).toEqual(
        Array(2).fill(`:${kept.length}\r\n`),
      );
    },
  );

  it('leaves the room that was asked for, announces its victims and leaks nothing', () => {
    const test = withRoom('allkeys-lru', 200);
    const listener = test.connect();
    const logged = [];
    test.server.reclaimed.listeners.push(({ key }) => logged.push(key));
    test.run('CONFIG SET notify-keyspace-events Ee');
    listener.run('SUBSCRIBE __keyevent@0__:evicted');
    test.run(`CONFIG SET maxmemory ${limitWithRoomFor(test.server, 200, 5)}`);
    for (let i = 0; i < 500; i++) test.run(`SET key:${i} value`);
    expect(info(test, 'evicted_keys')).toBeCloseTo(300, -1);
    expect(listener.heard().map((raw) => /key:\d+/.exec(raw)[0])).toEqual(logged);
    test.run('FLUSHALL');
    expect(stored(test)).toBe(test.server.startupMemory);
  });

  it('refuses only what could take more memory, in transactions and scripts too', async () => {
    const test = new TestServer();
    runAll(test, 'SET a 1', 'CONFIG SET maxmemory 1');
    expect(runAll(test, 'SET b 1', 'GET a', 'MULTI', 'GET a')).toEqual([OOM, '$1\r\n1\r\n', '+OK\r\n', OOM]);
    expect(test.run('EXEC').raw).toMatch(/^-EXECABORT/);
    expect((await test.runAsync(`EVAL "redis.call('SET', 'b', 1)" 0`)).raw).toMatch(/^-OOM/);
    expect(runAll(test, 'DEL a', 'CONFIG SET maxmemory 0', 'SET b 1')).toEqual([
      ':1\r\n',
      '+OK\r\n',
      '+OK\r\n',
    ]);
  });

  it('hands a large excess to a timer, unless its tenacity is 100', () => {
    const evictedAtOnce = (tenacity) => {
      const test = new TestServer({
        settings: { 'maxmemory-policy': 'allkeys-lru', 'maxmemory-eviction-tenacity': tenacity },
      });
      test.run('DEBUG POPULATE 10000');
      const limit = used(test) - 500_000;
      test.run(`CONFIG SET maxmemory ${limit}`);
      const { evictedKeys } = test.server.stats.count;
      test.wait(SECOND / 20);
      expect(used(test)).toBeLessThanOrEqual(limit);
      return evictedKeys / test.server.stats.count.evictedKeys;
    };
    expect(evictedAtOnce('10')).toBeLessThan(0.2);
    expect(evictedAtOnce('100')).toBe(1);
  });

  it('postpones a keyspace table that would not fit', () => {
    const test = new TestServer();
    test.run('DEBUG POPULATE 4096');
    runAll(test, `CONFIG SET maxmemory ${used(test) + 10_000}`, 'SET one more');
    expect(test.server.databases[0].keys.bucketCount).toBe(4096);
    runAll(test, 'CONFIG SET maxmemory 0', 'SET and another');
    expect(test.server.databases[0].keys.bucketCount).toBe(4096 + 8192);
  });

  it('shows its sample, pool and victim against exact LRU, and looking changes nothing', () => {
    const [watched, alone] = [0, 1].map(() => {
      const test = new TestServer({ settings: { 'maxmemory-policy': 'allkeys-lru' } });
      for (let i = 0; i < 50; i++) {
        test.run(`SET key:${i} value`);
        test.wait(SECOND);
      }
      runAll(test, `CONFIG SET maxmemory ${used(test)}`, 'SET key:50 value');
      return test;
    });
    const steps = stepsOf(watched, () => watched.run('PING'));
    expect(steps.map(({ kind }) => kind.slice(6))).toEqual(['over', 'sample', 'pool', 'victim', 'done']);
    const { victim, ideal, pool, sample } = steps[3].eviction;
    expect([sample.length, pool[0].key, ideal.key]).toEqual([5, victim.key, 'key:0']);
    expect(victim.key).toBe(`key:${victim.better}`);
    alone.run('PING');
    expect(runAll(watched, 'DEBUG DIGEST', 'INFO cpu')).toEqual(runAll(alone, 'DEBUG DIGEST', 'INFO cpu'));
  });

  it('gives the odds of the LFU counter', () => {
    const test = withRoom('allkeys-lfu', 10);
    test.run('SET k v');
    const steps = stepsOf(test, () => runAll(test, 'GET k', 'GET k'));
    expect(steps.map(({ eviction }) => eviction.lfu.access)).toMatchObject([
      { from: 5, to: 6, odds: 1 },
      { from: 6, odds: 1 / 11 },
    ]);
  });
});

describe('the background thread', () => {
  it('takes a value only above an effort of 64', () => {
    const test = new TestServer();
    for (const size of [64, 65]) runAll(test, `SADD s ${numbered(size, (i) => `m${i}`)}`, 'UNLINK s');
    test.wait(1000);
    expect(info(test, 'lazyfreed_objects')).toBe(1);
  });

  it('gives memory back over time, at no cost to the main thread', () => {
    const test = new TestServer();
    const { cpu } = test.server.machine;
    test.run(`SADD s ${numbered(20_000, (i) => `m${i}`)}`);
    const [before, spent] = [used(test), cpu.spent];
    test.run('UNLINK s');
    test.wait(1000);
    expect(frameMemory(test.server).lazyFree).toMatchObject({ pending: 1, jobs: [{ key: 's' }] });
    expect(used(test)).toBeLessThan(before * 0.9);
    test.wait(5000);
    expect(test.server.lazyFree.pendingObjects).toBe(0);
    expect(cpu.spent - spent).toBeLessThan(10_000);
  });

  it.each([
    ['no', ['UNLINK set hash zset list stream'], 5],
    ['no', ['FLUSHALL ASYNC'], 5],
    ['no', ['DEL set hash', 'SET zset 1', 'FLUSHDB'], 0],
    ['user-del', ['DEL set hash zset list stream'], 5],
    ['user-flush', ['FLUSHDB'], 5],
    ['server-del', ['SET set 1', 'RENAME set hash', 'DEL zset'], 2],
    ['expire', ['PEXPIRE set 1', 'EXPIRE hash 0'], 2],
    ['eviction', ['CONFIG SET maxmemory-policy allkeys-random maxmemory 1'], 5],
  ])('with lazyfree-lazy-%s, leaks nothing after %j', (setting, lines, count) => {
    const test = new TestServer({
      settings: setting === 'no' ? {} : { [`lazyfree-lazy-${setting}`]: 'yes' },
    });
    addLarge(test);
    runAll(test, 'EXPIRE list 100', ...lines);
    test.wait(SECOND);
    expect([info(test, 'lazyfreed_objects'), info(test, 'lazyfree_pending_objects')]).toEqual([count, 0]);
    test.run('FLUSHALL SYNC');
    expect(stored(test)).toBe(test.server.startupMemory);
  });
});

describe('RSS', () => {
  it('falls over ten seconds after a delete, or at once on MEMORY PURGE', () => {
    const rssAfter = (seconds, ...lines) => {
      const test = new TestServer();
      runAll(test, 'SETRANGE big 4000000 x', 'DEL big', ...lines);
      test.wait(seconds * SECOND);
      return info(test, 'used_memory_rss');
    };
    const floor = rssAfter(0.2, 'MEMORY PURGE');
    expect(
      [0.2, 5.1, 10.2].map((seconds) => Math.round(Math.abs(rssAfter(seconds) - floor) / 2 ** 20)),
    ).toEqual([4, 2, 0]);
  });

  /** Nine of every ten strings have been deleted. */
  function fragmented(survivors = 1000) {
    const test = new TestServer();
    addLarge(test);
    runAll(
      test,
      `DEBUG POPULATE ${survivors * 10} key 200`,
      `DEL ${numbered(survivors * 9, (i) => `key:${i + Math.floor(i / 9) + 1}`)}`,
      `SREM set ${numbered(1500, (i) => `m${2 * i}`)}`,
      `ZREM zset ${numbered(1500, (i) => `m${2 * i}`)}`,
      'EXPIRE key:0 1000',
    );
    test.wait(11 * SECOND);
    return test;
  }
  const DEFRAGMENT = 'CONFIG SET activedefrag yes active-defrag-ignore-bytes 100kb';

  it('is lowered by defragmentation, which leaves the data alone', () => {
    const test = fragmented(3000);
    const state = () => [test.run('DEBUG DIGEST').raw, stored(test)];
    const [before, rss] = [state(), info(test, 'used_memory_rss')];
    test.run(DEFRAGMENT);
    const [, move] = stepsOf(test, () => test.wait(1.1 * SECOND));
    const slabs = move.memory.classes.find(({ size }) => size === move.vars.size).slabs;
    expect(slabs.flatMap(({ regions, to }) => regions[to] ?? [])).toEqual(['1']);
    test.wait(12 * SECOND);
    expect(rss - info(test, 'used_memory_rss')).toBeGreaterThan(rss / 3);
    expect(state()).toEqual(before);
    test.run('FLUSHALL');
    expect(stored(test)).toBe(test.server.startupMemory);
  });

  it('is divided up in full by the memory frame', () => {
    const test = fragmented();
    const { rss, census } = frameMemory(test.server);
    const { totals, byPrefix, biggest, keys } = census;
    expect(Object.values(totals).reduce((sum, part) => sum + part)).toBe(rss);
    expect(keys).toBe(1005);
    expect(byPrefix.find(({ name }) => name === 'key:')).toMatchObject({
      keys: 1000,
      data: 1000 * 200 + 7889,
    });
    expect(
      biggest
        .slice(0, 3)
        .map(({ key }) => key)
        .sort(),
    ).toEqual(['hash', 'set', 'zset']);
  });

  it('is spared all housekeeping while a child lives', () => {
    const test = fragmented();
    test.server.childActive = true;
    runAll(test, DEFRAGMENT, 'GET key:0', 'SELECT 1');
    for (let i = 0; i < 24; i++) test.run(`SET k${i} v`);
    test.wait(2 * SECOND);
    const { keys } = test.server.databases[1];
    expect([keys.bucketCount, info(test, 'active_defrag_hits')]).toEqual([4, 0]);
    expect(runAll(test, 'SET k24 v', 'SELECT 0', 'OBJECT IDLETIME key:0').at(-1)).toBe(':13\r\n');
    expect(keys.tables.at(-1).size).toBe(32);
  });
});

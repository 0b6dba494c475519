/** What the recordings cannot hold: it depends on time, on several clients, or on what Redscope leaves out. */
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../machine/profile';
import { TestHost, TestServer } from '../../testing';

const [redis, valkey] = await Promise.all(
  ['8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);
const SECOND = 1_000_000;

const info = (client, field) => new RegExp(`^${field}:(.*)\r`, 'm').exec(client.run('INFO').raw)?.[1];

describe.for([redis, valkey])('$release', (profile) => {
  test('keeps the 500 scripts of EVAL that were used last, and all that were loaded', async () => {
    const client = new TestServer({ profile });
    const { text: loaded } = (await client.runAsync('SCRIPT LOAD "return -1"')).reply;
    for (const n of [0, 1, 0, ...Array.from({ length: 499 }, (_, at) => at + 2)])
      await client.runAsync(`EVAL "return ${n}" 0`);
    const [zero, one] = [
      '06d3d9b2060dd51343d5f19f0e531f15c507e3d1',
      'e0e1f9fabfc9d4800c877a703b823ac0578ff8db',
    ];
    expect((await client.runAsync(`SCRIPT EXISTS ${loaded} ${zero} ${one}`)).raw).toBe(
      '*3\r\n:1\r\n:1\r\n:0\r\n',
    );
    expect(info(client, 'evicted_scripts')).toBe('1');
  });

  test('logs the deadline of MSETEX as a date', async () => {
    const client = new TestHost({ profile, settings: { appendonly: 'yes' } }).boot();
    client.run('MSETEX 2 a 1 b 2 NX EX 100');
    const deadline = client.run('PEXPIRETIME b').raw;
    client.wait(5 * SECOND);
    await client.runAsync('DEBUG LOADAOF');
    expect(client.run('PEXPIRETIME b').raw).toBe(deadline);
  });

  test('leaves a key that expires before its waiting client is served', () => {
    const client = new TestServer({ profile });
    client.run('DEBUG SET-ACTIVE-EXPIRE 0');
    const waiter = client.connect();
    waiter.post('BRPOP k 0');
    client.wait(SECOND);
    for (const line of ['MULTI', 'RPUSH k a', 'PEXPIRE k 100', 'DEBUG SLEEP 0.2', 'EXEC']) client.run(line);
    expect(waiter.heard()).toEqual([]);
    expect([client.run('DBSIZE').raw, client.run('EXISTS k').raw]).toEqual([':1\r\n', ':0\r\n']);
  });

  test('counts subscribers and watchers', () => {
    const client = new TestServer({ profile });
    client.connect().run('SUBSCRIBE news');
    client.connect().run('WATCH a b');
    client.run('WATCH a');
    expect(
      ['pubsub_clients', 'watching_clients', 'total_watched_keys'].map((name) => info(client, name)),
    ).toEqual(['1', '2', '2']);
  });
});

test.for([
  [
    redis,
    ['VADD v VALUES 1 1 a', 'HOTKEYS START', 'TRIMSLOTS RANGES 1 0 1', 'CONFIG SET repl-rdb-channel yes'],
  ],
  [
    valkey,
    [
      'CONFIG SET io-threads 4',
      'CONFIG SET dual-channel-replication-enabled yes',
      'CLUSTERSCAN 0',
      'BGSAVE CANCEL',
      'CLIENT CAPA redirect',
      'CLIENT KILL NAME a',
      'ACL SETUSER a db=1',
    ],
  ],
])('what is not modelled says so (%#)', ([profile, lines]) => {
  const client = new TestServer({ profile });
  for (const line of lines) expect(client.run(line).raw, line).toContain('not modelled in Redscope');
  expect(() => new TestServer({ profile, settings: { 'io-threads': '4' } })).toThrow();
});

test('Valkey gives its own name, and tells old clients that it is Redis 7.2.4', () => {
  const client = new TestServer({ profile: valkey });
  expect(
    ['redis_version', 'valkey_version', 'server_mode', 'redis_mode'].map((name) => info(client, name)),
  ).toEqual(['7.2.4', '9.1.2', 'standalone', undefined]);
  expect(client.run('HELLO').raw).toContain('$6\r\nvalkey\r\n$7\r\nversion\r\n$5\r\n9.1.2\r\n');
});

test.for([
  ['allkeys-lru', 'written'],
  ['allkeys-lrm', 'read'],
])('%s evicts the key that was %s', ([policy, victim]) => {
  const client = new TestServer({
    profile: redis,
    settings: { 'maxmemory-policy': policy, 'maxmemory-samples': '64' },
  });
  for (const line of [
    'SETRANGE read 500000 x',
    'SETRANGE written 500000 x',
    'SETRANGE written 0 y',
    'STRLEN read',
  ]) {
    client.run(line);
    client.wait(2 * SECOND);
  }
  client.run(`CONFIG SET maxmemory ${info(client, 'used_memory') - 100_000}`);
  expect(['read', 'written'].filter((key) => client.run(`EXISTS ${key}`).raw === ':0\r\n')).toEqual([victim]);
});

test('a reader that waits with CLAIM is given an entry once that has been idle for long enough', () => {
  const client = new TestServer({ profile: redis });
  for (const line of ['XADD s 1-0 f v', 'XGROUP CREATE s g 0', 'XREADGROUP GROUP g first STREAMS s >'])
    client.run(line);
  const second = client.connect();
  second.post('XREADGROUP GROUP g second BLOCK 0 CLAIM 2000 STREAMS s >');
  client.wait(1.9 * SECOND);
  expect(second.heard()).toEqual([]);
  client.wait(0.3 * SECOND);
  expect(second.heard().join()).toMatch(/1-0\r\n.*:2[01]\d\d\r\n:1\r\n$/s);
  expect(client.run('XPENDING s g').raw).toContain('second');
});

test.for(['yes', 'no'])(
  'a stream knows a repeated message after a rewrite (preamble %s), until it forgets',
  async (preamble) => {
    const client = new TestHost({
      profile: redis,
      settings: { appendonly: 'yes', 'aof-use-rdb-preamble': preamble },
    }).boot();
    const send = () => client.run('XADD s IDMP shop order-1 * f v').raw;
    const id = send();
    client.run('BGREWRITEAOF');
    client.wait(2 * SECOND);
    await client.runAsync('DEBUG LOADAOF');
    expect(send()).toBe(id);
    client.wait(100 * SECOND);
    expect(send()).not.toBe(id);
  },
);

// The figures in these tests are the real servers'.
describe.for([
  [redis, [1695, 717]],
  [valkey, [5081, 4483]],
])('MEMORY USAGE (%#)', ([profile, ofStream]) => {
  const usageAfter = (client, ...lines) => {
    for (const line of lines) client.run(line);
    return Number(client.run('MEMORY USAGE k').reply.value);
  };

  test('a string has all of its block as room', () => {
    expect(usageAfter(new TestServer({ profile }), `SET k ${'x'.repeat(253)}`, 'APPEND k 1234')).toBe(344);
    const items = Array.from({ length: 60 }, (_, at) => at + 1).join(' ');
    expect(usageAfter(new TestServer({ profile }), `PFADD k ${items}`)).toBe(248);
  });

  test('a stream counts the trees of pending entries, even once they are empty', () => {
    const client = new TestServer({ profile });
    expect([
      usageAfter(
        client,
        'XADD k 1-0 f v',
        'XADD k 2-0 f v',
        'XGROUP CREATE k a 0',
        'XGROUP CREATE k b 0',
        'XREADGROUP GROUP a one COUNT 1 STREAMS k >',
        'XREADGROUP GROUP b one STREAMS k >',
        'XAUTOCLAIM k b two 0 -',
      ),
      usageAfter(client, 'XGROUP DESTROY k b', 'XACK k a 1-0'),
    ]).toEqual(ofStream);
  });
});

test('a SET that compares looks its key up twice', () => {
  const client = new TestServer({
    profile: redis,
    settings: { 'maxmemory-policy': 'allkeys-lfu', 'lfu-log-factor': '0' },
  });
  client.run('SET k a');
  client.run('SET k b IFEQ other');
  expect(client.run('OBJECT FREQ k').raw).toBe(':7\r\n');
});

test('CLAIM does not apply to the streams after one whose history is read', () => {
  const client = new TestServer({ profile: redis });
  for (const line of ['XADD s 1-0 f v', 'XGROUP CREATE s g 0']) client.run(line);
  expect(client.run('XREADGROUP GROUP g c CLAIM 10 STREAMS s s 0 >').raw).toMatch(
    /\*2\r\n\$3\r\n1-0\r\n.*v\r\n$/s,
  );
});

/** The real `redis-cli` and ioredis against `redscope server --topology cluster`. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Cluster } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { FROM_SOURCE, listening } from '../src/cli/process.test-helpers';
import { hasRedis } from './real-redis';

let server;
let port;

beforeAll(async () => {
  server = await listening(...FROM_SOURCE, 'server', '--topology', 'cluster');
  port = server.port;
}, 60_000);

afterAll(() => server?.stop());

async function cli(line) {
  const env = { ...process.env, TERM: 'dumb' };
  return (await promisify(execFile)('redis-cli', line.split(' '), { env })).stdout.trim();
}

function ioredis() {
  const client = new Cluster([{ host: '127.0.0.1', port }]);
  onTestFinished(() => client.disconnect());
  return client;
}

test('ioredis routes keys, transactions and messages', async () => {
  const [client, listener] = [ioredis(), ioredis()];
  for (const key of ['a', 'b', 'c']) await client.set(key, key);
  expect(await Promise.all(client.nodes('master').map((node) => node.dbsize()))).toEqual([1, 1, 1]);
  expect(await client.multi().incr('{u}1').incr('{u}2').exec()).toEqual([
    [null, 1],
    [null, 1],
  ]);
  await expect(client.mget('a', 'b')).rejects.toThrow('CROSSSLOT');
  await listener.subscribe('news');
  const message = once(listener, 'message');
  await client.publish('news', '你好');
  expect(await message).toEqual(['news', '你好']);
});

test.skipIf(!hasRedis)('redis-cli -c follows a redirect, and --cluster check is content', async () => {
  expect(await cli(`-p ${port} SET foo 1`)).toBe(`MOVED 12182 127.0.0.1:${port + 2}`);
  expect([await cli(`-c -p ${port} SET foo 1`), await cli(`-p ${port + 2} GET foo`)]).toEqual(['OK', '1']);
  const report = await cli(`--cluster check 127.0.0.1:${port}`);
  expect(report.match(/1 additional replica/g)).toHaveLength(3);
  expect(report).toMatch(/\[OK\] All nodes agree[^]*\[OK\] All 16384 slots covered\.$/);
});

test.skipIf(!hasRedis)(
  'redis-cli --cluster reshard moves slots while ioredis counts in them',
  async () => {
    // These are in slots 0 to 99.
    const keys = ['n14', 'n161', 'n190', 'n215', 'n409'];
    const client = ioredis();
    await Promise.all(keys.map((key) => client.set(key, 0)));
    const [from, to] = [await cli(`-p ${port} CLUSTER MYID`), await cli(`-p ${port + 1} CLUSTER MYID`)];
    const state = { moving: true, rounds: 0 };
    const report = cli(
      `--cluster reshard 127.0.0.1:${port} --cluster-from ${from} --cluster-to ${to} --cluster-slots 100 --cluster-yes`,
    ).finally(() => (state.moving = false));
    for (; state.moving; state.rounds++) await Promise.all(keys.map((key) => client.incr(key)));

    expect((await report).match(/: \.$/gm)).toHaveLength(keys.length);
    for (const key of keys) expect(await cli(`-p ${port + 1} GET ${key}`)).toBe(String(state.rounds));
    expect(await cli(`--cluster check 127.0.0.1:${port}`)).toContain(
      'slots:[0-99],[5461-10922] (5562 slots) master',
    );
  },
  30_000,
);

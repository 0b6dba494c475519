/** Real client libraries, with their default settings, against `redscope server`. */
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { bundleInto, listening } from './process.test-helpers';

const host = '127.0.0.1';
const folder = mkdtempSync(join(tmpdir(), 'redscope-clients-'));
let main;
let server;
let port;

beforeAll(async () => {
  main = await bundleInto(folder);
  server = await listening(main, 'server', '--rename-command', 'KEYS', '');
  port = server.port;
}, 120_000);

afterAll(() => {
  server?.stop();
  rmSync(folder, { recursive: true });
});

function ioredis() {
  const client = new Redis({ host, port });
  onTestFinished(() => client.disconnect());
  return client;
}

async function nodeRedis() {
  const client = await createClient({ socket: { host, port } }).connect();
  onTestFinished(() => client.destroy());
  return client;
}

test('ioredis', async () => {
  const [client, worker, listener] = [ioredis(), ioredis(), ioredis()];
  expect(await client.multi().hset('io:h', 'f', 'v').hgetall('io:h').incr('io:h').exec()).toEqual([
    [null, 1],
    [null, { f: 'v' }],
    [expect.objectContaining({ message: expect.stringContaining('WRONGTYPE') })],
  ]);
  const job = worker.blpop('io:jobs', 0);
  await listener.subscribe('io:news');
  const message = once(listener, 'message');
  await client.pipeline().rpush('io:jobs', '任务').publish('io:news', 'hello').exec();
  expect([await job, await message]).toEqual([
    ['io:jobs', '任务'],
    ['io:news', 'hello'],
  ]);
});

test('BullMQ runs a job, and tries it again when it fails', async () => {
  const options = { connection: { host, port } };
  const [queue, events] = [new Queue('mail', options), new QueueEvents('mail', options)];
  const send = async ({ attemptsMade, data }) => {
    if (attemptsMade === 0) throw new Error('not yet');
    return `sent to ${data.to}`;
  };
  const worker = new Worker('mail', send, options);
  for (const part of [queue, events, worker]) onTestFinished(() => part.close());
  await events.waitUntilReady();
  const job = await queue.add('welcome', { to: '张丰' }, { attempts: 2, backoff: 20 });
  expect(await job.waitUntilFinished(events)).toBe('sent to 张丰');
  expect(await queue.getJobCounts('completed', 'failed')).toEqual({ completed: 1, failed: 0 });
});

test('node-redis', async () => {
  const [client, other] = [await nodeRedis(), await nodeRedis()];
  await client.zAdd('nr:z', { score: 1.5, value: 'a' });
  expect(await client.zRangeWithScores('nr:z', 0, -1)).toEqual([{ value: 'a', score: 1.5 }]);
  await client.watch('nr:k');
  await other.set('nr:k', 'changed');
  await expect(client.multi().get('nr:k').exec()).rejects.toThrow('watched keys');

  const heard = [];
  await other.pSubscribe('nr:*', (...words) => heard.push(words));
  await client.publish('nr:news', 'hello');
  await expect.poll(() => heard).toEqual([['hello', 'nr:news']]);
  expect(await client.blPop('nr:none', 0.01)).toBeNull();
  await expect(client.keys('*')).rejects.toThrow('unknown command');
});

test('the slow log has real durations', async () => {
  const client = ioredis();
  await client.call('DEBUG', 'SLEEP', '0.05');
  const [[, , micros, args]] = await client.slowlog('GET', 1);
  expect([micros >= 50_000, args]).toEqual([true, ['DEBUG', 'SLEEP', '0.05']]);
});

test('a subscriber that stops reading is dropped', async () => {
  const client = ioredis();
  await client.config('SET', 'client-output-buffer-limit', 'pubsub 1mb 0 0');
  const stalled = connect({ host, port }).on('error', () => {});
  onTestFinished(() => void stalled.destroy());
  stalled.write('SUBSCRIBE flood\r\n');
  await once(stalled, 'readable');
  let sent = 0;
  while (sent < 1000 && (await client.publish('flood', 'x'.repeat(100_000))) === 1) sent++;
  expect(sent).toBeGreaterThan(9);
  expect(sent).toBeLessThan(1000);
});

test('a topology has a port for each node, and SHUTDOWN stops only one', async () => {
  const { port: first, stop } = await listening(
    main,
    'server',
    '--topology',
    'sentinel',
    '--requirepass',
    'a b',
  );
  onTestFinished(stop);
  const [master, replica, sentinel] = [0, 2, 20_002].map((offset) => {
    const password = offset < 20_000 ? 'a b' : undefined;
    const client = new Redis({ host, port: first + offset, password, retryStrategy: null });
    onTestFinished(() => client.disconnect());
    return client;
  });
  expect(await sentinel.call('SENTINEL', 'CKQUORUM', 'mymaster')).toMatch(/^OK 3 usable/);
  expect(await master.pipeline().set('pet', 'cat').wait(2, 0).exec()).toEqual([
    [null, 'OK'],
    [null, 2],
  ]);
  await expect(master.shutdown('NOSAVE')).rejects.toThrow(/closed/);
  expect([await replica.get('pet'), await sentinel.ping()]).toEqual(['cat', 'PONG']);
}, 30_000);

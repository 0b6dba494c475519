import { expect, test } from 'vitest';
import { expectReplayable, printed, see, start } from '../session.test-helpers';
import { ExactLru } from './exact-lru';
import { DEFAULT_WORKLOAD, parseWorkload, trafficLine } from '../console/workload-line';
import { Requests } from './requests';

const TIGHT = 'CONFIG SET maxmemory 1100kb maxmemory-policy allkeys-lru';

test('a workload and its line give each other', () => {
  const workload = {
    rate: 5,
    keys: 7,
    access: 'scan',
    reads: 0,
    size: { least: 1, most: 9 },
    ttl: 1e6,
    jitter: 500,
    prefix: '冷:',
  };
  expect(parseWorkload(trafficLine(workload).split(' ').slice(1))).toEqual(workload);
});

test.each([
  ['rate 0', /rate takes a number from 1/],
  ['size 9-1', /size takes bytes/],
  ['keys', /keys takes/],
  ['jitter 1s', /give a ttl/],
  ['speed 1', /Usage: :traffic/],
  ['off other:', /No such traffic/],
])(':traffic %s is refused', async (words, why) => {
  const { ask, run } = await start();
  expect(await ask(`:traffic ${words}`)).toMatch(why);
  expect(run.lines).toEqual([]);
});

test('under Zipf’s law, key k is asked for in proportion to 1/k', () => {
  const requests = new Requests({ ...DEFAULT_WORKLOAD, keys: 4 }, 1, 0);
  const counts = [0, 0, 0, 0];
  for (let i = 0; i < 25_000; i++) counts[requests.next().index]++;
  expect(counts.map((count) => Math.round(count / 1000))).toEqual([12, 6, 4, 3]);
});

test('exact LRU drops the key that was used longest ago', () => {
  const cache = new ExactLru(2);
  for (const index of [1, 2, 1, 3, 1, 2]) cache.serve({ index, read: true, ttlMs: 0 }, 0);
  expect(cache).toMatchObject({ counts: { hits: 2, misses: 4 }, evicted: 2, size: 2 });
});

test('traffic keeps its rate, fills what it misses, and ends', async () => {
  const world = await start();
  const { status } = await world.submit(':traffic rate 100 keys 50 access scan reads 100\n:wait 2005ms');
  expect(status.traffic[0].counts).toEqual({ replies: 250, hits: 150, misses: 50, errors: 0, lost: 0 });
  expect((await see(world.session, 'series')).points.at(-1)).toMatchObject({ keys: 50, hits: 1 });
  expect((await world.submit(':traffic off\n:wait 1s')).status.traffic).toEqual([]);
  expect(await world.ask('INFO stats')).toMatch(/keyspace_hits:150\b/);
});

test('traffic floods neither the console nor the chart, and replays', async () => {
  const world = await start();
  const { entries } = await world.submit(`${TIGHT}\n:traffic rate 200 access uniform ttl 20s\n:wait 65s`);
  const marks = entries.filter(({ client }) => client === null);
  expect(marks.flatMap(({ landmarks }) => landmarks.map(({ kind }) => kind))).toContain('eviction');
  expect(marks.length).toBeLessThan(20);
  expect((await see(world.session, 'series')).points.length).toBeLessThanOrEqual(600);
  await expectReplayable(world);
});

test('“Stop when…” halts at an eviction, in its own view', async () => {
  const { session, submit } = await start();
  session.setBreakpoints(['eviction']);
  const { hit, trace } = await submit(`${TIGHT}\n:traffic access uniform\n:wait 1m`);
  expect(trace.trace.lead).toBe('eviction');
  expect(trace.trace.steps.find(({ kind }) => kind === 'evict.victim').frame.victim.key).toBe(hit.key);
});

test('the active cycle leads to the Expiry view, and a lookup’s deletion is seen there too', async () => {
  const { submit } = await start();
  const lazy = await submit('SET a 1 PX 5\nSET b 1 PX 50\n:wait 10ms\nGET a');
  expect(lazy.trace.trace.steps.find(({ kind }) => kind === 'key.expire').also.view).toBe('expiry');
  const { lead, steps } = (await submit(':wait 200ms')).trace.trace;
  expect([lead, ...steps.map(({ kind }) => kind)]).toEqual([
    'expiry',
    'expire.sample',
    'key.expire',
    'expire.decide',
  ]);
});

test('a stall shows in the latency, and a reply that never comes is not waited for', async () => {
  const { session, submit } = await start();
  await submit(':traffic rate 1000\nDEBUG SLEEP 0.2\n:wait 10ms');
  const { points } = await see(session, 'series');
  expect(points.find(({ command }) => command).command.name).toBe('DEBUG');
  expect(points.at(-1).meanLatency).toBeGreaterThan(50_000);
  expect((await submit('CLIENT REPLY OFF')).status.now).toBeLessThan(2e6);
});

test('a comparison ranks the policies, leaves the world alone, and can be stopped', async () => {
  const { session, stopAtPause } = await start(0.01);
  const contenders = [
    { policy: 'allkeys-random', samples: 5 },
    { policy: 'allkeys-lru', samples: 10 },
  ];
  const contest = {
    workload: { ...DEFAULT_WORKLOAD, rate: 100, keys: 3000 },
    room: 400,
    seconds: 100,
    contenders,
  };
  const {
    results: [random, lru],
    exact,
  } = await session.compare(contest);
  expect(Math.abs(lru.keys - 400)).toBeLessThan(40);
  expect(lru.hitRatio).toBeGreaterThan(random.hitRatio + 0.02);
  expect(Math.abs(lru.hitRatio - exact.hitRatio)).toBeLessThan(0.02);
  expect((await see(session, 'keys', { db: 0, filter: '' })).total).toBe(0);
  expect((await session.compare({ ...contest, seconds: 1e6 })).problem.en).toMatch(/1,000,000 requests/);
  stopAtPause(1);
  expect(await session.compare(contest)).toMatchObject({ stopped: true, results: [], exact: null });
});

test('redis-cli’s searches for big and hot keys', async () => {
  const { submit, ask } = await start();
  await submit('SET pet cat\nRPUSH queue a b c d');
  const big = printed(await submit('redis-cli --bigkeys'));
  expect(big).toContain(`[00.00%] Biggest list   found so far '"queue"' with 4 items`);
  expect(big).toContain('Total key length in bytes is 8 (avg len 4.00)');
  expect(big).toContain('1 strings with 3 bytes (50.00% of keys, avg size 3.00)');
  const usage = (await ask('MEMORY USAGE queue')).replace('(integer) ', '');
  expect(await ask('redis-cli --memkeys')).toContain(`Biggest   list found '"queue"' has ${usage} bytes`);
  expect(await ask('redis-cli --hotkeys')).toMatch(/Error: ERR An LFU maxmemory policy is not selected/);
  await submit('FLUSHALL\nCONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0\nMSET a x b y\n9 GET b');
  expect(await ask(':hotkeys')).toMatch(/counter: 14 +keyname: "b"\n.*counter: 5 +keyname: "a"$/);
});

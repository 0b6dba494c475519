import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { POLICIES } from '../src/engine/memory/policy';
import { TestServer } from '../src/engine/testing';
import { type RealRedis, hasRedis, startRedis } from './real-redis';
import { zipf } from './zipf';

type Batch = (commands: string[][]) => Promise<string[]> | string[];

/** Latency histograms are allocated on each command's first use, and the engine has none. */
async function realServer(): Promise<RealRedis & { batch: Batch }> {
  const real = await startRedis(['--latency-tracking', 'no']);
  onTestFinished(() => real.stop());
  const batch: Batch = async (commands) => (await Promise.all(commands.map(real.send))).map(({ raw }) => raw);
  return { ...real, batch };
}

function batchOf(engine: TestServer): Batch {
  return (commands) => commands.map((args) => engine.send(args.map(bytes)).raw);
}

async function info(batch: Batch, field: string): Promise<number> {
  const [text] = await batch([['INFO']]);
  return Number(new RegExp(`\n${field}:(\\d+)`).exec(text!)![1]);
}

const OF_7_0 = Object.keys(POLICIES).filter((name) => !name.endsWith('lrm'));

describe.skipIf(!hasRedis)('a cache under a Zipf workload', () => {
  const [KEYS, ROUNDS, READS, PAUSE_MS] = [10_000, 400, 50, 15];
  const ROOM = 1_000_000;
  const VALUE = 'x'.repeat(500);

  /** One key in 32 has no deadline. The others' are far off, and unrelated to their popularity. */
  const fill = (id: number): string[] => [
    'SET',
    `key:${id}`,
    VALUE,
    ...(id % 32 === 31 ? [] : ['EX', `${10_000 + ((id * 7919) % 10_007)}`]),
  ];

  /** The percentage of hits. `pace` waits for a round's turn. */
  async function hitRatio(batch: Batch, policy: string, pace: (round: number) => unknown): Promise<number> {
    const limit = (await info(batch, 'used_memory')) + ROOM;
    await batch([['CONFIG', 'SET', 'maxmemory-policy', policy, 'maxmemory', `${limit}`]]);
    const draw = zipf(KEYS, 1);
    for (let round = 0; round < ROUNDS; round++) {
      await pace(round);
      const ids = Array.from({ length: READS }, draw);
      const replies = await batch(ids.map((id) => ['GET', `key:${id}`]));
      await batch(ids.filter((_, at) => replies[at] === '$-1\r\n').map(fill));
    }
    expect((await info(batch, 'evicted_keys')) > 1000).toBe(policy !== 'noeviction');
    return (100 * (await info(batch, 'keyspace_hits'))) / (ROUNDS * READS);
  }

  test('hits within 3 points of Redis under each policy', { timeout: 120_000 }, async () => {
    const runs = await Promise.all(
      OF_7_0.map(async (policy) => {
        const { batch, profile } = await realServer();
        const dates: number[] = [];
        const real = await hitRatio(batch, policy, async () => {
          await sleep(PAUSE_MS);
          dates.push(Date.now());
        });
        return { policy, profile, dates, real };
      }),
    );
    // However the machine's load has paced the real rounds, the engine's fall on the same ticks of the LRU clock.
    for (const { policy, profile, dates, real } of runs) {
      const engine = new TestServer({ profile, startDate: dates[0] });
      const ours = await hitRatio(batchOf(engine), policy, (round) =>
        engine.server.machine.clock.runUntil((dates[round]! - dates[0]!) * 1000),
      );
      expect.soft(Math.abs(ours - real), `${policy}: ${ours}% against ${real}%`).toBeLessThan(3);
    }
  });
});

describe.skipIf(!hasRedis)('used_memory', () => {
  const [KEYS, BATCH] = [100_000, 500];

  async function growth(batch: Batch, write: (key: string) => string[]): Promise<number> {
    // A new stream reserves a whole node, which at the default size would come to 500 MB.
    await batch([['CONFIG', 'SET', 'stream-node-max-bytes', '256']]);
    const before = await info(batch, 'used_memory');
    for (let first = 0; first < KEYS; first += BATCH)
      await batch(Array.from({ length: BATCH }, (_, at) => write(`key:${first + at}`)));
    return (await info(batch, 'used_memory')) - before;
  }

  test.for([
    'SET hello EX 1000',
    'RPUSH task1 task2',
    'HSET name Alice age 25',
    'SADD red green',
    'ZADD 100 alice 95 bob',
    'XADD 1-1 sensor 20',
  ])('grows within 2% of Redis for 100,000 keys of %s', { timeout: 60_000 }, async (line) => {
    const [name, ...rest] = line.split(' ');
    const write = (key: string): string[] => [name!, key, ...rest];
    const { batch, profile } = await realServer();
    const real = await growth(batch, write);
    const ours = await growth(batchOf(new TestServer({ profile })), write);
    expect(Math.abs(ours / real - 1), `${ours} against ${real}`).toBeLessThan(0.02);
  });
});

test.skipIf(!hasRedis)('INFO memory and MEMORY STATS have the fields of Redis, in its order', async () => {
  const fields = async (batch: Batch): Promise<unknown[]> => {
    const [, memory, stats] = await batch([
      ['SET', 'a', '1'],
      ['INFO', 'memory'],
      ['MEMORY', 'STATS'],
    ]);
    return [memory!.match(/^\w+(?=:)/gm), stats!.match(/^(\*\d+|:|[a-z].*)/gm)];
  };
  expect(await fields(batchOf(new TestServer()))).toEqual(await fields((await realServer()).batch));
});

/** Valkey's table against the server that `REDSCOPE_REDIS` names. Hashes differ between the two, and sizes must not. */
import { expect, onTestFinished, test } from 'vitest';
import { TestServer } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { textOf } from './differential/pair';
import { startRedis } from './real-redis';

test.skipIf(!process.env.REDSCOPE_REDIS?.includes('valkey'))(
  'a set, a hash and a sorted set grow, shrink and rehash in step with Valkey’s',
  { timeout: 120_000 },
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const engine = new TestServer({ profile: redis.profile });
    const both = async (...args) => [textOf(engine.send(args).reply), textOf((await redis.send(args)).reply)];
    const send = (args) => engine.send(args) && redis.send(args);
    const dice = new Dice(1);
    const sizes = new Set();
    for (const [type, add, remove, find] of [
      ['set', (name) => ['SADD', 'k', name], 'SREM', 'SISMEMBER'],
      ['hash', (name) => ['HSET', 'k', name, 'v'], 'HDEL', 'HEXISTS'],
      ['zset', (name) => ['ZADD', 'k', '1', name], 'ZREM', 'ZSCORE'],
    ]) {
      await both('CONFIG', 'SET', `${String(type)}-max-listpack-entries`, '0');
      await both('DEL', 'k');
      const names = Array.from({ length: 240 }, (_, at) => `m${at}`);
      const script = [...names.map(add), ...names.slice(1).map((name) => [remove, 'k', name])];
      for (const [at, args] of script.entries()) {
        // How many entries have moved depends on the hashes, and so does the pace of shrinking, which is let finish.
        const lookups = at < names.length ? dice.between(0, 1) : 64;
        await Promise.all([args, ...Array(lookups).fill([find, 'k', 'absent'])].map((sent) => send(sent)));
        const [ours, theirs] = (await both('DEBUG', 'HTSTATS-KEY', 'k', ...(at < 7 ? ['full'] : []))).map(
          (text) => (text.includes('target') ? text.replace(/entries: \d+/g, '') : text),
        );
        expect(ours, args.join(' ')).toBe(theirs);
        sizes.add(/size: (\d+)/.exec(ours)[1]);
      }
    }
    expect([...sizes]).toEqual(['7', '14', '28', '56', '112', '224', '448']);

    await both('FLUSHALL', 'SYNC');
    for (const line of ['MSET a 1 b 2', 'DEBUG HTSTATS 0 full', 'EXPIRE a 100', 'DEBUG HTSTATS 0']) {
      const args = line.split(' ');
      expect(engine.send(args).raw, line).toBe((await redis.send(args)).raw);
    }
  },
);

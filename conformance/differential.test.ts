/**
 * The engine against real Redis. For a longer or another run:
 *
 *     DIFFERENTIAL_SEED=7 DIFFERENTIAL_COMMANDS=1000000 npx vitest run conformance/differential.test.ts
 *     REDSCOPE_REDIS=path/to/redis-6.2/src/redis-server npx vitest run conformance/differential.test.ts
 */
import { describe, expect, onTestFinished, test } from 'vitest';
import { compare } from './differential/compare';
import { pairWith } from './engine';
import { hasRedis, startRedis } from './real-redis';
import { laterForms } from './differential/generators/later';

function setting(name: string, usual: number): number {
  const value = Number(process.env[name] ?? usual);
  if (!Number.isSafeInteger(value) || value < 1) throw new Error(`${name} must be a positive whole number.`);
  return value;
}

const seed = setting('DIFFERENTIAL_SEED', 1);
const commands = Math.ceil(setting('DIFFERENTIAL_COMMANDS', 100_000) / 2);

describe.skipIf(!hasRedis)(`the engine answers as Redis does (seed ${seed})`, () => {
  test.for(['standard', 'tiny'] as const)(
    `in ${commands} commands with %s encoding limits`,
    { timeout: 60_000 + commands * 10 },
    async (limits) => {
      const redis = await startRedis();
      onTestFinished(() => redis.stop());

      const coverage = await compare(pairWith(redis, { seed }), {
        seed,
        limits,
        commands,
        rewrite: laterForms(redis.profile, seed),
      });
      expect(coverage.missing(redis.profile), 'never reached').toEqual([]);
    },
  );
});

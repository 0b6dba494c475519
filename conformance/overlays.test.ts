/** Bitmaps, HyperLogLogs, GEO sets and `SORT` against real Redis, in RESP2 and RESP3: every reply and its effects. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { Dice } from './differential/generators/dice';
import { compareStates, probe } from './differential/key-state';
import { Difference, describe as typed, requireEqual } from './differential/pair';
import { pairWith } from './engine';
import { bitmaps, geo, hyperLogLogs, sorting, spoil } from './overlay-generators';
import { hasRedis, startRedis } from './real-redis';
import { laterForms } from './differential/generators/later';

const seed = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const BATCH = 25;
const SHOWN_COMMANDS = /^(SETBIT|GETBIT|BIT|PF|GEO|SORT)/;

const FAMILIES = [
  { name: 'bitmaps', generate: bitmaps, commands: 7, rounds: 5000 },
  { name: 'HyperLogLogs', generate: hyperLogLogs, commands: 4, rounds: 1000 },
  { name: 'GEO sets', generate: geo, commands: 10, rounds: 3000 },
  { name: 'SORT', generate: sorting, commands: 2, rounds: 3000 },
];

async function connect() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return Object.assign(pairWith(redis, { seed }), { rewrite: laterForms(redis.profile, seed) });
}

async function compareKey(pair, key) {
  compareStates(key, await pair.each((send) => probe(send, key)));
  await pair.agree(['DEBUG', 'DIGEST-VALUE', key]);
}

/** How many changes the writes have counted for, which decides when a server saves. */
function changes(pair) {
  return pair.each(async (send) => {
    const { raw } = await send(['INFO', 'persistence']);
    return Number(/rdb_changes_since_last_save:(\d+)/.exec(raw)[1]);
  });
}

describe.skipIf(!hasRedis)(`the engine answers as Redis does (seed ${seed})`, () => {
  test.for(FAMILIES)('for $name', { timeout: 180_000 }, async ({ generate, commands, rounds }) => {
    const pair = await connect();
    const dice = new Dice(seed);
    const succeeded = new Set();
    const start = await changes(pair);
    for (let done = 0; done < rounds; done += BATCH) {
      await pair.send(['HELLO', dice.pick(['2', '3'])]);
      const batch = dice.times(BATCH, () => spoil(dice, generate(dice))).flatMap(pair.rewrite);
      try {
        const answers = await Promise.all(batch.map((command) => pair.agree(command)));
        answers.forEach(({ reply }, at) => {
          if (reply.type !== 'error' && SHOWN_COMMANDS.test(batch[at][0])) succeeded.add(batch[at][0]);
        });
        await pair.send(['HELLO', '2']);
        for (const key of ['a', 'b', 'c']) await compareKey(pair, key);
        const [expected, actual] = await changes(pair);
        requireEqual('Changes', `${expected - start[0]}`, `${actual - start[1]}`);
      } catch (error) {
        if (error instanceof Difference) error.message += `\nin the batch:\n${batch.map(typed).join('\n')}`;
        throw error;
      }
    }
    const lacksSortRo =
      generate === sorting && (await pair.reference(['SORT_RO', 'a'])).raw.includes('unknown command');
    expect(succeeded.size).toBe(commands - Number(lacksSortRo));
  });

  test('for a HyperLogLog as it grows to 100,000 elements', { timeout: 60_000 }, async () => {
    const pair = await connect();
    const forms = new Set();
    for (let added = 0, size = 1; added < 100_000; added += size, size = Math.ceil(size * 1.2)) {
      await pair.agree(['PFADD', 'a', ...Array.from({ length: size }, (_, i) => `visitor:${added + i}`)]);
      await pair.agree(['PFCOUNT', 'a']);
      await compareKey(pair, 'a');
      forms.add((await pair.agree(['PFDEBUG', 'ENCODING', 'a'])).raw);
    }
    expect([...forms]).toEqual(['+sparse\r\n', '+dense\r\n']);
  });
});

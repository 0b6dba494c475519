import { expect, test } from 'vitest';
import { start } from '../src/world/session.test-helpers';
import { TestServer } from '../src/engine/testing';
import { Dice, mutate, seeds } from './mutate';
import { INTERNAL_ERROR } from './support';

const words = new TestServer().run('CONFIG GET *').reply.items.map(({ text }) => text);
const LINES = words
  .flatMap((name, index) => (index % 2 === 0 ? [`${name} ${words[index + 1] || '""'}`] : []))
  .concat('# A comment', 'rename-command FLUSHALL ""', 'include other.conf', 'replicaof 127.0.0.1 6380');

test.for(seeds)('a spoilt redis.conf is refused, or gives a server that works (seed %i)', async (seed) => {
  const dice = new Dice(seed);
  const { session } = await start(1);
  let loaded = 0;
  for (let round = 0; round < 60; round++) {
    const text = dice.times(8, () => mutate(dice, dice.pick(LINES), LINES)).join('\n');
    await session.create({ seed, startDate: 0 });
    const checked = await session.checkFiles([{ name: 'redis.conf', data: Buffer.from(text) }], 0);
    const update = checked.ok && (await session.submit(1, `:load ${checked.hash}\nSET a 1\n:wait 2s\nINFO`));
    expect(JSON.stringify([checked, update]), text).not.toContain(INTERNAL_ERROR);
    if (update && update.status.running) loaded++;
  }
  expect(loaded).toBeGreaterThan(10);
});

import { expect, test } from 'vitest';
import { readLink, writeLink } from '../src/ui/features/share/link';
import { see, start } from '../src/world/session.test-helpers';
import { Dice, mutate, mutateData, seeds } from './mutate';
import { INTERNAL_ERROR, texts } from './support';

const SHARED = texts('src/ui/features/share/fixtures', '.json').map((text) => JSON.parse(text));

test.for(seeds)('a spoilt link names its problem, or is read as it was written (seed %i)', (seed) => {
  const dice = new Dice(seed);
  const link = writeLink(SHARED[0]);
  for (let round = 0; round < 500; round++) {
    const reading = readLink(mutate(dice, link.replace(/.{9}/g, '$& ')));
    if ('shared' in reading) expect(reading).toEqual(readLink(link));
    else expect(reading.problem.cause).toBeTypeOf('string');
  }
});

test.for(seeds)('a sound link to spoilt data opens, or leaves the present run (seed %i)', async (seed) => {
  const dice = new Dice(seed);
  const { session, stopEvery } = await start(1);
  stopEvery(20);
  const outcomes = new Set();
  for (let round = 0; round < 150; round++) {
    const data = mutateData(dice, dice.pick(SHARED));
    const { shared } = readLink(writeLink(data));
    const before = await see(session, 'keys', { db: 0, filter: '' });
    const opened = shared && (await session.open(shared.run));
    outcomes.add(opened?.ok);
    expect(JSON.stringify(opened ?? ''), JSON.stringify(data)).not.toContain(INTERNAL_ERROR);
    if (!opened?.ok) expect(await see(session, 'keys', { db: 0, filter: '' })).toEqual(before);
  }
  expect(outcomes).toEqual(new Set([undefined, true, false]));
});

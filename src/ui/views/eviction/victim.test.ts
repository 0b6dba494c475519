import { expect, it } from 'vitest';
import { Session } from '../../../world/session';
import { layoutVictim } from './victim';

const OPTIONS = { width: 750, height: 320, squeeze: 0, language: 'en', details: false };
const distinct = (items) => new Set(items.map(({ id }) => id)).size;

it('gives a key that stands in the pool twice two IDs, or one chip would never leave the page', async () => {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed: 1, startDate: 1_700_000_000_000 });
  await session.submit(1, 'DEBUG POPULATE 8\nCONFIG SET maxmemory-policy allkeys-lru');
  const { trace } = await session.submit(1, 'MULTI\nCONFIG SET maxmemory 1\nEXEC\nPING');
  const frames = trace.trace.steps.map(({ frame }) => frame).filter(({ view }) => view === 'eviction');
  expect(frames.some(({ pool }) => distinct(pool) < pool.length)).toBe(true);
  for (const frame of frames) {
    const { items } = layoutVictim(frame, OPTIONS);
    expect(distinct(items)).toBe(items.length);
    expect(frame.pool.filter(({ mark }) => mark === 'victim').length).toBeLessThan(2);
  }
});

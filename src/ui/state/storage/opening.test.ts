import { expect, test, vi } from 'vitest';
import { guarded, takeUnfinished } from './opening';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, text) => stored.set(key, text),
  removeItem: (key) => stored.delete(key),
});

test('a replay that is still under way is not unfinished, and one that failed is told once', async () => {
  let fail;
  const replay = guarded('run', () => new Promise((_, reject) => (fail = reject)));
  expect(await takeUnfinished()).toBeNull();
  fail(new Error('The worker died'));
  await expect(replay).rejects.toThrow('died');
  expect(await takeUnfinished()).toBe('run');
  expect(await takeUnfinished()).toBeNull();
});

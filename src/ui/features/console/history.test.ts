import { expect, test, vi } from 'vitest';
import { WITH_PASSWORD, WITHOUT_PASSWORD } from '../../../world/passwords/passwords.test-helpers';

const KEY = 'redscope.history';

test('lines with passwords are purged from the stored history, and never join it', async () => {
  const lines = [...WITH_PASSWORD, ...WITHOUT_PASSWORD];
  const stored = new Map([[KEY, JSON.stringify({ state: { lines }, version: 0 })]]);
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key),
    setItem: (key, text) => stored.set(key, text),
  });
  const { history, remember, startHistory } = await import('./history');
  startHistory();
  expect(JSON.parse(stored.get(KEY)!).state.lines).toEqual(WITHOUT_PASSWORD);

  remember([...WITH_PASSWORD, 'PING']);
  expect(history()).toEqual([...WITHOUT_PASSWORD, 'PING']);
  expect(stored.get(KEY)).not.toContain('s3cret');
});

import { expect, test, vi } from 'vitest';
import { WITH_PASSWORD, WITHOUT_PASSWORD } from '../../../world/passwords/passwords.test-helpers';

const KEY = 'redscope.history';

async function openTab() {
  vi.resetModules();
  const tab = await import('./history');
  tab.startHistory();
  return tab;
}

function storing(lines: string[]) {
  const stored = new Map([[KEY, JSON.stringify({ state: { lines }, version: 0 })]]);
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key),
    setItem: (key, text) => stored.set(key, text),
  });
  return stored;
}

test('two tabs each recall their own lines, and the lines of both are stored', async () => {
  storing(['PING']);
  const [first, second] = [await openTab(), await openTab()];
  first.remember(['SET a 1']);
  second.remember(['SET b 2']);
  first.remember(['SET c 3']);
  second.remember(['SET d 4']);
  expect(first.history()).toEqual(['PING', 'SET a 1', 'SET c 3']);
  expect((await openTab()).history()).toEqual(['PING', 'SET a 1', 'SET b 2', 'SET c 3', 'SET d 4']);
});

test('lines with passwords are purged from the stored history, and never join it', async () => {
  const stored = storing([...WITH_PASSWORD, ...WITHOUT_PASSWORD]);
  const { history, remember } = await openTab();
  expect(JSON.parse(stored.get(KEY)!).state.lines).toEqual(WITHOUT_PASSWORD);

  remember([...WITH_PASSWORD, 'PING']);
  expect(history()).toEqual([...WITHOUT_PASSWORD, 'PING']);
  expect(stored.get(KEY)).not.toContain('s3cret');
});

import { expect, test, vi } from 'vitest';

const DAY = 86_400_000;

/** For visits on each of these days, whether a backup was offered. */
async function offersOn(days: number[], isSecureContext: boolean, granted: boolean) {
  const stored = new Map();
  const persist = vi.fn(() => Promise.resolve(granted));
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  vi.stubGlobal('isSecureContext', isSecureContext);
  vi.stubGlobal('navigator', isSecureContext ? { storage: { persist } } : {});
  const offers = [];
  for (const day of days) {
    vi.resetModules();
    vi.setSystemTime(1_700_000_000_000 + day * DAY);
    const [{ safeguard }, { useNotices }] = await Promise.all([
      import('./safeguard'),
      import('../../../state/notices'),
    ]);
    await safeguard();
    await safeguard();
    offers.push(useNotices.getState().notices.some(({ kind }) => kind === 'backup'));
  }
  return { offers, asked: persist.mock.calls.length };
}

test('a browser that promises to keep the work is asked once a visit, and no backup is offered', async () => {
  expect(await offersOn([0, 9], true, true)).toEqual({ offers: [false, false], asked: 2 });
});

test.each([true, false])('otherwise one is, every few days (secure context: %s)', async (secure) => {
  expect((await offersOn([0, 1, 4], secure, false)).offers).toEqual([true, false, true]);
});

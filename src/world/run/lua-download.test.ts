import { beforeEach, expect, test, vi } from 'vitest';

const network = vi.hoisted(() => ({ failures: 0 }));

vi.mock('#lua-binary', async (original) => {
  const { readLuaBinary } = await original();
  return {
    readLuaBinary: () => (network.failures-- > 0 ? Promise.reject(new Error('offline')) : readLuaBinary()),
  };
});

beforeEach(() => void vi.resetModules());

const INCR = `EVAL "return redis.call('INCR', 'n')" 0`;

test.each([
  ['a script', '', INCR],
  ['a transaction with a script', `MULTI\nINCR before\n${INCR}`, 'EXEC'],
])(
  '%s for which Lua could not be fetched is undone, and counts once when it is retried',
  async (_, setup, line) => {
    const { Session } = await import('../session');
    const start = () => new Session({ now: () => 0, pause: () => Promise.resolve() });
    const session = start();
    await session.submit(1, setup);
    network.failures = 1;
    const failed = await session.submit(1, line);
    expect(failed.lines).toEqual([]);
    expect(failed.entries.at(-1).output).toMatchObject([
      { kind: 'refused', text: { en: expect.stringContaining('Lua could not be loaded') } },
    ]);
    expect(failed.status.databases).toEqual([]);

    await session.submit(1, line);
    const reopened = start();
    expect(await reopened.open(await session.look(async ({ run }) => run))).toMatchObject({ diverged: null });
    expect((await reopened.submit(1, 'GET n')).entries.at(-1).output).toEqual([
      { kind: 'reply', text: '"1"' },
    ]);
  },
);

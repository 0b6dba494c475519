import { describe, expect, it } from 'vitest';
import { momentAt, reopen, see, start } from '../session.test-helpers';

const MINUTE = 60e6;

async function typed(setup: string, line: string, options = {}) {
  const user = await start(0, options);
  await user.submit(setup);
  const { at } = (await user.submit(line)).lines.at(-1);
  const journey = () => see(user.session, 'journey', { at });
  const next = async () => (await user.session.advanceJourney(at, MINUTE)).status.now;
  return { ...user, at, journey, next };
}

describe('a journey', () => {
  it.each([
    ['everysec', false, 2e6],
    ['no', true, 36e6],
  ])('ends at the very instant when the write is on the disk, under %s', async (policy, byKernel, within) => {
    const setup = `CONFIG SET appendonly yes appendfsync ${policy}\n:wait 2s\nSET a 1`;
    const { session, at, journey, next } = await typed(setup, 'SET b 2');
    expect((await journey()).arrivals).toEqual([{ kind: 'fsync', byKernel, at: null }]);
    const now = await next();
    expect((await journey()).arrivals).toEqual([{ kind: 'fsync', byKernel, at: now }]);
    expect(now - at).toBeLessThan(within);
    const placeAt = async (time: number) =>
      (await see(session, 'disk', true, await momentAt(session, time))).writes.recent.at(-1).place;
    expect([await placeAt(now - 1), await placeAt(now)]).toEqual(['cache', 'disk']);
  });

  it('reaches each replica when that has the key, and one that is cut off only after the repair', async () => {
    const { session, submit, journey, next } = await typed(':isolate 6381', 'SET a 1', {
      topology: 'replicas',
    });
    const now = await next();
    expect((await journey()).arrivals).toMatchObject([
      { name: 'B', at: now },
      { name: 'C', at: null },
    ]);
    await session.lookAt(6380);
    const keysAt = async (time: number) =>
      (await see(session, 'keys', { db: 0, filter: '' }, await momentAt(session, time))).total;
    expect([await keysAt(now - 1), await keysAt(now)]).toEqual([0, 1]);
    await submit(':heal\n:wait 5s');
    expect((await journey()).arrivals[1].at).toBeGreaterThan(now);
  });

  it('has nothing to come of a read, however much others write', async () => {
    const { journey } = await typed('CONFIG SET appendonly yes\n:wait 1s\n:app', 'GET a', {
      topology: 'replicas',
    });
    const { before, after, arrivals } = await journey();
    expect([arrivals, after.writes, after.offset]).toEqual([[], before.writes, before.offset]);
  });

  it('gives up the fsync that a power cut has forestalled', async () => {
    const { submit, journey } = await typed('CONFIG SET appendonly yes\n:wait 2s\nSET a 1', 'SET b 2');
    await submit(':powercut\n:restart\nSET c 3\nSET d 4\nSET e 5\n:wait 3s');
    expect((await journey()).arrivals).toEqual([]);
  });

  it('follows a child to its end, and is the same in a replay', async () => {
    const { run, at, advance, journey } = await typed('SET a 1', 'BGSAVE');
    await advance(1e6);
    const { arrivals } = await journey();
    expect(arrivals).toMatchObject([
      { kind: 'saved', file: 'dump.rdb' },
      { kind: 'reaped', ok: true },
    ]);
    expect(arrivals[0].at).toBeLessThan(arrivals[1].at);
    expect((await see((await reopen(run)).session, 'journey', { at })).arrivals).toEqual(arrivals);
  });

  it('waits for a blocked client only if time alone will answer it', async () => {
    const timed = await typed('PING', 'BLPOP jobs 3');
    const now = await timed.next();
    expect((await timed.journey()).arrivals).toEqual([{ kind: 'answer', empty: true, at: now }]);
    expect(now).toBeGreaterThan(3e6);
    expect((await (await typed('PING', 'BLPOP jobs 0')).journey()).arrivals).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { printed, reopen, start } from '../session.test-helpers';

const stateOf = async (session, name) =>
  (await session.labFrame()).workers.find((worker) => worker.name === name).state;
const countsOf = async (session) => (await session.labFrame()).counts;

describe('a race by hand', () => {
  it('leaves a lock for ever when a worker dies between two commands', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks');
    expect(await ask(':lab step a')).toMatch(
      /^A SETNX lock 1 -> 1\nA is at: yield\* redis\('EXPIRE', 'lock', 30\);$/,
    );
    expect(await ask(':lab code')).toMatch(/SETNX.*<- B C\n[^<]*EXPIRE.*<- A\n/);
    expect(await ask(':lab crash A')).toContain('Violation: A died');
    expect(await ask(':wait 1h\nTTL lock')).toBe('(integer) -1');
    expect(await ask(':lab step A')).toContain(':lab resume A');
    await ask(':lab resume A');
    expect(await stateOf(session, 'A')).toBe('held');
    expect(await ask(':lab step A')).toContain('SETNX lock 1 -> 0');
  });

  it('keeps a watchdog going for a held worker, and not for a paused one', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks watchdog\n:lab step A A\n:wait 65s');
    expect(await ask('HGETALL lock')).toMatch(/"A:\d"\n2\) "1"/);
    expect(await ask('TTL lock')).toBe('(integer) 25');
    await ask(':lab step B B B B');
    expect((await session.labFrame()).steps.at(-1)).toMatchObject({
      label: 'message on unlocked',
      result: null,
    });
    await ask(':lab pause A\n:wait 30s\n:lab step B B');
    expect(await countsOf(session)).toMatchObject({ overlap: 1 });
  });

  it('wakes a waiter by a message', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks lease\n:lab step A B B B B A A');
    const { steps, now } = await session.labFrame();
    expect(steps.findLast(({ worker }) => worker === 'B').result).toBe('lock');
    expect(now).toBeLessThan(8000);
  });

  it('shows that a worker which has only been stepped can go on', async () => {
    const { ask, session } = await start();
    await ask(':lab start breakdown\n:wait 1s\n:lab step A');
    expect(await stateOf(session, 'A')).toBe('held');
    await ask(':lab resume A\n:wait 1s');
    expect(await stateOf(session, 'A')).not.toBe('held');
  });
});

describe('a lab in a run', () => {
  it.each([
    ':lab start flash-sale release\n:wait 1s\n:lab pause B\nINCR stock\n:lab crash A\n:wait 2s\n:lab resume A B',
    ':lab start redlock\n:wait 12s\n:lab race redlock fencing\n:lab step A B A B',
  ])('replays to the same frame: %s', async (script) => {
    const live = await start();
    const { entries } = await live.submit(script);
    expect(entries.filter(({ line, client }) => client !== null && line === null)).toEqual([]);
    await live.advance(300_000);
    await live.session.labFrame();
    expect(await (await reopen(live.run)).session.labFrame()).toEqual(await live.session.labFrame());
  });

  it('rewinds', async () => {
    const { ask, session } = await start();
    await ask(':lab race flash-sale\n:lab step A B A B A B');
    expect(await countsOf(session)).toMatchObject({ oversold: 1 });
    await session.rewind(0);
    expect(await countsOf(session)).toMatchObject({ oversold: 0 });
  });

  it('records a finish that was stopped as the wait that it came to', async () => {
    const live = await start(1);
    await live.submit(':lab start multilevel');
    live.stopAtPause(3);
    const { lines } = await live.submit(':lab finish');
    expect(lines[0].text).toMatch(/^:wait /);
    expect(await (await reopen(live.run)).session.labFrame()).toEqual(await live.session.labFrame());
  });

  it('compares the versions as they would run, and changes nothing', async () => {
    const { ask, session } = await start();
    await ask(':wait 1234567us\n:lab start breakdown mutex rate 10\n:lab finish');
    const before = await session.labFrame();
    const { versions } = await session.compareLab();
    expect(versions.map(({ counts }) => counts.stampede > 0)).toEqual([true, false, false, false]);
    expect(versions[1].counts).toEqual(before.counts);
    expect(await session.labFrame()).toEqual(before);
  });

  it('leaves one running server behind', async () => {
    const { submit } = await start();
    expect(
      (await submit(':lab start redlock redlock\n:wait 15s')).status.nodes.map(({ state }) => state),
    ).toEqual(['off', ...Array(4).fill('up')]);
    expect((await submit(':lab stop')).status).toMatchObject({ lab: null, nodes: [{ state: 'up' }] });
  });

  it('measures a Bloom filter’s false positives close to the formula', async () => {
    const { ask, session } = await start();
    for (const version of ['bloom bits 512 hashes 2', 'bloom', 'cuckoo']) {
      await ask(`:lab race penetration ${version}`);
      const { facts, exhibit } = await session.labFrame();
      const [measured, formula] = facts.map(({ value }) => parseFloat(value));
      expect(Math.abs(measured / formula - 1), version).toBeLessThan(0.25);
      if (exhibit.bits === 1)
        expect(await ask('BITCOUNT bloom')).toBe(`(integer) ${exhibit.cells.filter(Boolean).length}`);
    }
  });

  it('outlives whatever the console does to its keys and its server', async () => {
    const { ask, session } = await start();
    await ask(
      ':lab start job-queues stream\n:wait 2s\nSET jobs 1\n:wait 2s\n:crash\n:wait 2s\n:restart\n:lab finish',
    );
    const { steps, running } = await session.labFrame();
    expect(steps.findLast(({ kind }) => kind === 'error').label).toMatch(/^(WRONGTYPE|NOGROUP)/);
    expect(running).toBe(false);
  });
});

describe('a bad line', () => {
  it.each([
    [':lab dance', 'Choose from start, race'],
    [':lab start', 'Name a lab'],
    [':lab start constructor', 'is not a lab'],
    [':lab start locks best', 'Choose from setnx'],
    [':lab start locks token slow 7', 'Choose from 0, 20'],
    [':lab start locks token slow', 'Name a value'],
    [':lab start locks token fast 1', 'is not a control'],
    [':lab step', 'Name a worker: A, B, C'],
    [':lab step A Z', '“Z” is not a worker'],
    [':lab finish', 'has no end'],
    [':lab stop now', 'Nothing may follow'],
  ])('%s says why, and changes nothing', async (line, why) => {
    const { submit, session } = await start();
    await submit(':LAB Race LOCKS Token slow 20%');
    const before = await session.labFrame();
    const update = await submit(line);
    expect(printed(update)).toContain(why);
    expect(update.lines).toEqual([]);
    expect(await session.labFrame()).toEqual(before);
  });

  it('does not take over a database that holds the user’s keys', async () => {
    const { ask } = await start();
    expect(await ask('SET mine 1\n:lab start locks\nGET mine')).toMatch(/holds keys.*\n"1"$/);
  });

  it('says why a lab could not begin', async () => {
    const { ask, session } = await start();
    expect(await ask('CONFIG SET maxmemory 1\n:lab start flash-sale')).toContain('could not begin: OOM');
    expect(await session.labFrame()).toBeNull();
  });
});

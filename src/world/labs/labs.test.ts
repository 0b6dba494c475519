import { describe, expect, it } from 'vitest';
import { DEFAULT_BUILD } from '../../engine/machine/profile';
import { loadApp } from '../../labs/kit/app';
import { printed, reopen, see, start } from '../session.test-helpers';
import { World } from '../machines/world';
import { openLab } from './bench';
import { readChoice } from './choice';

const stateOf = async (session, name) =>
  (await see(session, 'lab')).workers.find((worker) => worker.name === name).state;
const countsOf = async (session) => (await see(session, 'lab')).counts;

describe('a race by hand', () => {
  it('leaves a lock for ever when a worker dies between two commands', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks');
    expect(await ask(':lab step a')).toMatch(
      /^A SETNX lock 1 -> 1\nA is at: await redis\('EXPIRE', 'lock', 30\);$/,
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
    expect((await see(session, 'lab')).steps.at(-1)).toMatchObject({
      label: 'message on unlocked',
      result: null,
    });
    await ask(':lab pause A\n:wait 30s\n:lab step B B');
    expect(await countsOf(session)).toMatchObject({ overlap: 1 });
  });

  it.each(['locks watchdog', 'lock-kinds reentrant', 'lock-kinds read-write reads 0'])(
    'renews the lock of %s from the step that takes it',
    async (lab) => {
      const { ask } = await start();
      await ask(`:lab race ${lab}\n:lab step A\n:wait 65s`);
      expect(await ask(':lab step B')).toMatch(/^B .* -> \d+\n/);
      expect(await ask('TTL lock')).toBe('(integer) 25');
    },
  );

  it('counts two holders from the step that grants the second lock', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks watchdog\n:lab step A\n:lab pause A\n:wait 31s');
    expect(await ask(':lab step B')).toContain('B and A both hold the lock');
    await ask(':lab step B A');
    expect(await countsOf(session)).toMatchObject({ overlap: 1 });
  });

  it('wakes a waiter by a message', async () => {
    const { ask, session } = await start();
    await ask(':lab race locks lease\n:lab step A B B B B A A');
    const { steps, now } = await see(session, 'lab');
    expect(steps.findLast(({ worker }) => worker === 'B').result).toBe('lock');
    expect(now).toBeLessThan(8000);
  });

  it('does not let living readers keep a dead one’s share of a lock', async () => {
    const { ask, session } = await start();
    await ask(':lab race lock-kinds read-write reads 100\n:lab step A A B B\n:lab crash A\n:wait 35s');
    expect((await see(session, 'lab')).incidents).toHaveLength(1);
    expect(await ask('HLEN lock')).toBe('(integer) 3');
    await ask(':lab step B B');
    expect(await ask('EXISTS lock')).toBe('(integer) 0');
  });

  it('shows that a worker which has only been stepped can go on', async () => {
    const { ask, session } = await start();
    await ask(':lab start breakdown\n:wait 1s\n:lab step A');
    expect(await stateOf(session, 'A')).toBe('held');
    await ask(':lab resume A\n:wait 1s');
    expect(await stateOf(session, 'A')).not.toBe('held');
  });
});

describe('a checker', () => {
  it.each([
    ['a reload just after another', 'breakdown', ':wait 5s\n:lab step A A B', { stampede: 1 }],
    [
      'none after a second look',
      'breakdown logical',
      ':wait 5s\n:lab step A B A A\n:wait 1s\n:lab step B B\n:wait 1s',
      { stampede: 0, queries: 1 },
    ],
    [
      'a price typed in the console',
      'multilevel',
      ':lab step A A A\nSET price 5\n:lab step B\n:wait 2s\n:lab step A',
      { stale: 1 },
    ],
    [
      'a message that came too soon',
      'multilevel pubsub',
      ':lab step A A Admin Admin A\n:wait 2s\n:lab step A',
      { stale: 1 },
    ],
    [
      'no half-made version',
      'multilevel versions',
      ':lab step A A A A Admin Admin\n:lab crash Admin\n:wait 2s\n:lab step A A',
      { stale: 0 },
    ],
    ['an item lost with its seller', 'flash-sale once', ':lab step A\n:lab crash A', { unpaid: 1 }],
    [
      'none that a deadline brings back',
      'flash-sale release',
      ':lab step A\n:lab crash A\n:wait 5s',
      { unpaid: 0 },
    ],
    ['a permit lost with its holder', 'lock-kinds semaphore', ':lab step A\n:lab crash A', { leaked: 1 }],
  ])('counts %s', async (_, lab, script, counts) => {
    const { ask, session } = await start();
    await ask(`:lab race ${lab}\n${script}`);
    expect(await countsOf(session)).toMatchObject(counts);
  });

  it('times a stale value while the binlog’s reader is away', async () => {
    const { ask, session } = await start();
    await ask(':lab race consistency binlog\n:lab step R1 R1 R1 W1\n:wait 5s\n:lab step R1');
    expect(Math.round((await countsOf(session)).lag / 1000)).toBe(5);
  });

  it('times a stale value while nobody is stepped, until the console deletes it', async () => {
    const { ask, session } = await start();
    const seconds = async () => Math.round((await countsOf(session)).lag / 1000);
    await ask(':lab race consistency delete-second\n:lab step R1 R1 W1 W1 R1\n:wait 30s');
    expect(await countsOf(session)).toMatchObject({ stale: 1, lag: 30_002 });
    await ask('DEL price\n:wait 30s');
    expect(await seconds()).toBe(30);
    await ask(':lab step R2');
    expect(await seconds()).toBe(30);
  });

  it('shows the crash that lost a job', async () => {
    const { ask, session } = await start();
    await ask(':lab race job-queues\n:lab step Producer A\n:lab crash A\n:wait 10s\n:lab step B B');
    const [{ worker, steps }] = (await see(session, 'lab')).violations;
    expect([worker, steps.at(-1).kind]).toEqual(['A', 'crash']);
  });

  it('still knows the holders at the end', async () => {
    const { ask, session } = await start();
    await ask(':lab start lock-kinds nested 100\n:lab finish');
    expect((await see(session, 'lab')).facts[0].value).toMatch(/^[A-D]: lock$/);
  });
});

describe('the user’s keys', () => {
  it('outlive every start, while the last lab’s go', async () => {
    const { ask } = await start();
    await ask('SET before 1\n:lab race flash-sale\nSET during 1\n:lab race flash-sale lua\n:lab race locks');
    expect(await ask('MGET before during stock')).toBe('1) "1"\n2) "1"\n3) (nil)');
  });

  it.each([
    ['SET lock 1', 'locks', 'lock (database 0'],
    [':lab race locks\nSET stock 1', 'flash-sale', 'stock (database 0'],
    ['SELECT 3\nSET mine 1', 'avalanche', 'mine (database 3'],
    [':lab race redlock redlock\n:connect 6381\nSET mine 1', 'locks', 'mine (database 0 of 6381'],
  ])('after %j keep %s from starting', async (script, lab, why) => {
    const { ask } = await start();
    await ask(script);
    expect(await ask(`:lab start ${lab}`)).toContain(why);
    expect(await ask('DBSIZE')).toBe('(integer) 1');
  });

  it('stay on the disk of a server that is down', async () => {
    const { ask } = await start();
    await ask(':lab race locks\nSET mine 1\nSAVE\n:crash');
    expect(await ask(':lab race locks')).toContain('needs a running server');
    await ask(':lab stop\n:restart');
    expect(await ask('GET mine')).toBe('"1"');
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
    await see(live.session, 'lab');
    expect(await see((await reopen(live.run)).session, 'lab')).toEqual(await see(live.session, 'lab'));
  });

  it('rewinds', async () => {
    const { ask, session } = await start();
    await ask(':lab race flash-sale\n:lab step A B A B A B');
    expect(await countsOf(session)).toMatchObject({ oversold: 1 });
    await session.rewind({ line: 0, at: null });
    expect(await countsOf(session)).toMatchObject({ oversold: 0 });
  });

  it('records a finish that was stopped as the wait that it came to', async () => {
    const live = await start(1);
    await live.submit(':lab start multilevel');
    live.stopAtPause(3);
    const { lines } = await live.submit(':lab finish');
    expect(lines[0].text).toMatch(/^:wait /);
    expect(await see((await reopen(live.run)).session, 'lab')).toEqual(await see(live.session, 'lab'));
  });

  it('compares the versions as they would run, and changes nothing', async () => {
    const { ask, session } = await start();
    await ask(':wait 1234567us\n:lab start breakdown mutex rate 10\n:lab finish');
    const before = await see(session, 'lab');
    const { versions } = await session.compareLab();
    expect(versions.map(({ counts }) => counts.stampede > 0)).toEqual([true, false, false, false]);
    expect(versions[1].counts).toEqual(before.counts);
    expect(await see(session, 'lab')).toEqual(before);
  });

  it('loses the same jobs from the same point between Redis’s ticks, whatever ran before', async () => {
    const counts = async (before) => {
      const { ask } = await start(0, { seed: 1 });
      await ask(`${before}\n:lab start job-queues`);
      return ask(':lab finish');
    };
    const first = await counts('');
    expect(first).toMatch(/Jobs lost: [1-9]/);
    expect(await counts(':lab start locks\n:wait 3s')).toBe(first);
    expect(await counts(':wait 3010ms')).toBe(await counts(':wait 10ms'));
  });

  it('leaves one running server behind', async () => {
    const { submit } = await start();
    expect(
      (await submit(':lab start redlock redlock\n:wait 15s')).status.nodes.map(({ state }) => state),
    ).toEqual(['off', ...Array(4).fill('up')]);
    expect((await submit(':lab stop')).status).toMatchObject({ lab: null, nodes: [{ state: 'up' }] });
  });

  it('lets Sentinels promote the replica, and leaves a master behind', async () => {
    const { ask, submit } = await start();
    await ask(':lab race redlock sentinel\n:lab step A');
    const { events } = await submit(':lab crash Master\n:wait 4s');
    expect(events.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['sentinel.elected', 'sentinel.switch']),
    );
    expect(await ask(':lab step B')).toContain('B and A both hold the lock');
    expect(await ask(':restart 6379\n:wait 15s\nROLE')).toContain('slave');
    expect((await submit(':lab stop')).status.nodes).toMatchObject([{ role: 'master', state: 'up' }]);
  });

  it('links no Redlock node to another', async () => {
    const { lab, choice } = await readChoice(['redlock', 'redlock'], true);
    const world = new World({ seed: 1, startDate: 0, profile: DEFAULT_BUILD });
    const scene = openLab(world, await loadApp(lab, choice));
    while (scene.beganAt === null) world.clock.runNext();
    expect(world.network.links.unusual().map(({ from, to }) => from === 'app' || to === 'app')).toEqual(
      Array(10).fill(true),
    );
  });

  it('changes no setting, and tells of its power cut', async () => {
    const { ask, session } = await start();
    await ask(':lab start redlock');
    expect(await ask('CONFIG GET repl-diskless-sync-delay')).toContain('"5"');
    await ask(':wait 15s');
    expect((await see(session, 'lab')).incidents.map(({ label }) => label.en)).toEqual(['power cut']);
    const { events } = await see(session, 'history', {
      from: 0,
      to: Infinity,
      heartbeats: false,
      app: false,
    });
    expect(events.map(({ kind }) => kind).filter((kind) => /powercut|exit/.test(kind))).toEqual([
      'world.powercut',
    ]);
  });

  it('measures a Bloom filter’s false positives close to the formula', async () => {
    const { ask, session } = await start();
    for (const version of ['bloom bits 512 hashes 2', 'bloom', 'cuckoo']) {
      await ask(`:lab race penetration ${version}`);
      const { facts, exhibit } = await see(session, 'lab');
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
    const { steps, running } = await see(session, 'lab');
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
    const before = await see(session, 'lab');
    const update = await submit(line);
    expect(printed(update)).toContain(why);
    expect(update.lines).toEqual([]);
    expect(await see(session, 'lab')).toEqual(before);
  });

  it('says why a lab could not begin', async () => {
    const { ask, session } = await start();
    expect(await ask('CONFIG SET maxmemory 1\n:lab start flash-sale')).toContain('could not begin: OOM');
    expect(await see(session, 'lab')).toBeNull();
  });
});

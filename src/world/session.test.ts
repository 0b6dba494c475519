import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Heap } from '../engine/machine/heap';
import { DEBUG_SYNTAX } from './console/debug-syntax';
import { expectReplayable, picture, printed, reopen, start } from './session.test-helpers';

/** The fifth key starts a rehash, which the cron finishes. */
const FIVE_KEYS = 'MSET a 1 b 1 c 1 d 1\nSET e 1';

afterEach(() => vi.restoreAllMocks());

describe('the console', () => {
  test('a command takes a round trip, and comes with its trace', async () => {
    const { submit, session } = await start();
    const update = await submit('SET 名字 "你 好"\nGET 名字');
    expect(printed(update)).toBe('OK\n"你 好"');
    expect(update.lines[1].at).toBeGreaterThan(100);
    expect(update.lines[1].at).toBeLessThan(120);
    expect(update.trace.id).toBe(update.entries[1].trace);
    expect(update.trace.trace.after.key.name.label).toBe('名字');
    expect(await session.complete(1, 'GET 名')).toEqual({ from: 4, candidates: ['名字'] });
  });

  test('each client has its own database, until it quits', async () => {
    const { submit, ask } = await start();
    const update = await submit('SELECT 2\nSET a 1\nSELECT 99\n:client 2\nGET a\n:db 2 GET a\nGET a');
    expect(printed(update)).toBe('OK\nOK\n(error) ERR DB index is out of range\n(nil)\n"1"\n(nil)');
    expect(update.client).toBe(2);
    expect(update.status.clients.map(({ prompt }) => prompt)).toEqual([
      '127.0.0.1:6379[2]> ',
      '127.0.0.1:6379> ',
    ]);
    expect(await ask('quit\nGET a')).toMatch(/Disconnected.*\n\(nil\)$/);
  });

  test("its hints for DEBUG agree with the server's help", async () => {
    const { ask } = await start();
    const listed = (await ask('DEBUG HELP'))
      .match(/(?<=\d\) )[A-Z-]+\b.*/g)
      .filter((line) => !/^(DEBUG|HELP)/.test(line));
    expect(listed).toEqual(
      [...DEBUG_SYNTAX].map(([name, syntax]) => `${name.toUpperCase()} ${syntax}`.trim()),
    );
  });

  test(':db runs nothing if there is no such database', async () => {
    const { ask } = await start();
    expect(await ask(':db 99 2 SET a 1\nDBSIZE')).toMatch(/out of range\n\(integer\) 0$/);
  });

  test('a client that the server drops connects again', async () => {
    const { ask } = await start();
    expect(await ask('SELECT 1\nSET a 1\n1 QUIT\n:wait 1ms\nGET a')).toBe('OK\nOK\nOK\n"1"');
  });

  test('the run holds lines as they ran, and only those that did', async () => {
    const { submit } = await start();
    const { lines, entries } = await submit(
      'HELP\nGET a # note\nSET a "b\nCLEAR\n:nope\n3 INCR n\nTIME\nmaxmemory 1mb',
    );
    expect(lines.map(({ text, reply }) => [text, reply?.length])).toEqual([
      ['GET a', 8],
      ['3 INCR n', 8],
      ['TIME', undefined],
    ]);
    expect(entries.map(({ line }) => line)).toEqual([null, 0, null, null, null, 1, 2, null]);
  });

  test(':literal sends what redis-cli would, and replays so', async () => {
    const world = await start();
    expect(await world.ask(':literal\nRPUSH l a # b\n:literal off\nRPUSH l a # b')).toMatch(
      /\(integer\) 3\n[^]*\(integer\) 4$/,
    );
    await expectReplayable(world);
  });

  test('nothing that is shown can act on a terminal', async () => {
    const { submit } = await start();
    const bad = '\x1b[2J\x07\u202e';
    const lines = [
      '$',
      'ECHO $',
      ':$',
      'HELP $',
      'save $',
      'redis-cli -h $ GET $',
      'redis-cli -$',
      'SET a b"$',
      'CONFIG SET $ 1',
      'redis-server --$ $',
    ];
    const { entries } = await submit(lines.map((line) => line.replaceAll('$', bad)).join('\n'));
    expect(entries).toHaveLength(lines.length);
    expect(JSON.stringify(entries)).not.toMatch(/\\u00[01]|\u202e/);
  });
});

describe('time', () => {
  test('a key expires during :wait', async () => {
    const { ask } = await start();
    expect(await ask('SET a 1 EX 10\n:wait 9s\nTTL a\n:wait 1001ms\nGET a')).toBe('OK\n(integer) 1\n(nil)');
  });

  test('a repeated line ends on the last of its landmarks', async () => {
    const world = await start();
    await world.submit("1000 EVAL \"redis.call('SADD', 's', 'm' .. redis.call('INCR', 'n'))\" 0");
    const grown = world.entries[0].landmarks.filter(({ kind }) => kind === 'rehashStart');
    expect(grown.map(({ to }) => to)).toEqual([8, 16, 1024]);
  });

  test("the cron's landmarks are entries, live and on replay", async () => {
    const world = await start();
    await world.submit(`${FIVE_KEYS}\n:wait 1s`);
    expect(world.entries.map(({ client, landmarks }) => [client, landmarks[0]?.kind])).toEqual([
      [1, undefined],
      [1, 'rehashStart'],
      [1, undefined],
      [null, 'rehashEnd'],
    ]);
    expect((await reopen(world.run)).opened.entries).toEqual(world.entries);
  });

  test('advance gives the trace of background work', async () => {
    const { submit, advance } = await start();
    await submit(FIVE_KEYS);
    expect((await advance(1e6)).trace.trace.cause).toBe('cron');
    expect(await advance(1e6)).toMatchObject({ trace: null, entries: [] });
  });
});

describe('a breakpoint', () => {
  test('holds a paste, and hands back the rest', async () => {
    const { session, submit } = await start();
    session.setBreakpoints(['conversion']);
    const update = await submit(`:client 2\nSADD s 1\nSADD s a\n# note\n${'PING\n'.repeat(5)}`);
    expect(update.hit).toMatchObject({ kind: 'conversion', key: 's' });
    expect(update.trace.trace.landmarks).toContainEqual(update.hit);
    expect(update.remaining).toEqual([':client 2', ...Array(5).fill('PING')]);
    expect((await submit(update.remaining.join('\n'))).lines).toHaveLength(5);
  });

  test('cuts a :wait to what passed', async () => {
    const world = await start();
    world.session.setBreakpoints(['rehashEnd']);
    const update = await world.submit(`${FIVE_KEYS}\n:wait 1h`);
    expect(update.trace.trace.cause).toBe('cron');
    expect(update.status.now).toBeLessThan(200_000);
    expect(update.lines[2].text).toBe(`:wait ${update.status.now - update.lines[2].at}us`);
    await expectReplayable(world);
  });

  test('cuts a repeat to what ran', async () => {
    const world = await start();
    await world.submit(FIVE_KEYS);
    world.session.setBreakpoints(['rehashEnd']);
    const update = await world.submit('50 INCR a');
    expect(update.lines[0].text).toMatch(/^[1-4] INCR a$/);
    expect(update.trace.trace.landmarks).toContainEqual(update.hit);
    await expectReplayable(world);
  });
});

describe('stop', () => {
  test('undoes a command that is under way', async () => {
    const world = await start(30);
    const progress = [];
    world.session.listen((report) => progress.push(report));
    await world.submit('SET a 1');
    world.stopAtPause(4);
    const update = await world.submit('DEBUG POPULATE 1000000\nPING');
    expect(update).toMatchObject({ stopped: true, lines: [], remaining: ['PING'], trace: null });
    expect(update.status.databases).toEqual([{ db: 0, keys: 1 }]);
    expect(progress.some(({ task, fraction }) => task === 'command' && fraction > 0 && fraction < 1)).toBe(
      true,
    );
    await expectReplayable(world);
  });

  test.each([
    ['100000 INCR n', /^\d{1,3} INCR n$/],
    [':wait 1d', /^:wait \d+(us|ms|s)$/],
    ['100 DEBUG SLEEP 2', /^\d{1,2} DEBUG SLEEP 2$/],
  ])('records what ran of %s', async (line, recorded) => {
    const world = await start(10);
    world.stopAtPause(8);
    const update = await world.submit(line);
    expect(update.stopped).toBe(true);
    expect(update.lines.map(({ text }) => text)).toEqual([expect.stringMatching(recorded)]);
    await expectReplayable(world);
  });

  test.each([1, 3, 6, 10, 15])('leaves a replay at a shorter run (pause %i)', async (pause) => {
    const long = await start();
    await long.submit('20 INCR n\nDEBUG POPULATE 30000\n:wait 5s\n50 INCR n');
    const { session, stopAtPause } = await start(15);
    stopAtPause(pause);
    const { run, stopped } = await session.open(long.run);
    expect(stopped).toBe(true);
    expect(run.now).toBeLessThan(long.run.now);
    await expectReplayable({ session, run });
  });

  test('does nothing when nothing is under way', async () => {
    const { session, submit } = await start();
    session.stop();
    expect(await submit('PING\nPING')).toMatchObject({ stopped: false, remaining: [] });
  });
});

test('a command that is unanswered when its line has taken a week is undone', async () => {
  const world = await start();
  const update = await world.submit('9 DEBUG SLEEP 86400');
  expect(printed(update)).toMatch(/No reply came/);
  expect(update.lines[0].text).toBe('6 DEBUG SLEEP 86400');
  await expectReplayable(world);
});

test('if the engine throws, the line is undone and the run goes on', async () => {
  const world = await start();
  await world.submit('SET a 1');
  vi.spyOn(Heap.prototype, 'allocate').mockImplementationOnce(() => {
    throw new Error('boom');
  });
  const update = await world.submit('MSET a xyz b xyz\nGET a');
  expect(printed(update)).toMatch(/^Internal error.*boom.*\n"1"$/);
  expect(update.lines.map(({ text }) => text)).toEqual(['GET a']);
  await expectReplayable(world);
});

test('a trace that has left the record comes back by replay, and the world stays', async () => {
  const world = await start();
  const first = await world.submit('ZADD z 1 a');
  for (let i = 0; i < 700; i++) await world.submit(`SET k${i % 9} ${i}`);
  const again = await world.session.trace(first.trace.id);
  expect(again).not.toBe(first.trace.trace);
  expect(again).toEqual(first.trace.trace);
  expect(await world.session.trace('99999')).toBeNull();
  await expectReplayable(world);
});

describe('a saved run', () => {
  const fixture = () =>
    JSON.parse(readFileSync(new URL('run/fixtures/format-1.json', import.meta.url), 'utf8'));

  test('of format 1 always opens, with the same replies', async () => {
    const { session } = await start();
    const opened = await session.open(fixture());
    expect(opened).toMatchObject({ ok: true, diverged: null, run: { lines: fixture().lines } });
    expect(printed(await session.submit(1, 'ZRANGE board 0 -1\nGET 名字'))).toBe(
      '1) "bob"\n2) "ann"\n3) "cy"\n"小明"',
    );
  });

  test('opens whole, and names the first line that answers differently', async () => {
    const run = fixture();
    run.lines[2].reply = run.lines[4].reply = '00000000';
    expect(await (await start()).session.open(run)).toMatchObject({
      ok: true,
      diverged: { line: 2, in: 'reply' },
      run,
    });
  });

  test.each([
    [() => 'text', /not a saved Redscope run/],
    [(run) => void (run.header.format = 2), /format 2.*newer/],
    [(run) => void (run.header.seed = undefined), /header.seed is missing/],
    [(run) => void (run.header.topology = 'ring'), /header.topology should be .*"single".*, but is "ring"/],
    [(run) => void Object.assign(run.header, { topology: 'cluster', startDate: 0 }), /first minute of 1970/],
    [(run) => void (run.lines[1].client = 100), /lines.1.client should be <=99, but is 100/],
    [(run) => void (run.lines[1].text = 'a\nb'), /lines.1.text/],
    [(run) => void (run.lines[3].at = 0), /line 4 is earlier/],
    [(run) => void (run.now = 0), /clock is earlier/],
    [(run) => void (run.now = 1e18), /now should be <=/],
  ])('that is invalid leaves the world as it was (%#)', async (damage, problem) => {
    const { session, ask } = await start();
    await ask('SET a 1');
    const run = fixture();
    expect((await session.open(damage(run) ?? run)).problem.en).toMatch(problem);
    expect(await ask('GET a')).toBe('"1"');
  });
});

describe('properties', () => {
  const TINY =
    'CONFIG SET zset-max-listpack-entries 2 hash-max-listpack-entries 2 set-max-intset-entries 2 list-max-listpack-size 2';
  const templates = [
    'SET k% v%',
    'SET k% % PX 1%',
    'GET k%',
    'DEL k% z',
    '3 APPEND s %',
    'ZADD z % a% 1% b% 2% c%',
    'ZPOPMIN z',
    'HSET h a% % b% % c% %',
    '% LPUSH l %',
    'SADD t % 1% 2%',
    'SPOP t',
    'RANDOMKEY',
    'SCAN 0',
    'DEBUG POPULATE %0',
    'SELECT 1',
    'QUIT',
    ':db 0 INCR n',
    ':wait %0ms',
    ':wait 9999%us',
    'DEBUG SLEEP 0.%',
    'NOPE',
    'FLUSHDB',
  ];
  const line = fc
    .tuple(fc.constantFrom(...templates), fc.integer({ min: 1, max: 9 }))
    .map(([text, n]) => text.replaceAll('%', n));
  const typed = fc.record({ text: line, client: fc.integer({ min: 1, max: 2 }) });
  const pause = fc.record({ micros: fc.oneof(fc.nat(120), fc.integer({ min: 99_800, max: 100_100 })) });
  const script = (move) => fc.array(move, { minLength: 5, maxLength: 40, size: 'max' });

  test('replay is exact: replies, entries, traces, digest, addresses and frames', async () => {
    const breakpoints = fc.subarray(['rehashStart', 'rehashEnd', 'conversion', 'expiry']);
    const property = fc.asyncProperty(
      script(fc.oneof(typed, typed, pause)),
      breakpoints,
      async (moves, kinds) => {
        const world = await start(5);
        world.session.setBreakpoints(kinds);
        const traces = [];
        for (const move of [{ text: TINY }, ...moves]) {
          const { trace } = await (move.text
            ? world.submit(move.text, move.client)
            : world.advance(move.micros));
          if (trace) traces.push(trace);
        }
        const { session, opened } = await reopen(world.run);
        const untidied = (entry) => ({
          ...entry,
          output: entry.output.filter(({ kind }) => kind !== 'tidied'),
        });
        expect(opened.entries).toEqual(world.entries.map(untidied));
        for (const { id, trace } of traces.filter((_, index) => index % 4 === 1))
          expect(await session.trace(id)).toEqual(trace);
        expect(await picture(session)).toEqual(await picture(world.session));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('rewinding and then retyping gives the same world', async () => {
    const property = fc.asyncProperty(script(typed), fc.nat(), async (moves, pick) => {
      const [straight, rewound] = [await start(), await start()];
      const all = [{ text: TINY, client: 1 }, ...moves];
      for (const { text, client } of all)
        for (const world of [straight, rewound]) await world.submit(text, client);
      const kept = pick % all.length;
      const { run } = await rewound.session.rewind({ line: kept - 1, at: null });
      for (const { text, client } of all.slice(kept))
        run.lines.push(...(await rewound.submit(text, client)).lines);
      expect(run.lines).toEqual(straight.run.lines);
      expect(await picture(rewound.session)).toEqual(await picture(straight.session));
    });
    await fc.assert(property, { seed: 2, numRuns: 30 });
  });
});

test('a subscriber’s repeat that is stopped is kept as far as it went', async () => {
  const world = await start(1);
  await world.submit('SUBSCRIBE news');
  world.stopAtPause(2);
  await world.submit('5000 PING');
  expect(world.run.lines[1].text).toMatch(/^\d{1,3} PING$/);
  await reopen(world.run);
});

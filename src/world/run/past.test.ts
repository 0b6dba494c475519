import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eventsOf, momentAt, reopen, see, start } from '../session.test-helpers';

const SECOND = 1_000_000;

const EVERYTHING = {
  status: true,
  keys: { db: 0, filter: '' },
  key: { db: 0, key: 'a' },
  keyspace: { db: 0 },
  clients: true,
  loop: true,
  script: true,
  lastEval: true,
  expiry: true,
  eviction: true,
  memory: { count: true },
  series: true,
  disk: true,
  log: true,
  files: true,
  file: { name: 'dump.rdb' },
  network: true,
  slots: { slot: 15495, key: 'a' },
  lab: true,
};

const ANYWHERE = [
  'SET a 1 PX 1500',
  'RPUSH l x y',
  'DEL a',
  'BGSAVE',
  'CONFIG SET appendonly yes',
  'CONFIG SET maxmemory-policy allkeys-lfu',
  `EVAL "return redis.call('incr', KEYS[1])" 1 a`,
  ':send BLPOP q 2',
  ':traffic rate 20 keys 5 ttl 1s',
  ':crash',
  ':restart',
  ':wait 300ms',
  ':wait 2s',
];
const LINES = {
  single: [...ANYWHERE, ':powercut', ':lab start locks', ':add replica'],
  sentinel: [...ANYWHERE, ':app rate 5', ':isolate 6379 app', ':heal', ':wait 7s'],
  cluster: [...ANYWHERE, ':app rate 5', ':cluster move 15495 6379 &', ':pause 6380', ':wait 7s'],
};

test.each(Object.keys(LINES))(
  'the frame of a past moment of %s is the live frame of the run rewound to it',
  async (topology) => {
    const script = fc.array(fc.constantFrom(...LINES[topology]), { minLength: 8, maxLength: 12 });
    const share = fc.integer({ min: 0, max: 999 }).map((each) => each / 1000);
    const places = fc.array(fc.tuple(share, fc.option(share, { freq: 3 })), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(script, places, async (lines, wanted) => {
      const { session, run, submit, advance } = await start(0, { topology });
      for (const line of lines) {
        await submit(line);
        await advance(120_000);
      }
      const ends = await session.look(async (timeline) => timeline.ends);
      for (const [where, when] of wanted) {
        const line = Math.floor(where * run.lines.length);
        // Only a wait can be rewound to half way. Any other line is looked at once it is over.
        const from = run.lines[line].text.startsWith(':wait') ? run.lines[line].at + 1 : ends[line];
        const until = run.lines[line + 1]?.at ?? run.now;
        const moment = { line, at: when === null ? null : Math.round(from + when * (until - from)) };
        const { session: rewound } = await reopen(run);
        await rewound.rewind(moment);
        for (const each of [session, rewound]) await each.lookAt(6379);
        expect(await session.frame(moment, EVERYTHING)).toEqual(await rewound.frame(null, EVERYTHING));
      }
    });
    await fc.assert(property, {
      seed: 16,
      numRuns: 5 * Number(process.env.REDSCOPE_SEEDS ?? 1),
      endOnFailure: true,
    });
  },
);

test('a moment inside a long line shows that line half done', async () => {
  const { session, submit } = await start();
  const { status } = await submit('1000 INCR n');
  const valueAt = async (at) =>
    (await see(session, 'key', { db: 0, key: 'n' }, { line: 0, at })).value?.parts[0].value;
  expect(Number(await valueAt(status.now / 2))).toBeCloseTo(500, -1);
  expect(Number(await valueAt(status.now / 4))).toBeCloseTo(250, -1);
  expect(await valueAt(0)).toBeUndefined();
});

describe('worlds on the side', () => {
  const eventsRun = (session) =>
    session.look(async ({ past, runner }) => ({
      total: runner.world.clock.eventsRun,
      parked: past.worlds.map(({ events }) => events),
    }));

  test('are parked along a long run, so that a look replays only a small part of it', async () => {
    const { session, submit } = await start(0.02);
    await submit(':traffic rate 1000 keys 50\n:wait 70s');
    await session.park();
    const before = await eventsRun(session);
    expect(before.parked.length).toBeGreaterThan(2);

    const moment = await momentAt(session, 65 * SECOND);
    const { status } = await session.frame(moment, { status: true });
    expect(status.now).toBe(65 * SECOND);
    const sum = ({ parked }) => parked.reduce((a, b) => a + b);
    expect(sum(await eventsRun(session)) - sum(before)).toBeLessThan(before.total / 3);

    await session.park();
    expect((await eventsRun(session)).parked).toHaveLength(before.parked.length + 1);
  });

  test('let a typed command by, and are given up once the present is asked for', async () => {
    const { session, submit } = await start(1);
    await submit(':traffic rate 1000 keys 50\n:wait 10s');
    const order = [];
    const moment = await momentAt(session, 9 * SECOND);
    await Promise.all([
      session.frame(moment, { status: true }).then(({ status }) => order.push(status.now)),
      session.submit(1, 'PING').then(() => order.push('PING')),
    ]);
    expect(order).toEqual(['PING', 9 * SECOND]);

    const abandoned = session.frame({ ...moment, at: 8 * SECOND }, { status: true });
    await session.frame(null, {});
    expect(await abandoned).toBeNull();
  });
});

describe('beats', () => {
  const walk = async (session, from, sought, by, count) => {
    const path = [];
    for (let at = from; path.length < count && (at = await session.neighbour(at, sought, by));) path.push(at);
    return path;
  };

  test.each([
    ['event', 'sentinel', ':crash 6379\n:wait 9s'],
    ['message', 'sentinel', ':app rate 5\n:wait 1s\n:crash 6379\n:wait 9s'],
    // The present has forgotten these.
    ['message', 'replicas', ':traffic rate 100 reads 0 keys 1 size 100000\n:wait 3s'],
    ['line', 'single', ':lab start locks\n:wait 20s'],
  ])('of the grain %s in %s are the same forwards and backwards', async (what, topology, script) => {
    const { session, submit } = await start(0, { topology });
    await submit(script);
    const forwards = await walk(session, await momentAt(session, 0), { what }, 1, 12);
    expect(new Set(forwards.map((each) => JSON.stringify(each))).size).toBe(12);
    const backwards = await walk(session, forwards.at(-1), { what }, -1, 11);
    expect(backwards.reverse()).toEqual(forwards.slice(0, -1));
  });
});

describe('a stored moment', () => {
  test('finds its event, though the event has drifted', async () => {
    const { session, submit } = await start(0, { topology: 'sentinel' });
    await submit(':crash 6379\n:wait 9s');
    const { at, kind, site } = (await eventsOf(session)).find((event) => event.kind === 'sentinel.elected');
    const beat = { kind, site, occurrence: 0 };
    expect(await session.locate({ line: 1, at: at - 700, beat })).toEqual({ moment: { line: 1, at, beat } });
    expect(await session.locate({ line: 2, at, beat })).toBeNull();
  });

  test('finds a command by its line, and a turn of the cron by what it did', async () => {
    const { session, submit } = await start();
    const command = await submit('SET a 1 PX 250\nSET b 1 PX 750');
    const [, second] = (await submit(':wait 1s')).entries.filter(({ client }) => client === null);
    const step = { kind: 'before', occurrence: 0 };
    const locate = async (line, at, kind) =>
      (await session.locate({ line, at, step, beat: { kind, site: '6379', occurrence: 0 } })).work.trace;
    expect(await locate(0, null, 'command')).toBe(command.entries[0].trace);
    expect(await locate(2, second.at + 300, 'expiry')).toBe(second.trace);
  });
});

test.each([
  [
    'event',
    'sentinel',
    ':crash 6379\n:wait 9s',
    ({ kind }) => kind === 'repl.promote',
    /^SLAVEOF NO ONE/,
    'multi.run',
  ],
  [
    'message',
    'replicas',
    'SET a 1\n:wait 1s\nSET b 2\n:wait 1s',
    (_, at) => at > SECOND,
    /^SET b 2/,
    'key.store',
  ],
  ['line', 'single', ':lab race locks\n:lab step A', () => true, /^SETNX lock/, 'key.store'],
])(
  'the command behind a beat of the grain %s can be stepped',
  async (what, topology, script, wanted, text, kind) => {
    const { session, submit } = await start(0, { topology });
    await submit(script);
    let moment = { line: -1, at: 0 };
    do moment = await session.neighbour(moment, { what }, 1);
    while (!wanted(moment.beat, moment.at));
    await session.frame(moment, {});
    // Back leaves worlds standing just after the beat, which the search must not take for its own.
    await session.frame({ ...moment, at: moment.at + 1 }, {});
    await session.frame(moment, {});
    const { work } = await session.locate({ ...moment, step: { kind: 'before', occurrence: 0 } });
    expect(work.text).toMatch(text);
    expect((await session.trace(work.trace)).steps.map((step) => step.kind)).toContain(kind);
  },
);

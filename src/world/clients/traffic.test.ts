import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectReplayable, picture, printed, reopen, see, start } from '../session.test-helpers';

const waits = ({ status }) => Object.fromEntries(status.clients.map(({ id, waiting }) => [id, waiting]));
const late = ({ entries }, client) =>
  printed({ entries: entries.filter((entry) => entry.client === client && entry.prompt === '') });
const kinds = ({ trace }, target) =>
  trace.trace.steps.filter((step) => step.target === target).map(({ kind }) => kind);

describe('a blocked client', () => {
  test('holds the clock only until it blocks, and gets its reply in its own tab', async () => {
    const world = await start();
    const blocked = await world.submit('BLPOP q 0\n:client 3\nBLPOP q 0', 2);
    expect(printed(blocked)).toBe('');
    expect(blocked.status.now).toBeLessThan(300);
    expect(waits(blocked)).toEqual({ 2: 'blocked', 3: 'blocked' });
    const { queues } = await see(world.session, 'clients');
    expect(queues).toMatchObject([{ key: 'q', waiters: [{ client: 2 }, { client: 3 }] }]);

    const pushed = await world.submit(':wait 2s\nRPUSH q a');
    expect(late(pushed, 2)).toBe('1) "q"\n2) "a"\n(2.00s)');
    expect(waits(pushed)).toEqual({ 1: null, 2: null, 3: 'blocked' });
    expect(pushed.trace.trace.lead).toBe('clients');
    expect(pushed.trace.trace.steps.find(({ kind }) => kind === 'block.wake').vars).toMatchObject({
      client: 2,
      waiting: 1,
    });
    expect((await reopen(world.run)).opened.entries.at(-1)).toEqual(pushed.entries.at(-1));
    await expectReplayable(world);
  });

  test('times out as the clock runs, or when its next line is typed ahead', async () => {
    const world = await start();
    await world.submit('BLPOP q 1');
    expect(late(await world.advance(2e6), 1)).toMatch(/^\(nil\)\n\(1\.\d\ds\)$/);
    expect(await world.ask('BLPOP q 1\nPING')).toMatch(/^\(nil\)\n\(1\.\d\ds\)\nPONG$/);
    await expectReplayable(world);
  });

  test('takes no other line, until it disconnects and leaves the queue', async () => {
    const world = await start();
    const refused = await world.submit('BLPOP q 0\nPING');
    expect(printed(refused)).toMatch(/still waiting/);
    expect(refused.lines).toHaveLength(1);
    await world.submit(':disconnect');
    expect(await world.ask('RPUSH q a\nLLEN q', 2)).toBe('(integer) 1\n(integer) 1');
    await expectReplayable(world);
  });

  test('that will get no reply leaves the console usable', async () => {
    const { submit } = await start();
    const update = await submit('CLIENT REPLY OFF');
    expect(waits(update)).toEqual({ 1: 'reply' });
    expect(update.status.now).toBeLessThan(200_000);
  });
});

describe('as in redis-cli', () => {
  test('a subscriber prints each message, and misses those after it has left', async () => {
    const world = await start();
    expect(await world.ask('SUBSCRIBE news', 2)).toBe(
      'Reading messages... (press Ctrl-C to quit)\n1) "subscribe"\n2) "news"\n3) (integer) 1',
    );
    expect(late(await world.submit('PUBLISH news hi'), 2)).toBe('1) "message"\n2) "news"\n3) "hi"');
    await world.submit(':disconnect', 2);
    expect(await world.ask('PUBLISH news again')).toBe('(integer) 0');
    await expectReplayable(world);
  });

  test.each([2, 3])(
    'a subscriber in RESP%i takes more commands, and listens until it has left every channel',
    async (version) => {
      const world = await start();
      await world.submit(`HELLO ${version}\nSUBSCRIBE a`);
      expect(await world.ask('SUBSCRIBE b c')).toMatch(/^1\) "subscribe"[^]*\(integer\) 3$/);
      expect(await world.ask('PING')).toMatch(/pong/i);
      expect(waits(await world.submit('UNSUBSCRIBE a'))).toEqual({ 1: 'listening' });
      expect(late(await world.submit('PUBLISH b hi', 2), 1)).toMatch(/"hi"$/);
      expect(waits(await world.submit('UNSUBSCRIBE'))[1]).toBeNull();
      expect(await world.ask('SUBSCRIBE a\nUNSUBSCRIBE a z\nECHO x')).toMatch(/"z"\n3\) \(integer\) 0\n"x"$/);
      expect(waits(await world.submit('PSUBSCRIBE *\nRESET'))[1]).toBeNull();
      await expectReplayable(world);
    },
  );

  test('a subscription made in a transaction listens from EXEC on', async () => {
    const { submit } = await start();
    expect(waits(await submit('MULTI\nSUBSCRIBE c\nEXEC'))).toEqual({ 1: 'listening' });
  });

  test('a :client line is echoed in the tab that it goes to', async () => {
    const { entries } = await (await start()).submit('PING\n:client 2\nPING');
    expect(entries.map(({ client }) => client)).toEqual([1, 2, 2]);
  });

  test.each(['LRANGE l 0 –1', 'ZRANGE z 0 －1', 'ZCOUNT z —1 5'])(
    '%s gets a word on its dash',
    async (line) => {
      expect(await (await start()).ask(line)).toMatch(/^\(error\).*\n.*long dash.*Type: -1$/);
    },
  );

  test('a changed setting reads as text', async () => {
    const { status } = await (await start()).submit('CONFIG SET requirepass 口令');
    expect(status.settings).toMatchObject([{ value: '口令' }]);
  });

  test('MONITOR prints the commands of others', async () => {
    const { submit, ask } = await start();
    expect(await ask('MONITOR', 2)).toBe('OK');
    expect(late(await submit('SET a 1'), 2)).toMatch(/^\d+\.\d{6} \[0 127\.0\.0\.1:\d+\] "SET" "a" "1"$/);
  });

  test('the prompt shows a transaction, and a discarded SELECT is taken back', async () => {
    const { submit } = await start();
    const { entries } = await submit('MULTI\nSELECT 2\nDISCARD\nMULTI\nEXEC\nPING');
    expect(entries.map(({ prompt }) => prompt.slice(14))).toEqual([
      '> ',
      '(TX)> ',
      '[2](TX)> ',
      '> ',
      '(TX)> ',
      '> ',
    ]);
  });

  test('RESP3 replies show their types', async () => {
    const { ask } = await start();
    await ask('HELLO 3\nHSET h a 1\nSADD s x\nZADD z 1.5 m\nXADD x 1-1 f v');
    expect(await ask('HGETALL h\nSMEMBERS s\nZSCORE z m\nHGETALL no\nDEBUG PROTOCOL true')).toBe(
      '1# "a" => "1"\n1~ "x"\n(double) 1.5\n(empty hash)\n(true)',
    );
    expect(await ask('XREAD STREAMS x 0')).toBe(
      '1# "x" => \n   1) 1) "1-1"\n      2) 1) "f"\n         2) "v"',
    );
  });
});

describe('a command within another can be stepped', () => {
  test('in a transaction', async () => {
    const { submit } = await start();
    const update = await submit('MULTI\nSADD s 1 2\nINCR s\nEXEC');
    expect(kinds(update, 'clients')).toEqual([
      'multi.check',
      'multi.run',
      'multi.run',
      'multi.fail',
      'multi.done',
    ]);
    expect(kinds(update, 'value').some((kind) => kind.startsWith('intset.'))).toBe(true);
    expect(update.trace.trace.before.key).toMatchObject({ name: { label: 's' }, value: null });
    expect(update.trace.trace.after.key.value.length).toBe(2);
  });

  test('in a script', async () => {
    const { submit, session } = await start();
    const update = await submit(`EVAL "local n = 7\\nreturn redis.call('SADD', 's', n)" 0`);
    expect(update.trace.trace.lead).toBe('script');
    expect(kinds(update, 'value')).toContain('key.store');
    expect((await see(session, 'script')).variables).toContainEqual({ name: 'n', value: '7', local: true });
  });

  test('and a plain GET has the steps of its lookup only', async () => {
    const { submit } = await start();
    const { trace } = (await submit('SET a 1\nGET a')).trace;
    expect(new Set(trace.steps.map(({ target }) => target))).toEqual(new Set(['keys']));
    expect(trace.loop.steps.map(({ kind }) => kind.slice(5))).toEqual([
      'poll',
      'read',
      'parse',
      'execute',
      'write',
    ]);
  });
});

describe('scripts', () => {
  const ENDLESS = 'CONFIG SET busy-reply-threshold 20\nEVAL "while true do end" 0';

  test('an endless one leaves other clients usable, and costs a replay no more than it took', async () => {
    const world = await start();
    expect(waits(await world.submit(ENDLESS))).toEqual({ 1: 'script' });
    expect((await world.advance(60e6)).status.now).toBeLessThan(30_000);
    expect(await world.ask('GET a', 2)).toMatch(/^\(error\) BUSY/);
    expect(waits((await reopen(world.run)).opened)).toEqual({ 1: 'script', 2: null });
    const killed = await world.submit('SCRIPT KILL', 2);
    expect(late(killed, 1)).toMatch(/^\(error\) ERR Script killed by user/);
    await expectReplayable(world);
  });

  test.each([
    ['SHUTDOWN NOSAVE', 2],
    [':crash', 1],
  ])('an endless one that has written shows its first steps, and %s ends it', async (line, client) => {
    const world = await start();
    const { trace } = await world.submit(ENDLESS.replace('while', "redis.call('set','x',1) while"));
    expect(trace.trace.lead).toBe('script');
    expect(kinds({ trace }, 'script')).toContain('script.call');
    expect(await world.ask('SCRIPT KILL', 2)).toMatch(/UNKILLABLE.*\n.*:restart/);
    expect(await world.ask(':restart', 2)).toMatch(/BUSY.*:crash/);
    expect((await world.submit(line, client)).status.running).toBe(false);
    expect(await world.ask(':restart\nGET x')).toMatch(/\(nil\)$/);
    expect((await world.advance(1e6)).status.now).toBeGreaterThan(1e6);
    await world.submit('PING\nPING\nPING');
    expect(await (await reopen(world.run)).session.trace(trace.id)).toEqual(trace.trace);
    await expectReplayable(world);
  });

  test('one that is pasted over several lines, and SORT with #, run as they were meant', async () => {
    const { ask } = await start();
    expect(await ask('EVAL "local n = #KEYS\nreturn n" 1 pet')).toMatch(/^Joined 2 lines.*\n\(integer\) 1$/);
    await ask('RPUSH ids 1\nSET pet:1 cat');
    expect(await ask('SORT ids GET # GET pet:*')).toBe('1) "1"\n2) "cat"');
  });

  test("the editor's fields become a line, and come back from it", async () => {
    const { ask, session } = await start();
    const call = {
      source: '-- "注释" \\\nreturn {KEYS[1], ARGV[1], ARGV[2]}',
      keys: '"a b"',
      argv: '"#" 值',
    };
    expect(await ask(session.evalLine(call))).toBe('1) "a b"\n2) "#"\n3) "值"');
    expect(await see(session, 'lastEval')).toEqual(call);
    expect(session.evalLine({ ...call, keys: '"open' })).toBeNull();
  });
});

describe('the event loop', () => {
  async function chartOf(text) {
    const world = await start();
    await world.submit(text);
    await expectReplayable({ ...world, session: (await reopen(world.run)).session });
    return (await see(world.session, 'loop')).chart;
  }

  test('a pipeline takes one round trip, and prints every reply', async () => {
    const { submit } = await start();
    const piped = await submit(':delay 1ms\n:pipeline SET n 1 ; 2 INCR n ; ECHO ";"');
    expect(printed(piped)).toBe('OK\n(integer) 2\n(integer) 3\n";"');
    expect(piped.status.now).toBeLessThan(2020);
    expect((await submit('4 INCR n')).status.now - piped.status.now).toBeGreaterThan(8000);
  });

  test('KEYS stalls other clients, and a whole SCAN far less', async () => {
    const busy = 'DEBUG POPULATE 5000\n:wait 1s\n:crowd 2 60 GET key:1\n:wait 300us\n';
    const slowest = async (line) => (await chartOf(busy + line)).lanes[1].slowest;
    expect(await slowest('KEYS none')).toBeGreaterThan(2 * (await slowest(':scan MATCH none COUNT 50')));
  });

  test(':scan prints each key once', async () => {
    const { ask } = await start();
    expect(await ask('DEBUG POPULATE 200\n:wait 1s\n:scan MATCH key:7')).toMatch(
      /^OK\n"key:7"\n1 key from \d\d calls/,
    );
  });

  test('poll pays for idle connections, and epoll does not', async () => {
    const cost = async (lines) => (await chartOf(`${lines}\nPING`)).totals.poll.micros;
    expect(await cost(':crowd 500')).toBeCloseTo(await cost(':crowd 0'));
    expect(await cost(':crowd 500\n:poller poll')).toBeGreaterThan(50);
  });

  test('io-threads share out the sockets, and never the commands', async () => {
    const { spans } = await chartOf(':io-threads 4 reads\n:crowd 16 3 PING\n:wait 2ms');
    const threads = (phase) =>
      new Set(spans.filter((span) => span.phase === phase).map(({ thread }) => thread)).size;
    expect(['read', 'execute', 'write'].map(threads)).toEqual([4, 1, 4]);
  });

  test("a line's trace is its own command's, among the crowd's", async () => {
    const { submit } = await start();
    const { trace } = await submit(':crowd 3 9 INCR other\nSET mine 1');
    expect(trace.trace.after.key.name.label).toBe('mine');
  });

  test('what its lines have changed is listed, with the lines that undo it', async () => {
    const { submit } = await start();
    const { settings } = (await submit(':delay 1ms\n:poller poll\n:crowd 9 # idle\n:io-threads 4 reads'))
      .status;
    expect(settings.map(({ value }) => value)).toEqual(['yes', '4', '1ms', 'poll', '9']);
    expect((await submit(settings.map(({ restore }) => restore).join('\n'))).status.settings).toEqual([]);
  });

  test('a # in a pipeline or a scan is data where the command can take it', async () => {
    const { ask } = await start();
    expect(await ask(':pipeline SET #k #0af ; GET #k')).toBe('OK\n"#0af"');
    expect(await ask(':scan MATCH #*')).toMatch(/^"#k"/);
  });

  test.each([
    [':pipeline', /Usage/],
    [':pipeline GET a; GET b', /space on each side/],
    [':pipeline :wait 1s', /Usage/],
    [':pipeline 100001 PING', /at most 100,000/],
    [':crowd 5001', /at most 5,000/],
    [':crowd 1000 5000 PING', /at most 1,000,000/],
    [':send :wait 1s', /Usage/],
    [':delay 1us', /from 50us/],
    [':poller kqueue', /epoll\|poll/],
    [':io-threads 0', /Usage/],
  ])('%s is refused', async (line, why) => {
    const update = await (await start()).submit(line);
    expect(printed(update)).toMatch(why);
    expect(update.lines).toEqual([]);
  });
});

test('replay is exact with clients that overlap', async () => {
  const text = fc.constantFrom(
    'BLPOP q 0',
    'BLPOP q 0.05',
    '2 RPUSH q a',
    'SUBSCRIBE c',
    'PUBLISH c m',
    'MULTI',
    'EXEC',
    'WATCH q',

    ':disconnect',
    ':disconnect',
    ':send 5 INCR n',
    ':pipeline INCR n ; LPOP q',
    ':crowd 3 4 INCR n',
    ':crowd 0',

    ':delay 300us',
    ':delay 50us',
    ':scan',
    ':wait 170us',
    ':io-threads 2',
    ':db 1 BLPOP q 0.01',
    'EVAL "return 1" 0',
  );
  const move = fc.record({
    text,
    client: fc.integer({ min: 1, max: 3 }),
    micros: fc.constantFrom(0, 0, 60, 70_000),
  });
  const views = async (session) => [
    await see(session, 'clients'),
    await see(session, 'loop'),
    await picture(session),
  ];
  const property = fc.asyncProperty(fc.array(move, { minLength: 10, maxLength: 25 }), async (moves) => {
    const world = await start(5);
    const traces = [];
    for (const { text, client, micros } of moves) {
      traces.push((await world.submit(text, client)).trace);
      await world.advance(micros);
    }
    const { session } = await reopen(world.run);
    for (const { id, trace } of traces.filter(Boolean).slice(2, 5))
      expect(await session.trace(id)).toEqual(trace);
    expect(await views(session)).toEqual(await views(world.session));
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

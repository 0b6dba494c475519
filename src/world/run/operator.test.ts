import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectReplayable, printed, reopen, see, start } from '../session.test-helpers';

const AOF = 'CONFIG SET appendonly yes\n:wait 1s';
const kinds = ({ trace }) => trace.trace.steps.map(({ kind }) => kind);

test('a stopped server refuses connections, and a console finds it again', async () => {
  const { session, submit, ask } = await start();
  const { status } = await submit('SELECT 2\nSET pet cat\nSAVE\n:crash 6379');
  expect(status).toMatchObject({ running: false, databases: [] });
  expect((await see(session, 'keys', { db: 2, filter: '' })).rows).toEqual([]);
  const refused = await submit('5 GET pet');
  expect(
    printed(refused).match(/Could not connect to Redis at 127.0.0.1:6379: Connection refused/g),
  ).toHaveLength(1);
  expect(refused.status.clients[0].prompt).toBe('not connected> ');
  expect(await ask(':crash')).toMatch(/not running/);
  expect(await ask(':restart 7000')).toMatch(/no node on port 7000/);
  expect(await ask(':restart')).toMatch(/1 key from the snapshot/);
  expect(await ask('GET pet')).toBe('"cat"');
  expect((await see(session, 'log')).filter(({ text }) => text.includes('Ready to accept'))).toHaveLength(2);
});

test.each([
  ['everysec', ':crash', '"cat"'],
  ['no', ':powercut', '(nil)'],
  ['always', ':powercut', '"cat"'],
])('with appendfsync %s, after %s the key is %s', async (policy, blow, value) => {
  const { submit, ask } = await start();
  await submit(`${AOF}\nCONFIG SET appendfsync ${policy}`);
  expect(kinds(await submit('SET pet cat'))).toEqual(expect.arrayContaining(['aof.feed', 'aof.write']));
  expect(await ask(blow)).toContain(`lost: ${value === '(nil)' ? 1 : 0} of 1`);
  expect(kinds(await submit(':restart'))).toContain('load.done');
  expect(await ask('GET pet')).toBe(value);
});

test(':restart shuts down first, and keeps the settings unless it is told otherwise', async () => {
  const { submit, ask } = await start();
  await submit('SET pet cat\nCONFIG SET hz 20\n:restart');
  expect(await ask('GET pet\nCONFIG GET hz')).toMatch(/"cat"[^]*"20"/);
  expect(await ask(':restart --hz x')).toMatch(/would not start/);
  expect(await ask(':restart fresh --appendonly yes')).toMatch(/started empty[^]*does not read it/);
  expect(await ask('CONFIG GET hz')).toMatch(/"10"/);
  expect(await ask('SHUTDOWN')).toBe('');
});

test('a full disk keeps the server from stopping, until it is mended', async () => {
  const { submit, ask } = await start();
  const { status } = await submit('SET pet cat\n:disk full');
  expect(status.settings).toMatchObject([{ name: ':disk', value: 'full', restore: ':disk ok' }]);
  expect(await ask(':restart')).toMatch(/SHUTDOWN did not stop/);
  expect(await ask(':disk ok\n:restart')).toMatch(/1 key/);
});

test('a fork is a landmark, and its child’s whole story can be stepped, after a reload too', async () => {
  const { session, submit, run } = await start();
  session.setBreakpoints(['fork']);
  const forked = await submit('CONFIG SET save "1 1"\n:disk slow\nSET pet cat\n:wait 5s');
  expect([forked.hit.kind, ...kinds(forked)]).toEqual(['fork', 'save.due', 'fork.start']);
  const ended = await submit('SET pet dog\n:wait 500ms');
  const { trace: id } = ended.entries.find(({ landmarks }) => landmarks[0]?.kind === 'childDone');
  const trace = await session.trace(id);
  expect(trace.steps.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['fork.copy', 'save.rename', 'fork.reap']),
  );
  expect(await (await reopen(run)).session.trace(id)).toEqual(trace);
  expect((await submit('BGSAVE')).trace.trace.lead).toBe('disk');
});

test('traffic and blocked clients lose their connections, and the traffic comes back', async () => {
  const { submit } = await start();
  await submit(':traffic rate 100');
  await submit('BLPOP queue 0', 2);
  const down = await submit(':crash\n:wait 1s');
  expect(printed(down)).toContain('Error: Server closed the connection');
  expect(down.status.traffic[0]).toMatchObject({ connected: false, counts: { lost: 100 } });
  expect((await submit(':restart\n:wait 1s')).status.traffic[0].connected).toBe(true);
});

test('replay is exact through traffic, forks and crashes', async () => {
  const text = fc.constantFrom(
    'INCR n',
    'SET a b PX 150',
    'BGSAVE',
    'BGREWRITEAOF',
    'SHUTDOWN',
    'BLPOP q 0.1',
    ':bigkeys',
    ':crowd 3 INCR n',
    'CONFIG SET appendonly yes',
    'CONFIG SET maxmemory 930kb maxmemory-policy allkeys-lfu',
    ':traffic rate 300 size 10-900 ttl 50ms jitter 1s',
    ':traffic off',
    ':wait 150ms',
    ':crash',
    ':powercut',
    ':restart',
    ':restart',
    ':restart',
    ':disk slow',
    ':disk full',
    ':disk ok',
  );
  const move = fc.record({
    text,
    client: fc.integer({ min: 1, max: 2 }),
    micros: fc.constantFrom(0, 60, 120_000),
  });
  const disk = async (session) => [
    await see(session, 'disk'),
    await see(session, 'log'),
    await see(session, 'series'),
  ];
  const moves = fc.array(move, { minLength: 10, maxLength: 25 });
  const property = fc.asyncProperty(
    moves,
    fc.subarray(['fork', 'eviction', 'expiry']),
    async (script, breakpoints) => {
      const world = await start();
      world.session.setBreakpoints(breakpoints);
      let last = null;
      for (const { text: line, client, micros } of script) {
        last = (await world.submit(line, client)).trace ?? last;
        await world.advance(micros);
        await Promise.all([
          see(world.session, 'memory', { count: false }),
          see(world.session, 'eviction'),
          see(world.session, 'expiry'),
        ]);
      }
      world.session.setBreakpoints([]);
      const { session } = await reopen(world.run);
      expect(await disk(session)).toEqual(await disk(world.session));
      if (last) expect((await session.trace(last.id)).after.keyspace).toEqual(last.trace.after.keyspace);
      await expectReplayable(world);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test('a script waits for each reply that a slow fsync holds back', async () => {
  const { ask } = await start();
  const lines = ['CONFIG SET appendonly yes appendfsync always', ':wait 1s', ':disk slow 100ms'];
  const printed = await ask([...lines, 'INCR v', 'INCR v', 'INCR v', 'PING'].join('\n'));
  expect(printed).toMatch(/\(integer\) 1\n.*\(integer\) 2\n.*\(integer\) 3\n.*PONG$/s);
});

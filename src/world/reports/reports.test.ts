import { expect, test } from 'vitest';
import { eventsOf, expectReplayable, see, start } from '../session.test-helpers';

test('a split brain’s losses are printed when asked and at the end, as the picture counts them', async () => {
  const world = await start(0, { topology: 'sentinel' });
  const { ask, session, run } = world;
  expect(await ask(':app status')).toContain('No application has run');
  await ask(':app rate 10\n:wait 1s\n:isolate 6379 app\n:wait 10s');
  const { acknowledged, lost } = (await see(session, 'network')).app.ledger;
  expect(lost).toBe(100);
  expect(await ask(':app status')).toBe(
    `Writes: ${acknowledged} acknowledged, 0 refused, 0 unanswered, 1 still waiting.
Acknowledged and lost: 100.
Another node holds 100 of those until it is resynchronised.`,
  );
  expect(await ask(':app off')).toContain('Acknowledged and lost: 100.');
  await ask(':heal\n:wait 20s');
  expect(await ask(':APP Status')).toMatch(
    /1 unanswered\.\nAcknowledged and lost: 100\.\nLast error: Connection closed$/,
  );

  const rows = (await ask(':events')).split('\n').slice(1);
  expect(rows).toHaveLength((await eventsOf(session)).length);
  expect(rows[1]).toMatch(
    /^2023-11-14 22:13:21\.000 +1\.000 {2}The network is cut between A \(6379\), app and B/,
  );
  expect((await session.events()).zh.split('\n')).toHaveLength(rows.length + 1);
  expect(run.lines.filter(({ text }) => /status|events/i.test(text))).toEqual([]);
  await expectReplayable(world);
});

test('each kind of traffic gives its totals, which agree with the server’s', async () => {
  const { ask } = await start();
  expect(await ask(':traffic status')).toContain('No traffic is running');
  await ask(':traffic rate 100 keys 10\n:traffic rate 10 reads 0 prefix log:\n:wait 2s');
  expect((await ask(':traffic status')).split('\n')).toHaveLength(2);
  expect(await ask(':traffic off log:')).toMatch(
    /^Traffic on log:\*: \d+ replies, 0 hits, 0 misses, 0 errors, 0 unanswered\.$/,
  );
  const [, hits, misses] = /(\d+) hits, (\d+) misses.* Hit ratio 9\d\.\d%/.exec(await ask(':traffic off'));
  expect(await ask(':grep keyspace_ INFO stats')).toMatch(
    new RegExp(`hits:${hits}\\s+keyspace_misses:${misses}`),
  );
});

test('a node’s log outlasts it, and is text', async () => {
  const { ask } = await start(0, { topology: 'replicas' });
  await ask(':on 6380 EVAL "redis.log(redis.LOG_WARNING, \'\\\\27[2J\')" 0\n:crash 6380');
  expect(await ask(':log 6380')).toMatch(/MASTER <-> REPLICA sync: Finished with success[^]*# \\x1b\[2J$/);
  expect(await ask(':log')).toContain('Synchronization with replica 127.0.0.1:6380 succeeded');
  expect(await ask(':log 7000')).toContain('There is no node on port 7000');
});

test('one server has a log, and no events', async () => {
  const { ask, session } = await start();
  expect(await ask(':events')).toContain(':log prints its log');
  expect(await session.events()).toBeNull();
});

test(':grep narrows any report, and :on chooses whose log', async () => {
  const { ask, run } = await start(0, { topology: 'sentinel' });
  await ask(':app\n:wait 1s\n:crash 6379\n:wait 20s');
  const { length } = run.lines;
  expect(await ask(':grep lost :app status')).toBe('Acknowledged and lost: 0.');
  expect(await ask(':on 6380 :log')).toBe(await ask(':log 6380'));
  for (const line of [':grep switch-master :on 26379 :log', ':on 26379 :grep -i SWITCH-master :log'])
    expect(await ask(line)).toMatch(/^.* \+switch-master mymaster 127.0.0.1 6379 .*$/);
  const [head, ...rows] = (await ask(':events')).split('\n');
  const wanted = rows.filter((row) => row.includes('6381'));
  expect(wanted.length).toBeGreaterThan(0);
  expect(await ask(':grep 6381 :events')).toBe([head, ...wanted].join('\n'));
  for (const line of [':on 6380 :events', ':on 6380 :log 6381', ':db 1 :log', ':crowd 2 :log'])
    expect(await ask(line)).toMatch(/^Usage/);
  expect(run.lines).toHaveLength(length);
});

test('an application that a master turns away says so, though Sentinels stand between', async () => {
  const { ask } = await start(0, { topology: 'sentinel' });
  await ask('CONFIG SET requirepass sesame\n:app\n:wait 1s');
  expect(await ask(':app status')).toContain('Last error: NOAUTH');
});

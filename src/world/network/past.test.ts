import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eventsOf, momentAt, reopen, see, start } from '../session.test-helpers';

const SECOND = 1_000_000;
const SCRIPTS = {
  sentinel:
    ':app\n:wait 1s\n:pause 26380\n:crash\n:wait 9s\n:resume 26380\n:add replica\n:restart 6379\n:wait 3s\n:on 6380 DBSIZE',
  cluster:
    ':app\n:traffic rate 20\nSET foo 1\n:cluster move 0-9 6380\n:isolate 6379\n:wait 9s\n:heal\n:wait 1s\nGET bar',
};

const state = async (session) => ({
  frame: await see(session, 'network'),
  events: await eventsOf(session),
  logs: await see(session, 'log'),
});

describe.each(Object.entries(SCRIPTS))('a run of %s', (topology, script) => {
  test('replays alike, however it was looked at and stepped', async () => {
    const { session, run, submit, advance } = await start(0, { topology });
    session.setMilestones(['vote', 'slotMoved']);
    for (const line of script.split('\n')) {
      const { status } = await submit(line);
      await see(session, 'network', true, await momentAt(session, status.now / 2));
      await see(session, 'history', { from: 0, to: status.now, heartbeats: true });
      await see(session, 'slots', { slot: 1, key: 'a' });
      for (const { port } of status.nodes)
        await session.lookAt(port).then(() => see(session, 'memory', { count: false }));
      await advance(700_000);
    }
    // Some line was cut short by a milestone.
    expect(run.lines.map(({ text }) => text)).not.toEqual(script.split('\n'));
    const { session: again } = await reopen(run);
    for (const each of [session, again]) await each.lookAt(6380);
    expect(await state(again)).toEqual(await state(session));
  });

  test('that was saved earlier opens with the same replies', async () => {
    const run = JSON.parse(
      readFileSync(new URL(`../run/fixtures/format-1-${topology}.json`, import.meta.url), 'utf8'),
    );
    const { session } = await start();
    // It has only replies, and is of an earlier model. A reply that differed would be named first.
    const diverged = { line: null, in: 'unchecked' };
    expect(await session.open(run)).toMatchObject({ ok: true, diverged, run: { lines: run.lines } });
  });
});

test('a moment beyond the record comes from a replay on the side, and is the same', async () => {
  const { session, run, submit } = await start(0, { topology: 'sentinel' });
  await submit(':app\n:wait 1s\n:crash\n:wait 50s');
  const { at } = (await eventsOf(session)).find(({ kind }) => kind === 'sentinel.promote');
  const look = async (world) => {
    const frame = await see(world, 'network', true, await momentAt(world, at + 1000));
    const { id } = frame.messages.find(({ label }) => label.startsWith('SLAVEOF NO ONE'));
    const history = await see(world, 'history', { from: at - SECOND, to: at, heartbeats: false, app: false });
    return { frame, history, content: await see(world, 'message', { id }) };
  };
  const live = await look(session);
  expect(live.content.text).toContain('SLAVEOF\\r\\n\n$2\\r\\n\nNO');
  expect(live.history.messages.map(({ label }) => label.split(' ')[0])).toContain('is-master-down');
  expect(await look((await reopen(run)).session)).toEqual(live);
});

test('the record stays bounded', async () => {
  const { session, submit } = await start(0, { topology: 'replicas' });
  await submit(':traffic rate 100 reads 0 keys 1 size 100000\n:wait 3s');
  const { since } = await session.look(async ({ runner }) => runner.fleet.chronicle.record);
  expect(since).toBeGreaterThan(SECOND);
  expect(
    (await see(session, 'network', true, await momentAt(session, SECOND / 2))).messages.length,
  ).toBeGreaterThan(0);
});

test('an idle network has nothing but heartbeats', async () => {
  for (const topology of ['sentinel', 'cluster']) {
    const { session, submit } = await start(0, { topology });
    await submit(':wait 21s');
    const window = { from: 0, to: 21 * SECOND };
    expect((await see(session, 'history', { ...window, heartbeats: false })).messages).toEqual([]);
    expect((await see(session, 'history', { ...window, heartbeats: true })).messages.length).toBeGreaterThan(
      100,
    );
  }
});

test('the handshake and the snapshot can be stepped through, message by message', async () => {
  const { session, submit } = await start();
  await submit('SET pet cat\n:add replica');
  const labels = [];
  for (let since = -1; labels.at(-1) !== 'RDB';) {
    const { now } = (await session.advanceTo({ what: 'message' }, 10 * SECOND)).status;
    const { messages } = await see(session, 'history', { from: now, to: now + 1000, heartbeats: false });
    labels.push(
      ...messages.filter(({ sentAt }) => sentAt > since).map(({ label }) => label.replace(/ .*/, '')),
    );
    since = messages.at(-1).sentAt;
  }
  expect([...new Set(labels)]).toEqual(
    expect.arrayContaining(['PING', '+PONG', 'REPLCONF', '+FULLRESYNC', 'RDB']),
  );
});

test('the message that time stopped for is the next one, and the search for a master is routine', async () => {
  const { session, submit } = await start(0, { topology: 'sentinel' });
  let at = (await submit(':app rate 5\n:wait 1100ms')).status.now;
  for (let messages = 0; messages < 6; messages++) {
    const { now } = (await session.advanceTo({ what: 'message' }, SECOND)).status;
    ({ at } = await session.neighbour(await momentAt(session, at), { what: 'message' }, 1));
    expect(at).toBeGreaterThanOrEqual(now);
    at = (await session.advance(at - now + 1000)).status.now;
  }
  const { now } = (await submit(':crash 6379\n:wait 3s')).status;
  const window = { from: now - 2 * SECOND, to: now };
  expect((await see(session, 'history', { ...window, heartbeats: false })).messages).toEqual([]);
  const { messages } = await see(session, 'history', { ...window, heartbeats: true });
  expect(messages).toContainEqual(expect.objectContaining({ label: '127.0.0.1 6379', app: true }));
});

test('time stops at the next event or a milestone, and can be rewound to any moment', async () => {
  const { session, submit } = await start(0, { topology: 'sentinel' });
  await submit(':wait 1s\n:pause 6379');
  const { event, status } = await session.advanceTo({ what: 'event' }, 60 * SECOND);
  expect(event).toMatchObject({ kind: 'sentinel.sdown', at: status.now });
  expect(await session.neighbour(null, { what: 'event' }, -1)).toMatchObject({ at: SECOND });

  session.setMilestones(['promotion']);
  const promotion = (await submit(':wait 1m')).event;
  expect(promotion.kind).toBe('repl.promote');
  const { run } = await session.rewind(await momentAt(session, promotion.at - 1));
  expect([run.now, run.lines.at(-1).text]).toEqual([
    promotion.at - 1,
    `:wait ${promotion.at - 1 - status.now}us`,
  ]);
  expect((await session.advance(SECOND)).event).toEqual(promotion);
  expect(
    (await session.rewind(await momentAt(session, SECOND / 2))).run.lines.map(({ text }) => text),
  ).toEqual([':wait 500ms']);
});

test('a command on another node is traced again by replay', async () => {
  const { run, submit } = await start(0, { topology: 'replicas' });
  await submit('HSET cart a 1\n:wait 1s');
  const { trace } = await submit(':on 6381 HGET cart a');
  await submit('PING\nPING\nPING');
  expect(await (await reopen(run)).session.trace(trace.id)).toEqual(trace.trace);
});

import { expect, test } from 'vitest';
import { Session } from '../../../world/session';
import { roomFor } from '../board/marks';
import { layoutMemory } from '../memory/layout';
import { CASES, faultsOf, headlineOf } from '../overlay/faults.test-helpers';
import { layoutClients } from './layout';

const STALLED = ':client 2\nSUBSCRIBE news\n:stall\n:client 1';
const publish = (count) =>
  `EVAL "for i = 1, ${count} do redis.call('PUBLISH', 'news', string.rep('x', 1e6)) end" 0`;

async function framesAfter(...lines) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed: 1, startDate: 1_700_000_000_000 });
  const { entries } = await session.submit(1, lines.join('\n'));
  const frames = await session.frame(null, { clients: true, eviction: true, memory: { count: false } });
  return {
    ...frames,
    session,
    hints: entries.flatMap(({ output }) => output.map(({ text }) => text?.en ?? '')),
  };
}

test.each([
  [[STALLED, publish(20)], /^Client 2 holds 19\.\d M/],
  [[STALLED, publish(40)], /^Client 2 is dropped at 3[23]/],
  [
    ['CONFIG SET maxmemory-clients 5mb', ':crowd 9', STALLED, publish(9), 'PING'],
    /^Client 2 is dropped at 8/,
  ],
  [['CONFIG SET client-output-buffer-limit "pubsub 0 1mb 2"', STALLED, publish(3), ':wait 4s'], /dropped at/],
])('%j is told in the headline, and is legible', async (lines, headline) => {
  const { clients } = await framesAfter(...lines);
  expect(headlineOf(layoutClients(clients, CASES[0]))).toMatch(headline);
  expect(CASES.flatMap((room) => faultsOf(layoutClients(clients, room), room))).toEqual([]);
});

test('the Memory view says that clients hold it, with all seven parts drawn', async () => {
  const { memory } = await framesAfter('SET a 1', STALLED, publish(20));
  Object.assign(memory.census.totals, { pending: 1000, dirty: 1000 });
  const draw = (room) =>
    layoutMemory('bytes', { frame: memory, series: null, live: true, open() {} }, roomFor(room));
  expect(headlineOf(draw(CASES[0]))).toMatch(/^Clients hold 9\d%/);
  expect(CASES.flatMap((room) => faultsOf(draw(room), room))).toEqual([]);
});

test('a subscriber that reads again frees the server’s memory', async () => {
  const { clients, session } = await framesAfter(STALLED, publish(3), ':client 2', ':stall off');
  expect(clients.memory.holders.map(({ most }) => most)).toEqual(['connection', 'connection']);
  expect(JSON.stringify((await session.submit(1, ':stall')).entries)).toContain('Only a client that listens');
});

test('a console that is dropped is told of the limit', async () => {
  const { hints } = await framesAfter(
    'SETRANGE big 999999 x',
    'CONFIG SET maxmemory-clients 2mb',
    ':pipeline 9 GET big',
  );
  expect(hints.join()).toMatch(/Dropped at 2,1\d\d,\d+ bytes, [\d,]+ more than maxmemory-clients allows/);
});

test.each([['DEBUG POPULATE 9\n:wait 5s'], [':traffic rate 9 keys 9\n:wait 5s']])(
  'a limit that allows for the console after %j evicts nothing',
  async (lines) => {
    const { eviction, session } = await framesAfter(lines);
    const limit = eviction.gauge.used + eviction.waking;
    await session.submit(1, `CONFIG SET maxmemory-policy allkeys-lru maxmemory ${limit}\nPING`);
    const after = (await session.frame(null, { eviction: true })).eviction;
    expect([after.counts.evicted, after.gauge.used]).toEqual([0, limit]);
  },
);

import { expect, test } from 'vitest';
import { see, start } from '../../world/session.test-helpers';
import { awaited } from './patience';

const SECOND = 1_000_000;
const ALONE = ':on 26379 SENTINEL SET mymaster quorum 1 failover-timeout 20000';

async function world(topology = 'sentinel') {
  const { session, submit } = await start(0, { topology });
  const waitAfter = async (lines) => {
    await submit(lines);
    return awaited(await see(session, 'network'));
  };
  return { session, waitAfter };
}

test('after an election without a winner, the wait ends with the next one', async () => {
  const { session, waitAfter } = await world();
  expect(await waitAfter(`${ALONE}\n:crash 26380 26381 6379\n:wait 8s`)).toMatchObject({
    what: 'votes',
    who: 26379,
  });
  const { what, left: wait } = await waitAfter(':wait 10s');
  expect(what).toBe('retry');
  expect(wait).toBeGreaterThan(25 * SECOND);
  const { status } = await session.advance(wait);
  const { event } = await session.advanceTo({ what: 'event' }, SECOND);
  expect(event.kind).toBe('sentinel.try');
  expect(event.at - status.now).toBeLessThan(SECOND / 5);
});

test('a Sentinel that is cut off holds nothing up', async () => {
  const { session, waitAfter } = await world();
  expect(await waitAfter(`${ALONE}\n:isolate 26379\n:crash 6379\n:wait 20s`)).toBeNull();
  const { nodes } = await see(session, 'network');
  expect(nodes.find(({ port }) => port === 26379).sentinel.masters[0].odown).toBe(true);
});

test.each([
  ['sentinel', ':wait 3s', null],
  ['cluster', ':wait 3s', null],
  ['sentinel', ':crash 6379\n:wait 2s', { what: 'silence', about: 6379, of: 5 * SECOND }],
  ['cluster', ':crash 6379\n:wait 3s', { what: 'silence', about: 6379, of: 5 * SECOND }],
  ['sentinel', ':crash 26380 26381 6379\n:wait 9s', { what: 'quorum', left: null, has: 1, of: 2 }],
  ['sentinel', ':crash 26380 26381\n:isolate 6379\n:wait 9s', { what: 'quorum' }],
  ['cluster', ':crash 6379 6380\n:wait 12s', { what: 'majority', left: null, has: 1, of: 2 }],
  ['cluster', ':crash 6379 6382\n:wait 12s', { what: 'noReplica', about: 6379 }],
  ['replicas', ':isolate 6380\n:wait 2s', { what: 'replTimeout', who: 6380, about: 6379 }],
  ['replicas', ':crash 6379\n:wait 2s', { what: 'unwatched', left: null }],
])('%s after %j', async (topology, lines, expected) => {
  const wait = await (await world(topology)).waitAfter(lines);
  expect(wait).toEqual(expected && expect.objectContaining(expected));
});

test('a leader whose chosen replica has crashed waits for the failover-timeout', async () => {
  const { session, waitAfter } = await world();
  await waitAfter(':crash 6379');
  let event;
  do ({ event } = await session.advanceTo({ what: 'event' }, 10 * SECOND));
  while (event.kind !== 'sentinel.selected');
  const wait = await waitAfter(`:crash ${event.vars.port}\n:wait 20s`);
  expect(wait).toMatchObject({ what: 'promotion', who: Number(event.site), about: event.vars.port });
  expect(Math.round(wait.left / SECOND)).toBe(160);
});

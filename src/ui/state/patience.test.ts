import { expect, test } from 'vitest';
import { see, start } from '../../world/session.test-helpers';
import { untilRetry } from './patience';

const SECOND = 1_000_000;
const ALONE = ':on 26379 SENTINEL SET mymaster quorum 1 failover-timeout 20000';

async function world() {
  const { session, submit } = await start(0, { topology: 'sentinel' });
  const waitAfter = async (lines) => {
    await submit(lines);
    return untilRetry(await see(session, 'network'));
  };
  return { session, waitAfter };
}

test('after an election without a winner, the wait ends with the next one', async () => {
  const { session, waitAfter } = await world();
  expect(await waitAfter(`${ALONE}\n:crash 26380 26381 6379\n:wait 8s`)).toBe(0);
  const wait = await waitAfter(':wait 10s');
  expect(wait).toBeGreaterThan(25 * SECOND);
  const { status } = await session.advance(wait);
  const { event } = await session.advanceTo({ what: 'event' }, SECOND);
  expect(event.kind).toBe('sentinel.try');
  expect(event.at - status.now).toBeLessThan(SECOND / 5);
});

test('a Sentinel that is cut off holds nothing up', async () => {
  const { session, waitAfter } = await world();
  expect(await waitAfter(`${ALONE}\n:isolate 26379\n:crash 6379\n:wait 20s`)).toBe(0);
  const { nodes } = await see(session, 'network');
  expect(nodes.find(({ port }) => port === 26379).sentinel.masters[0].odown).toBe(true);
});

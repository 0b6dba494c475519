import { expect, test } from 'vitest';
import { see, start } from '../../../world/session.test-helpers';
import { beliefOf, believerIn, ownerIn } from './owners';

async function after(lines) {
  const { session, submit } = await start(0, { topology: 'cluster' });
  await submit(lines);
  return see(session, 'network');
}

test.each(['crash', 'powercut', 'pause'])(
  'after a %s the map is a running node’s, unless that one was picked',
  async (fault) => {
    const frame = await after(`:${fault} 6379\n:wait 12s`);
    const owner = (picked) => ownerIn(beliefOf(believerIn(frame, '6379', picked)), 5061);
    expect([owner(null), owner('6381'), owner('6379')]).toEqual([6382, 6382, 6379]);
  },
);

test.each([':remove 6382', ':cluster del-node 6379 6382'])(
  'the map outlasts %s of the picked node',
  async (line) => {
    expect(beliefOf(believerIn(await after(line), '6382', '6382'))).toHaveLength(3);
  },
);

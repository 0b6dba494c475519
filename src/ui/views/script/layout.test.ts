import { expect, it } from 'vitest';
import { Session } from '../../../world/session';
import { see } from '../../../world/session.test-helpers';
import { roomFor } from '../board/marks';
import { SERVER } from '../examples/library/server';
import { CASES, faultsOf, headlineOf } from '../overlay/faults.test-helpers';
import { layoutScript } from './layout';
import { waitersOf } from './waiters';

/** What is drawn at each of a script's steps. */
async function subjectsOf({ seed = 1, setup, command }) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  await session.submit(1, setup.join('\n'));
  const clients = await see(session, 'clients');
  const { trace } = (await session.submit(1, command)).trace;
  const waiters = waitersOf(trace, 1, clients);
  return trace.steps.flatMap(({ target, frame }, at) =>
    target === 'script' ? [{ frame, steps: trace.steps.slice(0, at + 1), waiters }] : [],
  );
}

it.each(SERVER.filter(({ view }) => view === 'script'))(
  '$id is legible on a stage and on a phone',
  async (example) => {
    const subjects = await subjectsOf(example);
    const rooms = [...CASES, { ...CASES[0], width: 500, height: 200 }].map(roomFor);
    expect(subjects).not.toEqual([]);
    expect(
      rooms.flatMap((room) => subjects.flatMap((subject) => faultsOf(layoutScript(subject, room), room))),
    ).toEqual([]);
  },
);

it('the clients whose requests came during a script wait until it returns', async () => {
  const subjects = await subjectsOf(SERVER.find(({ id }) => id === 'stock'));
  expect(
    [subjects[0], subjects.at(-1)].map((subject) => headlineOf(layoutScript(subject, roomFor(CASES[0])))),
  ).toEqual(['3 clients wait for the script', 'It has returned: others may go on']);
});

it('a client that has asked for nothing is not said to be waiting', async () => {
  const [{ waiters }] = await subjectsOf({
    setup: [':crowd 1 PING', ':wait 1s'],
    command: 'EVAL "return 1" 0',
  });
  expect(waiters.shown.map(({ command }) => command)).toEqual([null]);
});

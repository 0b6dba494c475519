import { expect, test } from 'vitest';
import { Session } from '../../../../world/session';
import { faceOf } from '../../../state/face';
import { layoutClients } from '../../clients/layout';
import { layoutLoop } from '../../loop/layout';
import { CASES, faultsOf, headlineOf } from '../../overlay/faults.test-helpers';
import { SERVER } from './server';

const examplesOf = (view) => SERVER.filter((each) => each.view === view).map(({ id }) => id);

/** An example's frames in its own view: those of its steps, and the one after them. */
async function framesOf(id) {
  const { seed = 1, setup, command, view } = SERVER.find((example) => example.id === id);
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  const { trace } = await session.submit(1, [...setup, command].join('\n'));
  const { steps, after } = faceOf(trace.trace, view);
  return [...steps.map(({ frame }) => frame), after[view]].filter((frame) => frame?.view === view);
}

const draw = ({ chart, at }, room = CASES[0]) => layoutLoop(chart, at, room);
const cardsOf = ({ items }) => items.filter(({ data }) => data.request !== undefined);

test.each(examplesOf('loop'))('%s is legible on a stage and on a phone', async (id) => {
  const frames = await framesOf(id);
  const faults = CASES.flatMap((room) => frames.flatMap((frame) => faultsOf(draw(frame, room), room)));
  expect([...new Set(faults)]).toEqual([]);
});

test('a request is one card, from the ready queue through the thread and back to its socket', async () => {
  const cards = (await framesOf('request')).flatMap((frame) => cardsOf(draw(frame)));
  expect(new Set(cards.map(({ id }) => id)).size).toBe(1);
  expect([...new Set(cards.map(({ data }) => data.place))].filter((place) => place !== 'buffered')).toEqual([
    'ready',
    'thread',
    'answered',
  ]);
});

test('the others queue up behind KEYS', async () => {
  const frame = (await framesOf('slowKeys')).find(
    ({ chart, at }) => chart.spans[at]?.phase === 'execute' && chart.spans[at].command === 'KEYS',
  );
  const drawing = draw(frame);
  expect(headlineOf(drawing)).toBe('KEYS runs, and 3 must wait');
  expect(cardsOf(drawing).map(({ data }) => data.place)).toEqual(['ready', 'ready', 'ready', 'thread']);
});

test.each(examplesOf('clients'))('%s is legible on a stage and on a phone', async (id) => {
  const frames = await framesOf(id);
  expect(frames.length).toBeGreaterThan(0);
  const faults = CASES.flatMap((room) =>
    frames.flatMap((frame) => faultsOf(layoutClients(frame, room), room)),
  );
  expect([...new Set(faults)]).toEqual([]);
});

test('an element is one shape, in the list and then under its waiter', async () => {
  const drawings = (await framesOf('wake')).map((frame) => layoutClients(frame, CASES[0]));
  const served = drawings.find((drawing) => headlineOf(drawing) === '“wash” goes to client 2');
  const [listed, taken] = [drawings[0], served].map(({ items }) =>
    items.find(({ data }) => data.item === 'wash'),
  );
  const waiter = served.items.find(({ data }) => data.waiter === 2);
  expect(taken.id).toBe(listed.id);
  expect(listed.x).toBeLessThan(waiter.x);
  expect(taken.x).toBe(waiter.x);
});

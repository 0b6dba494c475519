import { expect, test } from 'vitest';
import { CASES, faultsOf, headlineOf } from '../overlay/faults.test-helpers';
import { examplesOf, framesOf } from './examples.test-helpers';
import { layoutLoop } from './layout';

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

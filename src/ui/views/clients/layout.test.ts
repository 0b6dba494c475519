import { expect, test } from 'vitest';
import { examplesOf, framesOf } from '../loop/examples.test-helpers';
import { CASES, faultsOf, headlineOf } from '../overlay/faults.test-helpers';
import { layoutClients } from './layout';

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

import { expect, it } from 'vitest';
import { see, start } from '../../../world/session.test-helpers';
import { highlight } from './highlight';
import { layoutTimeline, LEFT } from './layout';

it('keeps lanes, charts and marks inside the timeline, in their order', async () => {
  const { session, submit } = await start();
  await submit(':lab start breakdown\n:wait 7500ms');
  const frame = await see(session, 'lab');
  const { lanes, charts, marks, now, right, bottom } = layoutTimeline(frame, { width: 500, height: 200 });
  expect(now).toBeCloseTo((LEFT + right) / 2);
  const edges = [0, ...lanes.map(({ y }) => y), ...charts.map(({ top }) => top), bottom, 200];
  expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  expect(marks.length).toBeGreaterThan(0);
  for (const { x, y, violation } of marks) {
    expect(x).toBeGreaterThan(LEFT);
    expect(x).toBeLessThan(now);
    expect(y).toBe(lanes.find(({ name }) => name === violation.worker).y);
  }
});

it('draws an incident when it happened, and a blocked command as waiting', async () => {
  const { session, submit } = await start();
  await submit(':lab start job-queues crashes 0\n:wait 500ms');
  const frame = { ...(await see(session, 'lab')), incidents: [{ at: 15_000 }] };
  const { lanes, incidents, right } = layoutTimeline(frame, { width: 500, height: 200 });
  expect(incidents).toEqual([(LEFT + right) / 2]);
  expect(lanes[0].paths.map(({ kind }) => kind)).toContain('wait');
});

it('colours a line without changing it', () => {
  const line = "  if (await redis('GET', 'if', local.key)) return; // or not";
  const tokens = highlight(line);
  expect(tokens.map(({ text }) => text).join('')).toBe(line);
  expect(tokens.filter(({ kind }) => kind === 'keyword').map(({ text }) => text)).toEqual([
    'if',
    'await',
    'return',
  ]);
});

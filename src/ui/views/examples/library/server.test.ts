import { expect, it } from 'vitest';
import { Session } from '../../../../world/session';
import { faceOf } from '../../../state/face';
import { isMain } from '../../../state/stops';
import { layoutClients } from '../../clients/layout';
import { layoutLoop } from '../../loop/layout';
import { SERVER } from './server';

async function play(id) {
  const { seed = 1, setup, command, view } = SERVER.find((example) => example.id === id);
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  await session.create({ seed, startDate: 1_700_000_000_000 });
  const { trace, entries } = await session.submit(1, [...setup, command].join('\n'));
  const { steps, after } = faceOf(trace.trace, view);
  return { entries, steps: steps.filter((step) => isMain(step, view)), chart: after.loop?.chart };
}

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

it.each(SERVER)('$id runs whole, and no step draws one thing over another', async ({ id }) => {
  const { entries, steps } = await play(id);
  expect(entries.flatMap(({ output }) => output).filter(({ kind }) => kind === 'refused')).toEqual([]);
  expect(steps.length).toBeGreaterThan(0);
  for (const { frame } of steps.filter((step) => step.frame.view !== 'script').slice(0, 12)) {
    for (const language of ['en', 'zh']) {
      const options = { width: 700, height: 300, squeeze: 0, language, details: false };
      const drawing =
        frame.view === 'loop' ? layoutLoop(frame.chart, frame.at, options) : layoutClients(frame, options);
      // The close-up widens its thinnest spans, which may then touch.
      const items = drawing.items.filter((item) => !item.backdrop && !item.data.span);
      expect(items.filter((a) => items.some((b) => a !== b && overlap(a, b))).map((item) => item.id)).toEqual(
        [],
      );
      expect(drawing.width).toBeLessThanOrEqual(700.01);
    }
  }
});

it('a bystander waits several times longer behind KEYS than behind SCAN', async () => {
  const slowest = async (id) => (await play(id)).chart.lanes[1].slowest;
  expect(await slowest('slowKeys')).toBeGreaterThan(4 * (await slowest('gentleScan')));
});

it('the comparisons have both their sides on one time line', async () => {
  expect((await play('pipeline')).chart.lanes.map(({ trips }) => trips.length)).toEqual([1, 6]);
  const pollers = (await play('poller')).chart.spans.flatMap(({ poll }) => poll?.poller ?? []);
  expect(pollers.join(' ')).toBe('epoll epoll epoll poll poll poll');
  const { spans } = (await play('ioThreads')).chart;
  const threads = (phase) => {
    const own = spans.filter((span) => span.phase === phase);
    return [0, 6, 12].map((from) => new Set(own.slice(from, from + 6).map(({ thread }) => thread)).size);
  };
  expect(['read', 'execute', 'write'].map(threads)).toEqual([
    [1, 1, 3],
    [1, 1, 1],
    [1, 3, 3],
  ]);
});

it('no example is titled by a wait', () => {
  expect(SERVER.filter(({ command }) => command.startsWith(':wait'))).toEqual([]);
});

it('the io-threads example is short, and its threads act at once', async () => {
  const { steps } = await play('ioThreads');
  expect(steps.length).toBeLessThanOrEqual(25);
  expect(steps.findIndex(({ vars }) => vars.thread > 0)).toBe(2);
});

it('the list’s items go to the waiters, who keep their replies in the picture', async () => {
  const queues = (await play('wake')).steps.map(({ frame }) => frame.queues[0]);
  expect(queues.map(({ items }) => items.map(({ text }) => text).join(' '))).toEqual([
    'wash dry',
    'wash dry',
    'dry',
    'dry',
    '',
  ]);
  expect(queues.at(-1).waiters.map(({ reply }) => reply)).toEqual(['jobs wash', 'jobs dry', null]);
});

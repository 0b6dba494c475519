import { expect, test } from 'vitest';
import { Session } from '../../world/session';
import { VIEWS } from '../views';
import { recordingOf, showWork, standAtStep } from './cursor';
import { focusOn, follow, showView } from './focus';
import { useRun } from './store';
import { provideViews } from './views';

provideViews(VIEWS);

/** The view after each line, each from a client of its own. */
async function viewsAfter(chosen, lines) {
  const session = new Session({ now: () => 0, pause: () => Promise.resolve() });
  focusOn({ view: chosen });
  const views = [];
  for (const [at, line] of lines.entries()) {
    follow((await session.submit(at + 1, line)).trace.trace);
    views.push(useRun.getState().view);
  }
  return views;
}

test.each([
  ['FLUSHALL', 'disk'],
  ['BGSAVE', 'disk'],
  ['SUBSCRIBE news', 'clients'],
  ['SET a 1\nKEYS *', 'keyspace'],
  ['EVAL "return 1" 0', 'script'],
])('after %s has taken the stage to %s, the next command takes it on', async (line, view) => {
  for (const next of ['SET name Ada', 'GET name'])
    expect(await viewsAfter('key', [line, next])).toEqual([view, 'key']);
});

test('a chosen view holds the stage, and gets it back after lending it', async () => {
  expect(await viewsAfter('disk', ['FLUSHALL', 'SET a 1'])).toEqual(['disk', 'disk']);
  expect(await viewsAfter('memory', ['SET a 1', 'FLUSHALL', 'SET a 1'])).toEqual([
    'memory',
    'disk',
    'memory',
  ]);
  expect(await viewsAfter('clients', ['BLPOP jobs 0', 'SET a 1'])).toEqual(['clients', 'clients']);
});

test('a view that was chosen and left does not hold the stage when a command leads there again', async () => {
  const views = await viewsAfter('clients', ['SET a 1', 'BLPOP jobs 0', 'GET a']);
  expect(views).toEqual(['key', 'clients', 'key']);
});

test('the map holds the stage whatever is typed', async () => {
  expect(await viewsAfter('inside', ['SET a 1', 'BGSAVE', 'BLPOP jobs 0'])).toEqual([
    'inside',
    'inside',
    'inside',
  ]);
});

test('a change of view ends a command that is still playing, but the map is left at its step', async () => {
  const { trace } = await new Session({ now: () => 0, pause: () => Promise.resolve() }).submit(1, 'SET a 1');
  const positionAfterLeaving = (view) => {
    focusOn({ view });
    showWork(recordingOf(trace), 'latest');
    standAtStep(0, 'brisk');
    showView('keyspace');
    return useRun.getState().position;
  };
  expect([positionAfterLeaving('key'), positionAfterLeaving('inside')]).toEqual([
    trace.trace.steps.length,
    0,
  ]);
});

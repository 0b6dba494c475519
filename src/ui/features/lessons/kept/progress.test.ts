import { expect, test, vi } from 'vitest';
import first from './fixtures/version-1.json';
import second from './fixtures/version-2.json';
import { addNote } from './notes';
import { addAttempt, markPage, useProgress } from './progress';
import { exportProgress, importProgress } from './transfer';

const stored = vi.hoisted(() => new Map());
vi.mock('../../../kit/web-storage', () => ({
  localText: { getItem: (key) => stored.get(key) ?? null, setItem: (key, text) => stored.set(key, text) },
}));
vi.stubGlobal('addEventListener', () => {});

test('what an earlier release stored opens whole, and an import and export lose nothing', async () => {
  stored.set('redscope.progress.1', JSON.stringify(first));
  expect(useProgress.getState()).toEqual({ lessons: first.lessons, attempts: [] });
  markPage('dicts', 2, 5);
  expect(JSON.parse(stored.get('redscope.progress.1'))).toEqual(first);
  expect(JSON.parse(stored.get('redscope.progress.2')).lessons[0].done).toEqual([0, 1, 2]);

  addNote({ id: 'geo', guess: 'once' });
  await importProgress(new File([JSON.stringify(second)], 'progress.json'));
  expect(JSON.parse(exportProgress())).toEqual({
    ...second,
    lessons: [{ ...first.lessons[0], done: [0, 1, 2] }, first.lessons[1]],
    claims: [{ id: 'geo', guess: 'once' }, second.claims[0]],
  });

  // The file's clock was ahead of this one.
  vi.setSystemTime(0);
  addAttempt(second.attempts[0], 'right', '1000');
  expect(useProgress.getState().attempts[0]).toMatchObject({ outcome: 'right', guess: '1000' });
});

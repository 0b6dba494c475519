import { keptStore } from '../../../kit/kept-store';
import { localText } from '../../../kit/web-storage';
import { type Asked, type Attempt, latest, MAX_GUESS, nameOf } from './attempts';
import { type LessonProgress, merge, type Progress, readProgress, VERSION, writeProgress } from './record';
import { safeguard } from './safeguard';

/** Named for its version, so that an older page never writes over a newer one's. */
const KEY = `redscope.progress.${VERSION}`;
/** It is only read. A tab of an earlier release may still be adding to it. */
const FIRST_KEY = 'redscope.progress.1';

const NONE: Progress = { lessons: [], attempts: [] };

export const useProgress = keptStore<Progress>(NONE, () => {
  addProgress({});
  addEventListener(
    'storage',
    ({ key, newValue }) => (key === KEY || key === FIRST_KEY) && newValue !== null && addProgress({}),
  );
});

function readable(text: string | null): Progress {
  const read = text === null ? NONE : readProgress(text);
  return typeof read === 'string' ? NONE : read;
}

/** Merges what is stored, what this tab knows and what is added. Two tabs that write at once repair each other. */
export function addProgress(added: Partial<Progress>): void {
  const text = localText.getItem(KEY);
  const stored = readable(text);
  const copies = [
    readable(localText.getItem(FIRST_KEY)),
    stored,
    useProgress.getState(),
    { ...NONE, ...added },
  ];
  const merged = {
    lessons: merge(...copies.map(({ lessons }) => lessons)),
    attempts: latest(copies.flatMap(({ attempts }) => attempts)),
  };
  useProgress.setState(merged);
  if (writeProgress(merged) === writeProgress({ lessons: stored.lessons, attempts: stored.attempts })) return;
  if (text !== null && stored === NONE) localText.setItem(`${KEY}.damaged`, text);
  localText.setItem(KEY, writeProgress(merged));
}

export function markPage(id: string, page: number, pages: number): void {
  addProgress({ lessons: [{ id, pages, done: [page], finished: false }] });
  if (page === pages - 1) void safeguard();
}

export function attemptAt(attempts: Attempt[], asked: Asked): Attempt | undefined {
  return attempts.find((attempt) => nameOf(attempt) === nameOf(asked));
}

/** It counts as the latest, even after one from a computer whose clock was ahead. */
export function addAttempt({ lesson, question }: Asked, outcome: Attempt['outcome'], guess?: string): void {
  const before = attemptAt(useProgress.getState().attempts, { lesson, question });
  const at = Math.max(Date.now(), (before?.at ?? 0) + 1);
  addProgress({ attempts: [{ lesson, question, outcome, guess: guess?.slice(0, MAX_GUESS), at }] });
}

export function useLessonProgress(id: string | null): LessonProgress | undefined {
  return useProgress(({ lessons }) => lessons.find((lesson) => lesson.id === id));
}

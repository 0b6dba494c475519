import { keptStore } from '../../../kit/kept-store';
import { localText } from '../../../kit/web-storage';
import { type LessonProgress, merge, readProgress, VERSION, writeProgress } from './record';
import { safeguard } from './safeguard';

/** Named for its version, so that an older page never writes over a newer one's. */
const KEY = `redscope.progress.${VERSION}`;

export const useProgress = keptStore<{ lessons: LessonProgress[] }>({ lessons: [] }, () => {
  addProgress([]);
  addEventListener('storage', ({ key, newValue }) => key === KEY && newValue !== null && addProgress([]));
});

/** Merges what is stored, what this tab knows and what is added. Two tabs that write at once repair each other. */
export function addProgress(added: LessonProgress[]): void {
  const text = localText.getItem(KEY);
  const stored = text === null ? [] : readProgress(text);
  const readable = Array.isArray(stored) ? stored : [];
  const lessons = merge(readable, useProgress.getState().lessons, added);
  useProgress.setState({ lessons });
  if (writeProgress(lessons) === writeProgress(readable)) return;
  if (text !== null && readable !== stored) localText.setItem(`${KEY}.damaged`, text);
  localText.setItem(KEY, writeProgress(lessons));
}

export function markPage(id: string, page: number, pages: number): void {
  addProgress([{ id, pages, done: [page], finished: false }]);
  if (page === pages - 1) void safeguard();
}

export function useLessonProgress(id: string | null): LessonProgress | undefined {
  return useProgress(({ lessons }) => lessons.find((lesson) => lesson.id === id));
}

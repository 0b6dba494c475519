import { notify } from '../../state/notices';
import type { LessonPlace } from './place';
import { useLesson } from './store';

export function unavailable(error: unknown): void {
  notify({ kind: 'unavailable', message: String(error) });
}

/** The open lesson and how far into it the learner is, as plain data. */
export function lessonPlace(): LessonPlace | null {
  const { source, version, lesson, page, beat, guesses, solved } = useLesson.getState();
  if (!source || !lesson) return null;
  return {
    kind: 'lesson',
    source,
    version,
    page,
    beat,
    guesses: Object.entries(guesses),
    solved,
  };
}

export function openLessonPlace(place: unknown): Promise<void> {
  return import('./opening').then(({ openPlace }) => openPlace(place)).catch(unavailable);
}

export function openLessonFile(file: File): Promise<void> {
  return import('./opening').then(({ openFile }) => openFile(file)).catch(unavailable);
}

/** One press of a clicker. False if the lesson has no further to go that way. */
export function turnLesson(direction: 1 | -1): boolean {
  const { lesson, page, beat, answerShown } = useLesson.getState();
  if (!lesson) return false;
  const over = page === lesson.pages.length && (answerShown || !lesson.head.interview);
  if (direction === 1 ? over : page + beat === 0) return false;
  import('./teaching').then(({ turn }) => turn(direction)).catch(unavailable);
  return true;
}

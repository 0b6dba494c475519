/** The ways into the lessons. Their code is fetched when one is taken. */
import { lazy } from '../../kit/lazy';
import { useLesson } from '../../state/lesson';
import { dismiss } from '../../state/notices';

const opening = lazy(() => import('./opening'));
const teaching = lazy(() => import('./teaching'));
const backup = lazy(() => import('./kept/backup'));

export function openLessonPlace(place: unknown): Promise<void> {
  return opening.run(({ openPlace }) => openPlace(place));
}

export function openLessonFile(file: File): Promise<void> {
  return opening.run(({ openFile }) => openFile(file));
}

export function startCourse(): Promise<void> {
  return opening.run((code) => code.startCourse());
}

export function saveBackup(): Promise<void> {
  return backup.run((code) => code.saveBackup().then(() => dismiss('backup')));
}

/** One press of a clicker. False if the lesson has no further to go that way. */
export function turnLesson(direction: 1 | -1): boolean {
  const { lesson, page, beat, answerShown } = useLesson.getState();
  if (!lesson) return false;
  const over = page === lesson.pages.length && (answerShown || !lesson.head.interview);
  if (direction === 1 ? over : page + beat === 0) return false;
  void teaching.run(({ turn }) => turn(direction));
  return true;
}

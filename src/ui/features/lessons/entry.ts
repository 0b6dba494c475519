/** The ways into the lessons. Their code is fetched when one is taken. */
import { lazy } from '../../kit/lazy';
import { useLesson } from '../../state/lesson';
import { dismiss } from '../../state/notices';
import type { Call } from './notes-messages';

const opening = lazy(() => import('./opening'));
const teaching = lazy(() => import('./teaching'));
const briefing = lazy(() => import('./briefing'));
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

/** One press of a clicker. */
export function turnLesson(direction: 1 | -1): void {
  if (useLesson.getState().lesson) void teaching.run(({ turn }) => turn(direction));
}

/** A clicker cannot scroll, so what is below the fold of a presented lesson takes a press. False if nothing is. */
export function scrollLesson(): boolean {
  const body = document.querySelector('[data-mode=present] .lesson-body');
  if (!body) return false;
  const padding = parseFloat(getComputedStyle(body).paddingBottom);
  const below = body.scrollHeight - body.clientHeight - body.scrollTop;
  if (below <= padding) return false;
  body.scrollBy({ top: below <= body.clientHeight ? below : body.clientHeight * 0.8 });
  return true;
}

/** The teacher's window calls every second, and so finds this one again after either has been reloaded. */
export function listenForNotes(press: (by: 1 | -1, held: boolean) => void): void {
  addEventListener('message', ({ origin, source, data }: MessageEvent<Call | null>) => {
    if (origin !== location.origin || data?.redscope !== 'notes' || !source) return;
    if (data.press) press(data.press.by, data.press.held);
    else void briefing.run(({ brief }) => brief(source as Window));
  });
}

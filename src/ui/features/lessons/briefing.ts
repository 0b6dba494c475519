/** The presenting window's side: it keeps the teacher's window told of where the lesson stands. */
import type { LessonPage } from '../../../world/lessons/api';
import { useLanguage } from '../../kit/text/language';
import { useLesson } from '../../state/lesson';
import { useTheme } from '../../state/preferences';
import { useOnward } from './onward';
import type { Notes } from './notes-messages';

/** A link to a lesson would open it in the teacher's window. */
function unlinked(pages: LessonPage[]): LessonPage[] {
  const text = JSON.stringify(pages, (name, value: unknown) =>
    name === 'kind' && value === 'lesson' ? 'emphasis' : value,
  );
  return JSON.parse(text) as LessonPage[];
}

/** Homework's answers never leave this window. */
export function placeNow(): Notes['place'] {
  const { source, lesson, page, beat, answerShown } = useLesson.getState();
  if (source?.homework) return 'homework';
  if (!source || !lesson) return 'none';
  const { onward } = useOnward.getState();
  return {
    name: 'id' in source ? source.id : lesson.head.title,
    head: lesson.head,
    pages: unlinked(lesson.pages),
    page,
    beat,
    answerShown,
    onward: onward && `${onward.note} · ${onward.title}`,
  };
}

let reader: Window | null = null;

function post(place: Notes['place']): void {
  const [{ language }, { theme }] = [useLanguage.getState(), useTheme.getState()];
  reader?.postMessage({ redscope: 'briefing', language, theme, place } satisfies Notes, location.origin);
}

function tell(): void {
  if (!reader?.closed) post(placeNow());
}

export function brief(caller: Window): void {
  if (!reader) {
    useLesson.subscribe(tell);
    useOnward.subscribe(tell);
    addEventListener('pagehide', () => post('none'));
  }
  reader = caller;
  tell();
}

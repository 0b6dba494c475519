/** What the teacher's window and the presenting one say to each other. */
import type { Lesson } from '../../../world/lessons/api';
import type { Language } from '../../kit/text/language';

/** From the teacher's window: a press of the clicker or, without one, a request for the notes. */
export interface Call {
  redscope: 'notes';
  press?: { by: 1 | -1; held: boolean };
}

export interface Place extends Pick<Lesson, 'head' | 'pages'> {
  /** The same for one lesson in either language. */
  name: string;
  page: number;
  beat: number;
  answerShown: boolean;
  onward: string | null;
}

export interface Notes {
  redscope: 'briefing';
  language: Language;
  theme: 'light' | 'dark';
  /** Or why there is nothing to show. */
  place: Place | 'none' | 'homework';
}

export function openNotes(): void {
  open(`${location.pathname}?notes`, 'redscope-notes', 'popup,width=1040,height=700')?.focus();
}

/** Marking as the page and the command line see it. */
import type { Assignment, HandIn } from '../../homework/formats';
import type { Localized } from '../api';
import type { Language } from '../lessons/api';

/** A wrong prediction, with what it takes to show it again. */
export interface Wrong {
  /** From 0. */
  page: number;
  /** The student's, for `LessonApi.open`. */
  seed: number;
  guess: string;
  /** The question, the guess and the right answer, as plain text. */
  asked: string;
  said: string;
  answer: string;
}

export interface Mark {
  /** `unproven` is a challenge whose lines did not meet it when they were replayed. */
  outcome: 'right' | 'wrong' | 'solved' | 'unproven' | 'gaveUp' | 'blank';
  hinted: boolean;
  wrong?: Wrong;
}

export interface Marked {
  file: string;
  student: string;
  /** A mark for every question of every lesson. */
  lessons: Mark[][];
  notes: Localized[];
}

export interface Refused {
  file: string;
  problem: Localized;
}

export type Result = Marked | Refused;

export interface MarkerApi {
  /** Plays the lessons, and gives their titles. It comes before `mark`. */
  prepare(assignment: Assignment, language: Language): Promise<{ titles: string[] } | { problem: Localized }>;
  /** One call at a time. */
  mark(file: string, handIn: HandIn): Promise<Result>;
}

import { create } from 'zustand';
import type { Version } from '../../world/api';
import type { GoalStatus, Lesson, Problem, Verdict } from '../../world/lessons/api';
import type { Course, LessonPlace, Opening } from './lesson-place';

/** `PAGE.BEAT`, which is the same in either language. */
export type BeatId = string;

interface LessonState {
  open: boolean;
  source: Opening | null;
  /** The reader's. A lesson that names another runs on that, and so does anyone's own lesson. */
  version: Version;
  /** The course that it was started from. */
  course: Course | null;
  /** Null while it is being prepared, and if it could not be. */
  lesson: Lesson | null;
  failure: Problem[] | 'stopped' | 'missing' | null;
  /** One past the last is the closing page. */
  page: number;
  /** How many of the page's beats are done. */
  beat: number;
  /** A prediction that was revealed with no guess has none. */
  guesses: Record<BeatId, string>;
  verdicts: Record<BeatId, Verdict>;
  /** The challenges that the learner met without the solution. */
  solved: BeatId[];
  /** Of the challenge at hand. */
  goals: GoalStatus[] | null;
  checking: boolean;
  /** Whether the world is no longer as the lesson left it. */
  wandered: boolean;
  /** Whether the closing page shows the interview question's answer. */
  answerShown: boolean;
}

export const NO_LESSON: LessonState = {
  open: false,
  source: null,
  version: '7.0',
  course: null,
  lesson: null,
  failure: null,
  page: 0,
  beat: 0,
  guesses: {},
  verdicts: {},
  solved: [],
  goals: null,
  checking: false,
  wandered: false,
  answerShown: false,
};

export const useLesson = create<LessonState>(() => NO_LESSON);

export const SECTIONS = ['lessons', 'review', 'claims', 'course', 'write'] as const;
export type Section = (typeof SECTIONS)[number];

/** `section` is null while the library is closed. */
export const useLibrary = create<{ section: Section | null }>(() => ({ section: null }));

export function showLibrary(section: Section | null): void {
  useLibrary.setState({ section });
}

/** The open lesson and how far into it the learner is, as plain data. */
export function lessonPlace(): LessonPlace | null {
  const { source, version, course, lesson, page, beat, guesses, solved } = useLesson.getState();
  if (!source || !lesson) return null;
  return {
    kind: 'lesson',
    source,
    version,
    page,
    beat,
    guesses: Object.entries(guesses),
    solved,
    course: course ?? undefined,
  };
}

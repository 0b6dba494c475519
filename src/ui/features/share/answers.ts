/** A reader's answers and course are their own. They outlast a reload, but go into no link and come out of none. */
import * as v from 'valibot';
import type { Outgoing } from './file';

const InLesson = v.looseObject({ kind: v.literal('lesson') });

export function withoutAnswers(lesson: unknown): unknown {
  return v.is(InLesson, lesson)
    ? { ...lesson, guesses: undefined, solved: undefined, course: undefined }
    : lesson;
}

const Guessing = v.looseObject({
  page: v.number(),
  beat: v.number(),
  guesses: v.array(v.tuple([v.string(), v.string()])),
});

/** A prediction that the sender has just answered is sent as an open question, unless they have typed since. */
export function asQuestion(shared: Outgoing, wandered: boolean): Outgoing {
  const { redscope, lesson, details } = shared;
  const answered =
    !wandered &&
    v.is(Guessing, lesson) &&
    lesson.guesses.some(([id]) => id === `${lesson.page}.${lesson.beat - 1}`);
  return answered
    ? { redscope, details, lesson: withoutAnswers({ ...lesson, beat: lesson.beat - 1 }) }
    : { ...shared, lesson: withoutAnswers(lesson) };
}

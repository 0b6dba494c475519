/** The last answer to each prediction and interview question of the shipped lessons. */
import * as v from 'valibot';
import { LessonId } from '../../../state/lesson-place';

export const MAX_GUESS = 1000;

/** The name of a lesson's interview question. Its predictions are named by `predictionsOf`. */
export const INTERVIEW = 'interview';

export const RATINGS = ['right', 'partly', 'wrong'] as const;

export const Attempt = v.object({
  lesson: LessonId,
  question: LessonId,
  /** `gone` is for a prediction that its lesson no longer has. */
  outcome: v.picklist([...RATINGS, 'gone']),
  guess: v.optional(v.pipe(v.string(), v.maxLength(MAX_GUESS))),
  /** Milliseconds since 1970, up to the last that a date can hold. */
  at: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(8.64e15)),
});
export type Attempt = v.InferOutput<typeof Attempt>;

export type Asked = Pick<Attempt, 'lesson' | 'question'>;

export const nameOf = ({ lesson, question }: Asked): string => `${lesson} ${question}`;

export const isMiss = ({ outcome }: Attempt): boolean => outcome === 'wrong' || outcome === 'partly';

const words = ({ outcome, guess }: Attempt): string => JSON.stringify([outcome, guess]);
const isLater = (a: Attempt, b: Attempt): boolean => (a.at === b.at ? words(a) > words(b) : a.at > b.at);

/** The result is the same in whatever order they come. */
export function latest(attempts: Attempt[]): Attempt[] {
  const kept = new Map<string, Attempt>();
  for (const attempt of attempts) {
    const known = kept.get(nameOf(attempt));
    if (!known || isLater(attempt, known)) kept.set(nameOf(attempt), attempt);
  }
  return [...kept.values()].toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

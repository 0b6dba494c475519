/** What a link or a file may say about a lesson or a course. It comes from strangers. */
import * as v from 'valibot';
import { VERSIONS } from './storage/place';

/** The worker has its own, lower limit on a lesson's text, and a better message. */
export const MAX_TEXT = 400_000;
export const MAX_COURSE = 100;
export const MAX_TITLE = 120;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(10_000));
const beatId = v.pipe(v.string(), v.regex(/^\d{1,5}\.\d{1,5}$/));

export const LessonId = v.pipe(v.string(), v.regex(/^[a-z\d-]{1,60}$/));

/** Measured before its elements are looked at. */
export function listOf<T extends v.GenericSchema>(
  element: T,
  most: number,
): v.GenericSchema<unknown[], v.InferOutput<T>[]> {
  return v.pipe(v.array(v.unknown()), v.maxLength(most), v.array(element));
}

/** A shipped lesson, or a teacher's own. */
const Source = v.union([
  v.object({ id: LessonId }),
  v.object({ text: v.pipe(v.string(), v.maxLength(MAX_TEXT)) }),
]);
export type Source = v.InferOutput<typeof Source>;

/** `homework` says which lesson of which assignment it is, and `seed` whose. */
const AS_OPENED = {
  seed: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(2 ** 32))),
  homework: v.optional(v.object({ assignment: LessonId, lesson: v.pipe(count, v.ltValue(MAX_COURSE)) })),
};
const [shipped, own] = Source.options;
const Opening = v.union([
  v.object({ ...shipped.entries, ...AS_OPENED }),
  v.object({ ...own.entries, ...AS_OPENED }),
]);
export type Opening = v.InferOutput<typeof Opening>;

const title = v.pipe(v.string(), v.maxLength(MAX_TITLE));

export const Course = v.object({
  title,
  lessons: listOf(Source, MAX_COURSE),
  /** Each takes the next `size` of the lessons. */
  classes: v.optional(listOf(v.object({ title, minutes: count, size: count }), MAX_COURSE)),
});
export type Course = v.InferOutput<typeof Course>;

export const LessonPlace = v.variant('kind', [
  v.object({
    kind: v.literal('lesson'),
    source: Opening,
    /** The one that was asked for. */
    version: v.optional(v.picklist(VERSIONS)),
    page: v.optional(count),
    beat: v.optional(count),
    guesses: v.optional(listOf(v.tuple([beatId, v.pipe(v.string(), v.maxLength(1000))]), 1000)),
    solved: v.optional(listOf(beatId, 1000)),
    /** The one that it was started from. */
    course: v.optional(Course),
  }),
  v.object({ kind: v.literal('course'), course: Course }),
  /** It has a format and a version of its own. */
  v.object({ kind: v.literal('assignment'), assignment: v.unknown() }),
  /** Only a drop gives these. */
  v.object({ kind: v.literal('handIns'), files: v.array(v.custom<File>((file) => file instanceof File)) }),
]);
export type LessonPlace = v.InferOutput<typeof LessonPlace>;

export function sameSource(a: Source, b: Source): boolean {
  return 'id' in a ? 'id' in b && a.id === b.id : 'text' in b && a.text === b.text;
}

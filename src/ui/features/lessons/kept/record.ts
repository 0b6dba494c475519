/** Progress as it is stored and exported. It only ever grows, so any two copies merge without loss. */
import * as v from 'valibot';
import { LessonId, listOf } from '../../../state/lesson-place';

export const VERSION = 1;
const MAX_PAGES = 50;
const MAX_FILE_BYTES = 1_000_000;

const pageCount = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(MAX_PAGES));

const LessonProgress = v.object({
  id: LessonId,
  /** How many pages it has. */
  pages: v.pipe(pageCount, v.minValue(1)),
  /** The pages that were taken to their end, from 0. */
  done: listOf(v.pipe(pageCount, v.ltValue(MAX_PAGES)), MAX_PAGES),
  /** It stays so if the lesson later gains a page. */
  finished: v.boolean(),
});
export type LessonProgress = v.InferOutput<typeof LessonProgress>;

const Marked = v.object({ redscopeProgress: v.number() });
const Saved = v.object({
  redscopeProgress: v.literal(VERSION),
  lessons: v.array(LessonProgress),
});

export type Refusal = 'notJson' | 'foreign' | 'newer' | 'damaged' | 'large';

export function readProgress(json: string): LessonProgress[] | Refusal {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    return 'notJson';
  }
  if (!v.is(Marked, data)) return 'foreign';
  if (data.redscopeProgress > VERSION) return 'newer';
  const read = v.safeParse(Saved, data, { abortEarly: true });
  return read.success ? read.output.lessons : 'damaged';
}

export async function readProgressFile(file: Blob): Promise<LessonProgress[] | Refusal> {
  return file.size > MAX_FILE_BYTES ? 'large' : readProgress(await file.text());
}

export function writeProgress(lessons: LessonProgress[]): string {
  return `${JSON.stringify({ redscopeProgress: VERSION, lessons })}\n`;
}

/** The result is the same in whatever order the copies come. */
export function merge(...copies: LessonProgress[][]): LessonProgress[] {
  const merged = new Map<string, LessonProgress>();
  for (const lesson of copies.flat()) {
    const known = merged.get(lesson.id) ?? lesson;
    const pages = Math.max(known.pages, lesson.pages);
    const done = [...new Set([...known.done, ...lesson.done])].toSorted((a, b) => a - b);
    merged.set(lesson.id, { id: lesson.id, pages, done, finished: known.finished || lesson.finished });
  }
  return [...merged.values()]
    .map((lesson) => ({ ...lesson, finished: lesson.finished || firstUndone(lesson) === lesson.pages }))
    .toSorted((a, b) => (a.id < b.id ? -1 : 1));
}

/** The page at which to go on, or `pages` if there is none. */
export function firstUndone({ pages, done }: LessonProgress): number {
  let page = 0;
  while (page < pages && done.includes(page)) page++;
  return page;
}

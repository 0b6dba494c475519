/** Progress as it is stored and exported. Pages are only ever added and the later answer wins, so any two copies merge. */
import * as v from 'valibot';
import { LessonId, listOf } from '../../../state/lesson-place';
import { Attempt } from './attempts';
import { Note } from './notes-record';

export const VERSION = 2;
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
  redscopeProgress: v.picklist([1, VERSION]),
  lessons: v.array(LessonProgress),
  attempts: v.optional(v.array(Attempt), () => []),
  claims: v.optional(v.array(Note), () => []),
});

/** Version 1 has only `lessons`. Only a file has `claims`, which the browser keeps apart. */
export interface Progress {
  lessons: LessonProgress[];
  attempts: Attempt[];
  claims?: Note[];
}

export type Refusal = 'notJson' | 'foreign' | 'newer' | 'damaged' | 'large';

export function readProgress(json: string): Required<Progress> | Refusal {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    return 'notJson';
  }
  if (!v.is(Marked, data)) return 'foreign';
  if (data.redscopeProgress > VERSION) return 'newer';
  const read = v.safeParse(Saved, data, { abortEarly: true });
  if (!read.success) return 'damaged';
  const { lessons, attempts, claims } = read.output;
  return { lessons, attempts, claims };
}

export async function readProgressFile(file: Blob): Promise<Required<Progress> | Refusal> {
  return file.size > MAX_FILE_BYTES ? 'large' : readProgress(await file.text());
}

export function writeProgress({ lessons, attempts, claims }: Progress): string {
  return `${JSON.stringify({ redscopeProgress: VERSION, lessons, attempts, claims })}\n`;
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

/** Assignments and hand-ins as they are stored. The page, the worker and the command line all read them here. */
import * as v from 'valibot';
import { HOMEWORK_LIMITS } from './limits';
import { printable, studentKey } from './names';

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const textOf = (most: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(most));
const Digest = v.pipe(v.string(), v.regex(/^[\da-f]{16}$/));

/** Measured before its elements are looked at. */
function listOf<T extends v.GenericSchema>(
  element: T,
  most: number,
): v.GenericSchema<unknown[], v.InferOutput<T>[]> {
  return v.pipe(v.array(v.unknown()), v.maxLength(most), v.array(element));
}

export const Assignment = v.object({
  redscopeAssignment: v.literal(1),
  id: Digest,
  title: textOf(120),
  lessons: listOf(
    v.union([
      v.object({ id: v.pipe(v.string(), v.regex(/^[a-z\d-]{1,60}$/)) }),
      v.object({ text: textOf(400_000) }),
    ]),
    HOMEWORK_LIMITS.lessons,
  ),
});
export type Assignment = v.InferOutput<typeof Assignment>;

/** How a challenge was met: the first `from` lines of the lesson's run, then the student's, until `now`. */
export const Route = v.pipe(
  v.object({
    from: whole,
    lines: listOf(v.object({ at: whole, client: whole, text: v.string() }), HOMEWORK_LIMITS.lines),
    now: whole,
  }),
  v.check(({ lines }) => lines.reduce((sum, { text }) => sum + text.length, 0) <= HOMEWORK_LIMITS.characters),
);
export type Route = v.InferOutput<typeof Route>;

/** It holds what the student did, and no verdict. */
const Answer = v.object({
  /** Among the lesson's predictions and challenges, from 0. */
  question: v.pipe(whole, v.ltValue(HOMEWORK_LIMITS.questions)),
  guess: v.optional(textOf(HOMEWORK_LIMITS.guess)),
  hinted: v.optional(v.boolean()),
  gaveUp: v.optional(v.boolean()),
  route: v.optional(Route),
});
export type Answer = v.InferOutput<typeof Answer>;

export const Sheet = v.object({
  /** Its place in the assignment, from 0. */
  lesson: v.pipe(whole, v.ltValue(HOMEWORK_LIMITS.lessons)),
  /** Of the questions as they were put: see `editionOf`. */
  edition: Digest,
  /** How many there are. It is for the student's own progress, and marking counts them itself. */
  questions: whole,
  answers: v.pipe(
    listOf(Answer, HOMEWORK_LIMITS.questions),
    v.check((all) => new Set(all.map(({ question }) => question)).size === all.length),
  ),
});
export type Sheet = v.InferOutput<typeof Sheet>;

export const HandIn = v.object({
  redscopeHandIn: v.literal(1),
  assignment: Digest,
  student: v.pipe(
    textOf(HOMEWORK_LIMITS.name),
    v.transform(printable),
    v.check((name) => studentKey(name) !== ''),
  ),
  sheets: v.pipe(
    listOf(Sheet, HOMEWORK_LIMITS.lessons),
    v.check((all) => new Set(all.map(({ lesson }) => lesson)).size === all.length),
  ),
});
export type HandIn = v.InferOutput<typeof HandIn>;

export function isCommitted(answer: Partial<Answer> | undefined): boolean {
  return answer?.guess !== undefined || answer?.route !== undefined || answer?.gaveUp === true;
}

export type Unread =
  { cause: 'notJson' | 'foreign' | 'newer' | 'large' | 'zip' } | { cause: 'damaged'; path: string };

const Json = v.pipe(v.string(), v.parseJson());

function readMarked<T>(data: unknown, mark: string, schema: v.GenericSchema<unknown, T>): T | Unread {
  if (!v.is(v.object({ [mark]: v.unknown() }), data)) return { cause: 'foreign' };
  if (Number.isInteger(data[mark]) && Number(data[mark]) > 1) return { cause: 'newer' };
  const read = v.safeParse(schema, data, { abortEarly: true });
  return read.success ? read.output : { cause: 'damaged', path: v.getDotPath(read.issues[0]) ?? mark };
}

export function readHandIn(text: string): HandIn | Unread {
  if (text.startsWith('PK\x03\x04')) return { cause: 'zip' };
  const json = v.safeParse(Json, text);
  return json.success ? readMarked(json.output, 'redscopeHandIn', HandIn) : { cause: 'notJson' };
}

export async function readHandInFile(file: {
  size: number;
  text(): Promise<string>;
}): Promise<HandIn | Unread> {
  return file.size > HOMEWORK_LIMITS.handInBytes ? { cause: 'large' } : readHandIn(await file.text());
}

export function readAssignment(data: unknown): Assignment | Unread {
  return readMarked(data, 'redscopeAssignment', Assignment);
}

const Shared = v.object({ lesson: v.object({ assignment: v.unknown() }) });

/** The file that sharing an assignment saves. */
export function readAssignmentFile(text: string): Assignment | Unread {
  const json = v.safeParse(Json, text);
  if (!json.success) return { cause: 'notJson' };
  return v.is(Shared, json.output) ? readAssignment(json.output.lesson.assignment) : { cause: 'foreign' };
}

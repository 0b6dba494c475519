/** A student's answers as they are stored. They only ever grow, and the first answer to a question stays. */
import * as v from 'valibot';
import { type Answer, HandIn, isCommitted, Sheet } from '../../../../homework/formats';
import { studentKey } from '../../../../homework/names';

/** A hand-in, but with a sheet for each edition of a lesson that was worked on. The last is the one in use. */
export const Work = v.object({ ...HandIn.entries, sheets: v.array(Sheet) });
export type Work = v.InferOutput<typeof Work>;

function mergeBy<T>(all: T[], keyOf: (item: T) => string | number, join: (first: T, later: T) => T): T[] {
  const merged = new Map<string | number, T>();
  for (const item of all) {
    const first = merged.get(keyOf(item));
    merged.set(keyOf(item), first ? join(first, item) : item);
  }
  return [...merged.values()];
}

const joinAnswers = (first: Answer, later: Answer): Answer =>
  isCommitted(first) ? first : { ...later, hinted: first.hinted || later.hinted };

const joinSheets = (first: Sheet, later: Sheet): Sheet => ({
  ...first,
  questions: Math.max(first.questions, later.questions),
  answers: mergeBy([...first.answers, ...later.answers], ({ question }) => question, joinAnswers),
});

const joinWorks = (first: Work, later: Work): Work => ({
  ...first,
  sheets: mergeBy([...first.sheets, ...later.sheets], (it) => `${it.lesson} ${it.edition}`, joinSheets),
});

export function mergeWorks(works: Work[]): Work[] {
  return mergeBy(works, ({ assignment, student }) => `${assignment} ${studentKey(student)}`, joinWorks);
}

export function handInOf(work: Work): HandIn {
  const sheets = mergeBy(
    work.sheets,
    ({ lesson }) => lesson,
    (_, later) => later,
  );
  return { ...work, sheets };
}

/** The student's name and the assignment's title lead, so that a folder of them is in order. */
export function handInFile(work: Work, title: string): { name: string; text: string } {
  const name = `${work.student} ${title || work.assignment}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-');
  return {
    name: `${Array.from(name).slice(0, 70).join('')}.json`,
    text: `${JSON.stringify(handInOf(work))}\n`,
  };
}

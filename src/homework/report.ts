/** From the marks of single files to those of a class. */
import type { Localized } from '../world/api';
import type { Mark, Marked, Refused, Result, Wrong } from '../world/homework/api';
import { studentKey } from './names';
import { MARKING } from './messages';

const COMMONEST = 10;

export interface Row extends Marked {
  score: number;
  outOf: number;
  right: number;
  solved: number;
  hints: number;
  gaveUp: number;
  blank: number;
  /** The score in each lesson. */
  scores: number[];
}

export interface Mistake extends Wrong {
  lesson: number;
  question: number;
  /** How many gave this answer, and how many answered the question. */
  count: number;
  answered: number;
}

export interface Report {
  rows: Row[];
  refused: Refused[];
  mistakes: Mistake[];
}

/** The figures of a row that follow its score, in the order of their columns. */
export const COUNTS = ['right', 'solved', 'hints', 'gaveUp', 'blank'] as const;

const { compare } = new Intl.Collator('zh', { numeric: true });

const countOf = (marks: Mark[], ...outcomes: Mark['outcome'][]): number =>
  marks.filter(({ outcome }) => outcomes.includes(outcome)).length;

function rowOf(marked: Marked): Row {
  const marks = marked.lessons.flat();
  return {
    ...marked,
    score: countOf(marks, 'right', 'solved'),
    outOf: marks.length,
    right: countOf(marks, 'right'),
    solved: countOf(marks, 'solved'),
    hints: marks.filter(({ hinted }) => hinted).length,
    gaveUp: countOf(marks, 'gaveUp'),
    blank: countOf(marks, 'blank'),
    scores: marked.lessons.map((lesson) => countOf(lesson, 'right', 'solved')),
  };
}

/** A later file of honest work only adds to an earlier one. */
function contradicts(a: Row, b: Row): boolean {
  const others = b.lessons.flat();
  return a.lessons.flat().some(({ outcome, wrong }, at) => {
    const other = others[at];
    if (!other || outcome === 'blank' || other.outcome === 'blank') return false;
    return outcome !== other.outcome || wrong?.guess !== other.wrong?.guess;
  });
}

/** Seeds may give one question several right answers, and a guess is one mistake only against the same. */
function mistakesIn(rows: Row[]): Mistake[] {
  const found = new Map<string, Mistake>();
  const answered = new Map<string, number>();
  for (const { lessons } of rows) {
    for (const [lesson, marks] of lessons.entries()) {
      for (const [question, { outcome, wrong }] of marks.entries()) {
        const place = `${lesson}.${question}`;
        if (outcome !== 'blank') answered.set(place, (answered.get(place) ?? 0) + 1);
        if (!wrong) continue;
        const key = JSON.stringify([place, wrong.said, wrong.answer]);
        if (!found.has(key)) found.set(key, { ...wrong, lesson, question, count: 0, answered: 0 });
        found.get(key)!.count++;
      }
    }
  }
  return [...found.values()]
    .toSorted((a, b) => b.count - a.count || a.lesson - b.lesson || a.question - b.question)
    .slice(0, COMMONEST)
    .map((mistake) => ({ ...mistake, answered: answered.get(`${mistake.lesson}.${mistake.question}`)! }));
}

/** Of one student's files, that with the most answers counts, and then the first by name. */
export function reportOn(results: Result[]): Report {
  const refused = results.filter((result) => 'problem' in result);
  const all = results.flatMap((result) => ('problem' in result ? [] : rowOf(result)));
  const counted = new Map<string, Row>();
  for (const row of all.toSorted((a, b) => a.blank - b.blank || compare(a.file, b.file))) {
    const first = counted.get(studentKey(row.student));
    if (!first) {
      counted.set(studentKey(row.student), row);
      continue;
    }
    refused.push({ file: row.file, problem: MARKING.duplicate(row.student, first.file) });
    const conflict: Localized[] = contradicts(first, row) ? [MARKING.conflict(row.file)] : [];
    first.notes = [...first.notes, ...conflict];
  }
  const rows = [...counted.values()].toSorted((a, b) => compare(a.student, b.student));
  return { rows, refused: refused.toSorted((a, b) => compare(a.file, b.file)), mistakes: mistakesIn(rows) };
}

/** A lesson that is done as homework: each answer is stored before it is judged, and none can be passed over. */
import * as v from 'valibot';
import { type Answer, isCommitted, Route, type Sheet } from '../../../homework/formats';
import { editionOf, fitsEdition, questionsOf, seedOf } from '../../../homework/identity';
import type { SavedRun } from '../../../world/api';
import type { Challenge, Lesson, Prediction } from '../../../world/lessons/api';
import { type BeatId, useLesson } from '../../state/lesson';
import type { Opening } from '../../state/lesson-place';
import { beatId, beatsOf } from './beats';
import { addWork, useHomework } from './kept/homework';
import { safeguard } from './kept/safeguard';
import type { Work } from './kept/work';

type Asked = Prediction | Challenge;

/** Undefined for a lesson that is not homework, and for homework that was begun in another browser. */
export function workAt(source: Opening | null): Work | undefined {
  if (!source?.homework) return undefined;
  const { homework, seed } = source;
  return useHomework
    .getState()
    .works.find(
      ({ assignment, student }) => assignment === homework.assignment && seedOf(assignment, student) === seed,
    );
}

export interface Placed {
  page: number;
  /** The one that answers it. */
  beat: number;
  block: Asked;
}

export function placesOf(lesson: Lesson): Placed[] {
  return questionsOf(lesson).map(({ page, block }) => ({
    page,
    beat: beatsOf(lesson.pages[page]).findLastIndex((beat) => beat.block === block),
    block,
  }));
}

function sheetOf({ sheets }: Work, lesson: Lesson): Sheet | undefined {
  const place = useLesson.getState().source?.homework?.lesson;
  return sheets.findLast((it) => it.lesson === place && fitsEdition(lesson, it.edition));
}

/** The open lesson's questions with the student's answers, or none if it is not homework. */
function answered(lesson: Lesson): (Placed & { answer?: Answer })[] {
  const { source } = useLesson.getState();
  const work = workAt(source);
  if (!work) return [];
  const sheet = sheetOf(work, lesson);
  return placesOf(lesson).map((placed, at) => ({
    ...placed,
    answer: sheet?.answers.find(({ question }) => question === at),
  }));
}

function write(lesson: Lesson, answers: Answer[]): void {
  const { source } = useLesson.getState();
  const work = workAt(source);
  if (!work || !source?.homework) return;
  const questions = questionsOf(lesson).length;
  const edition = sheetOf(work, lesson)?.edition ?? editionOf(lesson);
  addWork({
    ...work,
    sheets: [{ lesson: source.homework.lesson, edition, questions, answers }],
  });
}

/** Gives the lesson a sheet, and returns what has been answered on it. Null if it is not homework. */
export function takeUp(lesson: Lesson): { guesses: Record<BeatId, string>; solved: BeatId[] } | null {
  if (!useLesson.getState().source?.homework) return null;
  write(lesson, []);
  const all = answered(lesson).map(({ page, beat, answer }) => ({ id: beatId(page, beat), ...answer }));
  return {
    guesses: Object.fromEntries(all.flatMap(({ id, guess }) => (guess === undefined ? [] : [[id, guess]]))),
    solved: all.flatMap(({ id, route }) => (route ? id : [])),
  };
}

/** No place lies beyond the first question that has no answer. */
export function allowed(lesson: Lesson, page: number, beat: number): [page: number, beat: number] {
  const open = answered(lesson).find(({ answer }) => !isCommitted(answer));
  const beyond = open && (page > open.page || (page === open.page && beat > open.beat));
  return beyond ? [open.page, open.beat] : [page, beat];
}

/** What has been given for a question of the open lesson. Null if that is not homework. */
function standing(block: Asked): Partial<Answer> | null {
  const { lesson } = useLesson.getState();
  const found = lesson && answered(lesson).find((it) => it.block === block);
  return found ? (found.answer ?? {}) : null;
}

export function useStanding(block: Asked): Partial<Answer> | null {
  useHomework((state) => state.works);
  return standing(block);
}

/** Stores it unless the question has its answer already, and returns the one that counts. */
export function commit(block: Asked, given: Omit<Answer, 'question'>): Partial<Answer> | null {
  const { lesson } = useLesson.getState();
  if (!lesson || !standing(block)) return null;
  if (given.hinted || isCommitted(given))
    write(lesson, [{ question: questionsOf(lesson).findIndex((it) => it.block === block), ...given }]);
  void safeguard();
  return standing(block);
}

/** False if the lines that met the challenge are more than a hand-in may hold. */
export function commitRoute(lesson: Lesson, block: Challenge, { lines, now }: SavedRun): boolean {
  const known = standing(block);
  if (!known || isCommitted(known)) return true;
  const given = lesson.run.lines.slice(0, block.before.line + 1);
  const parting = given.findIndex(
    ({ at, client, text }, index) =>
      lines[index]?.at !== at || lines[index].client !== client || lines[index].text !== text,
  );
  const from = parting === -1 ? given.length : parting;
  const route = v.safeParse(Route, { from, lines: lines.slice(from), now });
  if (route.success) commit(block, { route: route.output });
  return route.success;
}

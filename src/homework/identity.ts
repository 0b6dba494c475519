/** What tells assignments, students and questions apart. Stored hand-ins depend on all of it staying as it is. */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Challenge, Lesson, Prediction } from '../world/lessons/api';
import type { Assignment } from './formats';
import { studentKey } from './names';

function digest(data: unknown): string {
  return bytesToHex(sha1(utf8ToBytes(JSON.stringify(data)))).slice(0, 16);
}

/** The same title and lessons make the same assignment, on any computer. */
export function assign({ title, lessons }: Pick<Assignment, 'title' | 'lessons'>): Assignment {
  const id = digest([title, lessons.map((source) => ('id' in source ? source.id : [source.text]))]);
  return { redscopeAssignment: 1, id, title, lessons };
}

export function seedOf(assignment: string, student: string): number {
  return parseInt(digest([assignment, studentKey(student)]).slice(0, 8), 16);
}

export interface Question {
  page: number;
  block: Prediction | Challenge;
}

export function questionsOf({ pages }: Lesson): Question[] {
  return pages.flatMap(({ blocks }, page) =>
    blocks.flatMap((block) =>
      block.kind === 'predict' || block.kind === 'challenge' ? { page, block } : [],
    ),
  );
}

/**
 * Changes if a release changes what a lesson asks, and not with its words or language. It leaves out the
 * answers, which could otherwise be found by trying them.
 */
export function editionOf(lesson: Lesson): string {
  const asked = questionsOf(lesson).map(({ block }) =>
    block.kind === 'predict' ? block.asking.by : block.goals.map(({ check }) => check),
  );
  return digest([lesson.run.header.seed, lesson.run.lines.map(({ text }) => text), asked]);
}

/** Whether answers given to that edition still fit: it is this lesson, or this lesson before pages were added at its end. */
export function fitsEdition(lesson: Lesson, edition: string): boolean {
  const { pages, run } = lesson;
  const until = (last: number): Lesson => {
    const { start, blocks } = pages[last]!;
    const end = Math.max(start.line, ...blocks.map((block) => ('after' in block ? block.after.line : -1)));
    return {
      ...lesson,
      pages: pages.slice(0, last + 1),
      run: { ...run, lines: run.lines.slice(0, end + 1) },
    };
  };
  return edition === editionOf(lesson) || pages.some((_, last) => edition === editionOf(until(last)));
}

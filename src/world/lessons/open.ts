import type { Version } from '../api';
import { RUN_PROBLEMS } from '../console/messages';
import type { Pacer } from '../common/pacer';
import { prepare } from '../run/prepare';
import { tooEarly } from '../run/saved';
import type { Played } from '../run/script';
import { describeFault } from '../run/timeline';
import type { Lesson, OpenedLesson } from './api';
import { readOpening } from './head';
import { LESSON_LIMITS } from './mistakes/limits';
import { FIELD, TEXT } from './mistakes/messages';
import { outline } from './outline';
import { readPage } from './page';
import { Mistake, Problems, Stopped } from './mistakes/problems';
import { Rehearsal } from './rehearsal';

/** Reads a lesson by playing it, so one that opens has been checked. `listener` hears each line of its run. */
export async function openLesson(
  text: string,
  pacer: Pacer,
  listener?: (played: Played) => void,
  version?: Version,
  seed?: number,
): Promise<OpenedLesson> {
  const problems = new Problems();
  let lesson: Lesson | null = null;
  let line = 1;
  let stopped = false;
  try {
    if (text.length > LESSON_LIMITS.characters) throw new Mistake(TEXT.tooLong);
    const { head, header, body, experiment } = await readOpening(text, problems, version);
    header.seed = seed ?? header.seed;
    const pages = outline(body, head.title, problems);
    if (experiment && head.experiment >= pages.length)
      problems.add(experiment.line, FIELD.number(experiment.name, 1, pages.length, experiment.text));
    if (tooEarly(header)) throw new Mistake(RUN_PROBLEMS.tooEarly);
    await prepare(header);
    const rehearsal = new Rehearsal(header, pacer, problems, listener);
    lesson = { head, pages: [], run: rehearsal.timeline.run };
    for (const page of pages) {
      line = page.line;
      lesson.pages.push(await readPage(page, rehearsal));
      lesson.run = rehearsal.timeline.run;
      // A seed is only being tried, and nobody will read its problems.
      if (seed !== undefined && problems.count > 0) break;
    }
    if (problems.count === 0) return { ok: true, lesson };
  } catch (error) {
    stopped = error instanceof Stopped || pacer.stopped;
    if (error instanceof Mistake) problems.add(error.line ?? line, error.text);
    else problems.add(line, stopped ? TEXT.stopped : describeFault(error));
  }
  return { ok: false, problems: problems.all.slice(0, LESSON_LIMITS.problems), stopped, lesson };
}

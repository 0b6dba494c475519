/** Opens what a link or a file holds, always as a run of its own. */
import { lessonPlace, openLessonFile, openLessonPlace } from '../lessons';
import { notify } from '../notices/store';
import { prefer } from '../preferences/store';
import { save } from '../runs/autosave';
import { loadLessonRun } from '../runs/lesson';
import { enter, FIRST_PLACE, loadStep, unsaved } from '../runs/load';
import type { Place } from '../runs/record';
import { ask } from '../session/connection';
import { work } from '../session/work';
import { readFile } from './file';
import { readLink } from './link';
import { problemText } from './problems';
import type { Problem, Reading, Shared } from './shared';

type Source = 'link' | 'file';

function refuse(source: Source, problem: Problem): void {
  notify({ kind: 'refused', source, problem: problemText(problem) });
}

async function loadShared(run: unknown, place: Place, source: Source): Promise<void> {
  await save();
  const opened = await ask((world) => world.open(run));
  if (!opened.ok) return notify({ kind: 'refused', source, problem: opened.problem });
  const done = opened.run.lines.length;
  const held: Place = { ...place, hold: 'shared' };
  await enter(opened, unsaved(done), held);
  if (opened.stopped) notify({ kind: 'cutShort', done });
  else await loadStep(opened, place.step);
}

/** The lesson has opened at its page's start. This takes its world on to where the sender stood. */
async function loadSharedInLesson(run: unknown, place: Place): Promise<void> {
  const opened = await loadLessonRun(() => ask((world) => world.open(run)), place);
  if (opened.ok && !opened.stopped) await loadStep(opened, place.step);
}

export async function openShared(shared: Shared, source: Source): Promise<void> {
  const { lesson, run, place = FIRST_PLACE, details } = shared;
  if (details !== undefined) prefer({ details });
  if (lesson === undefined) return work('replay', () => loadShared(run, place, source));
  await openLessonPlace(lesson);
  if (run !== undefined && lessonPlace()) await work('replay', () => loadSharedInLesson(run, place));
}

async function open(reading: Reading, source: Source): Promise<void> {
  if ('problem' in reading) refuse(source, reading.problem);
  else await openShared(reading.shared, source);
}

export function openLink(fragment: string): Promise<void> {
  return open(readLink(fragment), 'link');
}

export async function openFile(file: File): Promise<void> {
  if (/\.(md|markdown|txt)$/i.test(file.name)) return openLessonFile(file);
  // A folder that was dropped cannot be read.
  await open(await readFile(file).catch((): Reading => ({ problem: { cause: 'foreign' } })), 'file');
}

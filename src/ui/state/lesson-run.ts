/**
 * A lesson has a run of its own, with the clock held. It is not stored or listed, and the visitor's run waits
 * behind it. `useRun`'s `run.lesson` turns false if the visitor starts or opens another run meanwhile.
 * After a reload the shell opens the lesson again, by its place.
 */
import type { Opened, SavedRun } from '../../world/api';
import { save } from './autosave';
import { currentRun } from './current';
import { enter, loadAgain, loadResumed, unsaved } from './load';
import { notify } from './notices';
import { currentPlace } from './place';
import { Place } from './storage/place';
import { type CurrentRun, useRun } from './store';
import { work } from './work';

let waiting: { run: CurrentRun; saved: SavedRun; place: Place } | null = null;

/**
 * Call it inside a job of `work`, for each page or return to the lesson's state. `open` replaces the worker's
 * world, as `lessons.enter` does. The stage is left at `place`, and the player empty. If the answer is not
 * `ok`, nothing has changed and the user has been told.
 */
export async function loadLessonRun(
  open: () => Promise<Opened>,
  place: Partial<Place> = {},
): Promise<Opened> {
  await save();
  const { run } = useRun.getState();
  const saved = currentRun();
  if (run && saved && !run.lesson) waiting = { run, saved, place: currentPlace() };
  const opened = await open();
  if (opened.ok) {
    await enter(opened, { ...unsaved(), lesson: true }, { ...place, hold: 'lesson', client: 1 });
  } else notify({ kind: 'unreadable', problem: opened.problem });
  return opened;
}

/** Returns to the visitor's run, at the step where it was left. It is a job of its own. */
export function leaveLessonRun(): Promise<void> {
  return work('replay', async () => {
    const own = waiting;
    waiting = null;
    const { run } = useRun.getState();
    if (run && !run.lesson) return;
    if (!own || !(await loadAgain(own.run, own.saved, own.place))) await loadResumed();
  });
}

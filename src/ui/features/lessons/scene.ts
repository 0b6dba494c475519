/** Puts a lesson's world in the worker, and its picture on the stage. All of it runs inside a job of `work`. */
import type { Instant, KeyRef } from '../../../world/api';
import type { Lesson, Show } from '../../../world/lessons/api';
import { ask } from '../../state/connection';
import { momentAt, showWork, toPresent } from '../../state/cursor';
import { focusOn, follow, showPicture } from '../../state/focus';
import { withFrames } from '../../state/frames';
import { loadLessonRun } from '../../state/lesson-run';
import { canPace, endStretch, playThrough } from '../../state/paced-play';
import { standAtPlace } from '../../state/place';
import { keyBeats } from '../../state/plot';
import { prefersStillness } from '../../state/preferences';
import { standAtShow } from '../../state/show';
import { useRun } from '../../state/store';
import { selectClient } from '../../state/transcript';
import { present, record } from '../../state/update';
import { isWhole } from '../../state/views';
import type { ActionBlock, Scene } from './beats';
import { askWorld } from './workers';

const CLIENT = 1;

export async function isAt({ run }: Lesson, moment: Instant): Promise<boolean> {
  return Boolean(useRun.getState().run?.lesson) && askWorld((lessons) => lessons.isAt(run, moment));
}

/** False if the replay was refused or stopped. */
async function reach(lesson: Lesson, moment: Instant): Promise<boolean> {
  endStretch();
  if (await isAt(lesson, moment)) {
    useRun.setState({ hold: 'lesson', hit: null });
    return true;
  }
  const opened = await loadLessonRun(() => askWorld((lessons) => lessons.enter(lesson.run, moment)));
  if (!opened.ok || opened.stopped) return false;
  await standAtPlace({}, true);
  return true;
}

/** False if the lesson leaves the choice to the workbench. */
function point({ view, picture, db, key }: Show): boolean {
  useRun.setState({ pictureHeld: picture !== undefined });
  if (!view) return false;
  if (picture) showPicture(view, picture);
  focusOn(isWhole(view) ? { view } : { view, db, key: key && { db, key: key.key as KeyRef['key'] } });
  return true;
}

/** Changes only the stage. */
export async function stage(show: Show): Promise<void> {
  endStretch();
  toPresent();
  point(show);
  await standAtShow(show);
}

export async function setScene(lesson: Lesson, { moment, show, quiet }: Scene): Promise<void> {
  if (!(await reach(lesson, moment))) return;
  // A replay opens no key, and a lesson that names no view would be left with an empty stage.
  const { view, key, latest } = useRun.getState();
  if (!show.view && view === 'key' && !key && latest) follow(latest.trace);
  if (quiet) showWork(null, 'latest');
  await stage(show);
}

/** Whether the script has waited through a story. That is played, so that the lesson does not jump over its subject. */
async function hasWaited({ script, before, show }: ActionBlock): Promise<boolean> {
  if (prefersStillness() || show.step || !/^\s*:wait\b/m.test(script)) return false;
  const { beats } = (await ask((world) => world.frame(null, { beats: { what: 'event' } }))) ?? {};
  return keyBeats(beats?.behind ?? []).some(({ at }) => at > before.at && at <= (show.at ?? Infinity));
}

/** False if it did not run to its end. */
export async function perform(lesson: Lesson, block: ActionBlock): Promise<boolean> {
  const { script, before, show } = block;
  if (!(await reach(lesson, before))) return false;
  if (script === '') return stage(show).then(() => true);
  selectClient(CLIENT);
  // The learner's breakpoints would cut the script short.
  await ask((world) => world.setBreakpoints([]));
  await ask((world) => world.setMilestones([]));
  const update = await ask((world) => world.submit(CLIENT, script));
  await ask((world) => world.setBreakpoints(useRun.getState().breakpoints));
  await ask((world) => world.setMilestones(useRun.getState().milestones));
  const waited = !update.stopped && (await hasWaited(block));
  await withFrames(() => {
    record(update);
    // The stage follows commands unless it is pinned, and here the lesson has chosen for it.
    const { pinned } = useRun.getState();
    useRun.setState({ pinned: point(show) });
    present(update);
    useRun.setState({ pinned });
    // In the same change, or the story's end would be seen before its beginning.
    if (waited && canPace(useRun.getState()))
      playThrough(before, show.at === undefined ? null : momentAt(show.at));
  });
  if (update.stopped) return false;
  await standAtShow(useRun.getState().stretch ? { ...show, at: undefined } : show);
  return true;
}

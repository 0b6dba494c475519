/** Puts a lesson's world in the worker, and its picture on the stage. All of it runs inside a job of `work`. */
import type { KeyRef } from '../../../world/api';
import type { Lesson, Moment, Show } from '../../../world/lessons/api';
import { useClock } from '../../state/clock';
import { present, recordingOf } from '../../state/present';
import { load, usePlayer } from '../../state/cursor';
import { stopsOf } from '../../state/stops';
import { backToNow } from '../../state/transport';
import { useRun } from '../../state/current';
import { loadLessonRun } from '../../state/lesson-run';
import { loadStep } from '../../state/load';
import { ask, unlessTooHeavy } from '../../state/connection';
import { selectClient } from '../../state/transcript';
import { record } from '../../state/update';
import { refreshLive } from '../../state/frames';
import { focusOn, useStage, type View } from '../../state/focus';
import { chooseNode } from '../../state/nodes';
import { useCursor } from '../topology/store';
import { OVERVIEWS } from '../topology/views';
import { holdPane } from '../../views/disk/panes';
import { showPicture } from '../../views/board/pictures';
import { showSlotsPicture } from '../../views/slots/store';
import type { ActionBlock, Scene } from './beats';
import { askWorld } from './workers';

const CLIENT = 1;

export async function isAt({ run }: Lesson, moment: Moment): Promise<boolean> {
  return Boolean(useRun.getState().run?.lesson) && askWorld((lessons) => lessons.isAt(run, moment));
}

/** False if the replay was refused or stopped. */
async function reach(lesson: Lesson, moment: Moment): Promise<boolean> {
  if (await isAt(lesson, moment)) {
    useClock.setState({ hold: 'lesson', hit: null });
    return true;
  }
  const opened = await loadLessonRun(() => askWorld((lessons) => lessons.enter(lesson.run, moment)));
  if (!opened.ok || opened.stopped) return false;
  await loadStep(opened, undefined);
  return true;
}

function isView(name: string | null): name is View {
  return name !== null && Object.hasOwn(useStage.getState().offsets, name);
}

/** False if the lesson leaves the choice to the workbench. */
function point({ view, picture, db, key }: Show): boolean {
  holdPane(view === 'disk' ? picture : undefined);
  const overview = OVERVIEWS.find((name) => name === view) ?? null;
  if (overview === 'slots') showSlotsPicture(picture);
  if (overview || isView(view)) useStage.setState({ overview });
  if (!isView(view)) return overview !== null;
  showPicture(view, picture);
  focusOn({ view, db, key: key && { db, key: key.key as KeyRef['key'] } });
  return true;
}

async function standAt({ trace: id, index }: NonNullable<Show['step']>, latest: boolean): Promise<void> {
  const trace = await unlessTooHeavy(ask((world) => world.trace(id)));
  if (!trace) return;
  load(recordingOf({ id, trace }), latest ? 'latest' : 'past');
  const stop = stopsOf(trace.steps, useStage.getState().view, []).find(({ to }) => index <= to);
  usePlayer.setState({ position: index, opened: stop?.kind === 'fold' ? [stop.from] : [] });
}

/** With several machines: the node that is looked at, and the moment. */
async function pointInNetwork({ node, at }: Show): Promise<void> {
  useCursor.setState({ at: at ?? null, stop: null });
  if (node !== undefined) await chooseNode(node);
}

/** Changes only the stage. A step of an earlier command is shown as the past. */
export async function stage(show: Show): Promise<void> {
  backToNow();
  point(show);
  await pointInNetwork(show);
  const { latest } = usePlayer.getState();
  if (show.step) await standAt(show.step, !latest || latest.id === show.step.trace);
  refreshLive();
}

export async function setScene(lesson: Lesson, { moment, show, quiet }: Scene): Promise<void> {
  if (!(await reach(lesson, moment))) return;
  if (quiet) load(null, 'latest');
  await stage(show);
}

/** False if it did not run to its end. */
export async function perform(lesson: Lesson, { script, before, show }: ActionBlock): Promise<boolean> {
  if (!(await reach(lesson, before))) return false;
  if (script === '') return stage(show).then(() => true);
  selectClient(CLIENT);
  // The learner's breakpoints would cut the script short.
  await ask((world) => world.setBreakpoints([]));
  await ask((world) => world.setMilestones([]));
  const update = await ask((world) => world.submit(CLIENT, script));
  await ask((world) => world.setBreakpoints(useClock.getState().breakpoints));
  await ask((world) => world.setMilestones(useClock.getState().milestones));
  record(update);
  // The stage follows commands unless it is pinned, and here the lesson has chosen for it.
  const { pinned } = useStage.getState();
  useStage.setState({ pinned: point(show) });
  present(update);
  useStage.setState({ pinned });
  await pointInNetwork(show);
  if (show.step && !update.stopped) await standAt(show.step, true);
  refreshLive();
  return !update.stopped;
}

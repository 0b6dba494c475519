/** Decides what the stage does when the world has done something. */
import type { Landmark, Trace, TraceId, Update } from '../../world/api';
import { prefersStillness } from './preferences';
import { useSession } from './transcript';
import { adoptScene } from './frames';
import { follow, sameKey, useStage } from './focus';
import { faceOf } from '../features/player/face';
import { briskMs } from '../features/player/pace';
import { load, type Recording, usePlayer } from './cursor';
import { BEFORE, nextMain, positionOf, stopsOf } from './stops';
import { backToNow, playOn } from './transport';

export function recordingOf({ id, trace }: { id: TraceId; trace: Trace }): Recording {
  const { entries, page } = useSession.getState();
  const known = [...(page?.entries ?? []), ...entries];
  return { id, trace, entry: known.findLast((entry) => entry.trace === id) ?? null };
}

function isOnStage({ after }: Trace): boolean {
  const { view, key, db, overview } = useStage.getState();
  if (overview) return false;
  if (view === 'key') return sameKey(after.key?.name, key);
  return view !== 'keyspace' || after.keyspace.db === db;
}

/** Puts new work on the stage, at its end. */
export function takeStage(recording: Recording): void {
  if (!useStage.getState().pinned) follow(recording.trace);
  adoptScene(recording.trace.after);
  load(recording, 'latest');
}

function playBriskly({ trace }: Recording): void {
  const { view } = useStage.getState();
  if (prefersStillness() || !isOnStage(trace) || briskMs(faceOf(trace, view).steps, view) === null) return;
  usePlayer.setState({ playing: 'brisk', position: BEFORE });
  playOn();
}

export function standAtFirstStep(trace: Trace): void {
  const { view } = useStage.getState();
  const { steps } = faceOf(trace, view);
  const first = nextMain(steps, view, BEFORE);
  usePlayer.setState({ position: first === steps.length ? 0 : first });
}

function standAtLandmark({ steps }: Trace, landmark: Landmark): void {
  const position = positionOf(steps, landmark);
  const step = steps[position];
  useStage.setState({ overview: null });
  const { pinned, view } = useStage.getState();
  if (step && !pinned && step.also?.view !== view) useStage.setState({ view: step.frame.view });
  if (useStage.getState().view === 'loop') return;
  const fold = stopsOf(steps, useStage.getState().view, []).find(({ to }) => position <= to);
  usePlayer.setState({ position, opened: fold?.kind === 'fold' ? [fold.from] : [] });
}

/** Background work takes the stage only from someone who is watching its view. */
function mayTakeStage({ trace, entry }: Recording): boolean {
  if (trace.cause === 'command' && entry?.client !== null) return true;
  // The clock waits while steps play, so traffic would never get far.
  if (useSession.getState().status?.traffic.length) return false;
  const { shown, position, past } = usePlayer.getState();
  const idle = !past && position === (shown?.trace.steps.length ?? 0);
  return idle && useStage.getState().view === trace.lead && isOnStage(trace);
}

export function present({ trace, hit, lines }: Update): void {
  // A line such as `:wait` has no steps of its own, but its effect is in the present.
  if (lines.length > 0) backToNow();
  if (!trace) return;
  const recording = recordingOf(trace);
  if (!hit && !mayTakeStage(recording)) return usePlayer.setState({ offer: recording });
  takeStage(recording);
  if (hit) standAtLandmark(recording.trace, hit);
  else playBriskly(recording);
}

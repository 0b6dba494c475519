/** Decides what the stage does when the world has done something. */
import type { Landmark, Trace, TraceId, Update } from '../../world/api';
import { prefersStillness } from '../preferences/store';
import { useSession } from '../session/store';
import { adoptScene } from '../stage/live';
import { follow, sameKey, useStage } from '../stage/store';
import { load, type Recording, usePlayer } from './store';
import { BEFORE, nextMain, positionOf, stopsOf } from './timeline';
import { backToNow, playOn } from './transport';

export function recordingOf({ id, trace }: { id: TraceId; trace: Trace }): Recording {
  return { id, trace, entry: useSession.getState().entries.findLast((entry) => entry.trace === id) ?? null };
}

function isOnStage({ after }: Trace): boolean {
  const { view, key, db } = useStage.getState();
  return view === 'key' ? sameKey(after.key?.name, key) : after.keyspace.db === db;
}

/** Puts new work on the stage, at its end. */
export function takeStage(recording: Recording): void {
  if (!useStage.getState().pinned) follow(recording.trace);
  adoptScene(recording.trace.after);
  load(recording, 'latest');
}

function playBriskly({ trace }: Recording): void {
  if (prefersStillness() || !isOnStage(trace)) return;
  usePlayer.setState({ playing: 'brisk', position: BEFORE });
  playOn();
}

export function standAtFirstStep({ steps }: Trace): void {
  const first = nextMain(steps, useStage.getState().view, BEFORE);
  usePlayer.setState({ position: first === steps.length ? 0 : first });
}

function standAtLandmark({ steps }: Trace, landmark: Landmark): void {
  const position = positionOf(steps, landmark);
  const frame = steps[position]?.frame;
  if (frame && !useStage.getState().pinned) useStage.setState({ view: frame.view });
  const fold = stopsOf(steps, useStage.getState().view, []).find(({ to }) => position <= to);
  usePlayer.setState({ position, opened: fold?.kind === 'fold' ? [fold.from] : [] });
}

export function presentCommand({ trace, hit, lines }: Update): void {
  if (!trace) return lines.length > 0 ? backToNow() : undefined;
  const recording = recordingOf(trace);
  takeStage(recording);
  if (hit) standAtLandmark(recording.trace, hit);
  else playBriskly(recording);
}

/** The cron takes the stage only from someone who is watching its keyspace, or who asked to stop there. */
export function presentBackground(update: Update): void {
  if (!update.trace) return;
  const recording = recordingOf(update.trace);
  const { shown, position, past } = usePlayer.getState();
  const idle = !past && position === (shown?.trace.steps.length ?? 0);
  const watching = idle && useStage.getState().view === 'keyspace' && isOnStage(recording.trace);
  if (update.hit || watching) presentCommand(update);
  else usePlayer.setState({ offer: recording });
}

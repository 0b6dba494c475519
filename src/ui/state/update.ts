/** Takes what the world did into the transcript, the saved run, the clock and the stage. */
import type { Landmark, Trace, Update } from '../../world/api';
import {
  endOf,
  momentAt,
  recordingOf,
  showWork,
  standAtStep,
  standInFold,
  standInTime,
  toPresent,
  traceOf,
} from './cursor';
import { focusOn, follow, sameKey } from './focus';
import { refresh } from './frames';
import { briskMs } from './pace';
import { prefersStillness } from './preferences';
import { BEFORE, nextMain, positionOf } from './stops';
import { type Recording, useRun } from './store';
import { playStoryBriskly } from './story';
import { appendEntries, selectClient } from './transcript';
import { isWhole, MAP } from './views';

/** For an update whose work is not to take the stage. */
export function record({ entries, status, client, lines, hit, event }: Update): void {
  const { run, status: before, view } = useRun.getState();
  appendEntries(entries);
  for (const line of lines) run?.lines.push(line);
  useRun.setState({ status, lineCount: run?.lines.length ?? 0 });
  if (client !== undefined) selectClient(client);
  // A line such as `:wait` has no steps of its own, but its effect is in the present.
  if (lines.length > 0) {
    toPresent();
    useRun.setState({ typed: null });
  }
  if (hit || event) useRun.setState({ hold: 'breakpoint', hit });
  if (event)
    standInTime({ ...momentAt(event.at), beat: { kind: event.kind, site: event.site, occurrence: 0 } });
  const grown = before?.nodes.length === 1 && status.nodes.length > 1;
  if (status.lab && !before?.lab) focusOn({ view: 'lab' });
  else if ((event || (grown && view !== MAP)) && !isWhole(view)) focusOn({ view: 'network' });
}

function isOnStage({ after }: Trace): boolean {
  const { view, key, db } = useRun.getState();
  if (view === 'key') return sameKey(after.key?.name, key);
  return !isWhole(view) && (view !== 'keyspace' || after.keyspace.db === db);
}

/** Puts new work on the stage, at its end. */
export function takeStage(recording: Recording): void {
  if (!useRun.getState().pinned) follow(recording.trace);
  showWork(recording, 'latest');
}

function playBriskly({ trace }: Recording): void {
  const state = useRun.getState();
  const steps = traceOf(state)?.steps ?? [];
  if (prefersStillness()) return;
  if (state.view === MAP) playStoryBriskly();
  else if (isOnStage(trace) && briskMs(steps, state.view) !== null)
    standAtStep(nextMain(steps, state.view, BEFORE), 'brisk');
}

function standAtLandmark({ steps, lead }: Trace, landmark: Landmark): void {
  const position = positionOf(steps, landmark);
  const step = steps[position];
  const { pinned, view, chosen } = useRun.getState();
  if ((step && !pinned && view !== MAP && step.also?.view !== view) || isWhole(view))
    focusOn({ view: step?.frame.view ?? lead ?? 'keyspace', chosen });
  if (useRun.getState().view !== 'loop') standInFold(position);
}

/** The background work that is worth a journey of its own on the map. */
const ON_MAP = new Set<Landmark['kind']>(['expiry', 'eviction', 'fork']);

/** Background work takes the stage only from someone who is watching its view. */
function mayTakeStage({ trace, entry }: Recording): boolean {
  if (trace.cause === 'command' && entry?.client !== null) return true;
  const state = useRun.getState();
  // The clock waits while steps play, so traffic would never get far.
  if (state.status?.traffic.length) return false;
  if (state.moment || state.position !== endOf(state)) return false;
  if (state.view === MAP) return trace.landmarks.some(({ kind }) => ON_MAP.has(kind));
  return state.view === trace.lead && isOnStage(trace);
}

/** Decides what the stage does about an update that has been recorded. */
export function present({ trace, hit, event, entries }: Update): void {
  const last = entries.findLast(({ line }) => line !== null);
  const refused = last?.trace === null && last.output.some(({ kind }) => kind === 'error');
  if (!trace && refused && useRun.getState().view === MAP && !prefersStillness()) playStoryBriskly();
  if (!trace) return;
  refresh();
  const recording = recordingOf(trace);
  if (!hit && !mayTakeStage(recording)) return useRun.setState({ offer: recording });
  if (event && !hit) return useRun.setState({ latest: recording });
  takeStage(recording);
  if (hit) standAtLandmark(recording.trace, hit);
  else playBriskly(recording);
}

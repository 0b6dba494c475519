/** Putting the player somewhere. Whatever moves it also says which moment the whole screen is to show. */
import type { Beat, Entry, Instant, Moment, Trace, TraceId } from '../../world/api';
import { faceOf } from './face';
import { BEFORE, nextMain, type Stop, stopsOf } from './stops';
import { NO_WORK, type Recording, type RunState, useRun } from './store';

export function momentAt(at: number, { run } = useRun.getState()): Instant {
  return { line: run?.lines.findLastIndex((line) => line.at <= at) ?? -1, at };
}

export function momentOf({ at, kind, site, occurrence }: Beat): Instant {
  return { ...momentAt(at), beat: { kind, site, occurrence } };
}

/** A line's end is known only once it has been framed. */
export function timeOf({ moment, status, frames }: RunState): number {
  return (moment ? (moment.at ?? frames.status?.now) : status?.now) ?? 0;
}

export function isBehind({ moment, status, lineCount }: RunState): boolean {
  return moment !== null && (moment.line < lineCount - 1 || (moment.at ?? 0) < (status?.now ?? 0));
}

type Placed = Pick<Recording, 'name' | 'before' | 'after'>;

/** For work that happened at one time, outside any console's line. */
export function around(at: number, name: Moment): Placed {
  return { name, before: momentAt(Math.max(0, at - 1)), after: momentAt(at) };
}

function placeOf(entry: Entry | undefined): Placed {
  const { status } = useRun.getState();
  const site = String(entry?.node ?? status?.nodes[0]?.port);
  const kind = entry?.landmarks[0]?.kind;
  if (entry && entry.line !== null) {
    const after = { line: entry.line, at: null };
    const name = { ...after, beat: { kind: 'command', site: '', occurrence: 0 } };
    return { name, before: { line: entry.line - 1, at: entry.at }, after };
  }
  if (!entry || !kind) return { name: null, before: null, after: null };
  return around(entry.at, { ...momentAt(entry.at), beat: { kind, site, occurrence: 0 } });
}

export function recordingOf({ id, trace }: { id: TraceId; trace: Trace }): Recording {
  const { entries, page } = useRun.getState();
  const isIt = (entry: Entry): boolean => entry.trace === id;
  const entry = entries.findLast(isIt) ?? page?.entries.findLast(isIt);
  return { id, trace, entry: entry ?? null, ...placeOf(entry) };
}

/** The work that is stepped, as the view on the stage sees it. */
export function traceOf({ shown, view }: RunState): Trace | null {
  return shown && faceOf(shown.trace, view);
}

export function stopsIn(state: RunState): Stop[] {
  const trace = traceOf(state);
  return trace ? stopsOf(trace.steps, state.view, state.opened) : [];
}

export function endOf(state: RunState): number {
  return traceOf(state)?.steps.length ?? 0;
}

/** Inside a command, what its steps do not frame is shown as it was before it. A command that has just run is not waited for. */
export function standAtStep(position: number, playing: RunState['playing'] = null): void {
  useRun.setState((state) => {
    const { shown, past } = state;
    const inside = position < endOf(state);
    const moment = inside && playing !== 'brisk' ? shown?.before : past ? shown?.after : null;
    return { position, playing: inside ? playing : null, moment: moment ?? null };
  });
}

/** The same, with the fold that hides this step opened. */
export function standInFold(position: number): void {
  const stop = stopsIn({ ...useRun.getState(), opened: [] }).find(({ to }) => position <= to);
  useRun.setState({ opened: stop?.kind === 'fold' ? [stop.from] : [] });
  standAtStep(position);
}

export function standAtFirstStep(): void {
  const state = useRun.getState();
  const first = nextMain(traceOf(state)?.steps ?? [], state.view, BEFORE);
  standAtStep(first === endOf(state) ? 0 : first);
}

/** Stands at the end of this work. */
export function showWork(shown: Recording | null, when: 'latest' | 'past'): void {
  useRun.setState({
    ...NO_WORK,
    shown,
    past: when === 'past',
    ...(when === 'latest' && { latest: shown, offer: null }),
  });
  standAtStep(endOf(useRun.getState()));
}

export function standInTime(moment: Moment): void {
  useRun.setState({ ...NO_WORK, moment });
}

export function toPresent(): void {
  const { latest, offer } = useRun.getState();
  showWork(latest, 'latest');
  useRun.setState({ offer });
}

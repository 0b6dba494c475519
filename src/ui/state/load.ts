/** Putting a run into the worker and on the screen. Each of these runs inside a job of `work`. */
import type { Opened, SavedRun, Topology, Trace, TraceId, Version } from '../../world/api';
import { useClock } from './clock';
import { dismissRunNotices, notify, useNotices } from './notices';
import { recordingOf, takeStage } from './present';
import { load, usePlayer } from './cursor';
import { EMBEDDED } from '../kit/embedded';
import { ask, reconnect, Terminated, unlessTooHeavy } from './connection';
import { replaceTranscript, selectClient, useSession } from './transcript';
import { refreshLive } from './frames';
import { FIRST_FOCUS, focusOn, useStage } from './focus';
import { FIRST_CURSOR, useCursor } from '../features/topology/store';
import { overviewsOf } from '../features/topology/views';
import { markTranscript } from '../features/versions/marks';
import { compared, readersChoice, rememberChoice, useVersus } from './versus';
import { openSlots } from '../views/slots/store';
import { save } from './autosave';
import { currentPlace, type CurrentRun, currentRun, enterRun, newRunId, tabRunId, useRun } from './current';
import { loadedFiles } from './storage/loaded-files';
import { guarded, takeUnfinished } from './storage/opening';
import type { Place } from './storage/record';
import { listRuns, readRun, sweepRuns } from './storage/runs';

/** The last command's steps may take a second replay, which is not worth a wait that nobody asked for. */
const CHEAP_REPLAY_MS = 500;

export const FIRST_PLACE: Place = { ...FIRST_FOCUS, hold: null, breakpoints: [], example: null };

type World = Extract<Opened, { ok: true }>;
type Keeping = Omit<CurrentRun, 'header' | 'lines'>;

export function unsaved(borrowed = 0): Keeping {
  return { id: newRunId(), stored: 0, borrowed };
}

/** A place may come from a link, and name a moment or a node that the run does not have. */
async function enterTopology(
  { status }: World,
  { overview, slots, node, cursor, milestones = [] }: Place,
): Promise<void> {
  const first = { ...FIRST_CURSOR, heartbeats: status.topology !== 'sentinel' };
  const ahead = (cursor?.at ?? 0) > status.now;
  useCursor.setState(cursor && !ahead ? cursor : first);
  useStage.setState({ overview: overview === undefined ? (overviewsOf(status)[0] ?? null) : overview });
  openSlots(slots);
  useClock.setState({ milestones });
  await ask((world) => world.setMilestones(milestones));
  if (node !== undefined && node !== status.node && status.nodes.some(({ port }) => port === node))
    useSession.setState({ status: await ask((world) => world.lookAt(node)) });
}

/** A link may name the run's own version, and a rewound run is shorter than its original. */
function versusIn({ run, status, stopped }: World, { versus }: Place): Place['versus'] {
  if (!versus || stopped || versus.version === status.version) return undefined;
  return versus.lines === undefined ? versus : { ...versus, lines: Math.min(versus.lines, run.lines.length) };
}

export async function enter(opened: World, keeping: Keeping, place: Place): Promise<void> {
  const { hold, breakpoints, example, view, db, key, pinned, offsets = [] } = place;
  const { header, lines } = opened.run;
  // What a failed sweep leaves behind is out of sight, and a later one takes it.
  if (!EMBEDDED) sweepRuns().catch(() => {});
  const versus = versusIn(opened, place);
  const entries = versus ? await markTranscript(opened.entries, versus) : opened.entries;
  if (!versus) useVersus.setState({ versus });
  if (!keeping.lesson) rememberChoice(opened.status.version);
  dismissRunNotices();
  load(null, 'latest');
  replaceTranscript(entries, opened.status);
  if (place.client !== undefined) selectClient(place.client);
  enterRun({ ...keeping, header, lines });
  useRun.setState({ example });
  useClock.setState({ hold, breakpoints, hit: null });
  useStage.setState({ filter: '' });
  focusOn({ view, chosen: place.followed ? null : view, db, key, pinned });
  useStage.setState((stage) => ({ offsets: { ...stage.offsets, [view]: offsets } }));
  await enterTopology(opened, place);
  refreshLive();
  const missing = loadedFiles(lines).length > 0 ? await ask((world) => world.missingLoad()) : null;
  if (missing !== null) notify({ kind: 'fileMissing', line: missing });
  // After a switch, a line that does not run is among the marked ones.
  const { diverged } = opened;
  if (diverged && missing === null && versus?.lines === undefined)
    notify({ kind: 'diverged', ...diverged, text: lines[diverged.line ?? -1]?.text.slice(0, 80) ?? '' });
  await ask((world) => world.setBreakpoints(breakpoints));
}

async function loadTrace(id: TraceId | null | undefined, when: 'latest' | 'past'): Promise<Trace | null> {
  if (!id) return null;
  const trace = await unlessTooHeavy(ask((world) => world.trace(id)));
  if (trace) load(recordingOf({ id, trace }), when);
  // The Event loop view has steps of its own.
  return trace && (usePlayer.getState().shown?.trace ?? null);
}

/** Stands at the step or, with none, at the end of the last command. */
export async function loadStep({ entries }: World, step: Place['step']): Promise<void> {
  const last = entries.findLast(({ trace, client }) => trace !== null && client !== null)?.trace;
  if (!step || step.past) await loadTrace(last, 'latest');
  const trace = step && (await loadTrace(step.trace, step.past ? 'past' : 'latest'));
  if (!step || !trace) return;
  usePlayer.setState({ position: Math.min(step.position, trace.steps.length), opened: step.opened });
}

/** Enters a replay of the stored run `source`. One that was cut short becomes a copy, so `source` stays whole. */
export async function loadReplay(
  call: () => Promise<Opened>,
  source: { id: string; total: number },
  keeping: Keeping,
  place: Place,
): Promise<'entered' | 'partial' | 'refused'> {
  const began = performance.now();
  const opened = await guarded(source.id, call);
  if (!opened.ok) {
    notify({ kind: 'unreadable', problem: opened.problem });
    return 'refused';
  }
  if (opened.stopped) {
    const done = opened.run.lines.length;
    await enter(opened, { ...unsaved(done), lesson: keeping.lesson }, place);
    notify({ kind: 'partial', run: source.id, done, total: source.total });
    return 'partial';
  }
  const cheap = performance.now() - began < CHEAP_REPLAY_MS;
  await enter(opened, keeping, place);
  if (cheap || (place.step && place.hold !== null))
    await guarded(source.id, () => loadStep(opened, place.step));
  return 'entered';
}

export async function loadEmpty(
  seed?: number,
  place: Partial<Place> = {},
  topology?: Topology,
  version?: Version,
): Promise<void> {
  await save();
  // Redis does some things once a second, so an example plays alike only if it starts on one.
  const startDate = Math.floor(Date.now() / 1000) * 1000;
  const options = { seed: seed ?? Math.floor(Math.random() * 2 ** 31), startDate, topology, version };
  const opened = await ask((world) => world.create(options));
  if (!opened.ok) throw new Error(opened.problem.en);
  // Whoever names a version goes on from the present run, and so does compare mode.
  const other = version && compared();
  await enter(opened, unsaved(), { ...FIRST_PLACE, versus: other && { version: other }, ...place });
}

/** Anything but `entered` or `partial` leaves the present world as it is. */
export async function loadStored(id: string): Promise<'entered' | 'partial' | 'refused' | 'missing'> {
  await save();
  const stored = await readRun(id).catch(() => null);
  if (stored === 'missing') return stored;
  if (stored === null || stored === 'unreadable') {
    notify(stored ? { kind: 'unreadable', problem: null } : { kind: 'storage' });
    return 'refused';
  }
  const { record, lines } = stored;
  const open = (): Promise<Opened> =>
    ask((world) => world.open({ header: record.header, lines, now: record.now, outcome: record.outcome }));
  return loadReplay(
    open,
    { id, total: lines.length },
    { id, stored: lines.length, borrowed: record.borrowed ?? 0 },
    record.place,
  );
}

/** The shorter run is a new one, and so the old future stays in the list. */
export async function loadRewound(line: number): Promise<void> {
  await save();
  const { run } = useRun.getState();
  if (!run) return;
  const total = run.lines.length;
  const dropped = total - line - 1;
  const keeping = dropped === 0 ? run : { ...unsaved(Math.min(run.borrowed, line + 1)), lesson: run.lesson };
  const rewind = (): Promise<Opened> => ask((world) => world.rewind(line));
  const outcome = await loadReplay(rewind, { id: run.id, total }, keeping, {
    ...currentPlace(),
    step: undefined,
    cursor: { ...useCursor.getState(), at: null, stop: null },
    hold: 'rewound',
  });
  if (outcome !== 'entered') return;
  const { latest } = usePlayer.getState();
  if (latest) takeStage(latest);
  refreshLive();
  if (dropped > 0 && !run.lesson && !EMBEDDED) notify({ kind: 'rewound', run: run.id, dropped });
}

/** The same for a moment between lines. The old future is kept even if only time passed in it. */
export async function loadRewoundTo(at: number): Promise<boolean> {
  await save();
  const { run } = useRun.getState();
  if (!run) return false;
  const kept = run.lines.filter((line) => line.at <= at).length;
  const keeping = { ...unsaved(Math.min(run.borrowed, kept)), lesson: run.lesson };
  const place: Place = {
    ...currentPlace(),
    step: undefined,
    cursor: { ...useCursor.getState(), at: null, stop: null },
    hold: 'rewound',
  };
  const rewind = (): Promise<Opened> => ask((world) => world.rewindTo(at));
  if ((await loadReplay(rewind, { id: run.id, total: run.lines.length }, keeping, place)) !== 'entered')
    return false;
  if (!run.lesson && !EMBEDDED && run.lines.length > 0) notify({ kind: 'rewoundTo', run: run.id, at });
  return true;
}

async function newestRunId(): Promise<string | undefined> {
  const runs = await listRuns().catch(() => notify({ kind: 'storage' }));
  return runs?.[0]?.id;
}

/** This tab's run or, in a new tab, the newest. One that hung last time waits to be asked for. */
export async function loadResumed(): Promise<void> {
  const unfinished = await takeUnfinished();
  const id = EMBEDDED ? null : (tabRunId() ?? (await newestRunId()));
  const outcome = id && id !== unfinished ? await loadStored(id) : 'missing';
  if (outcome === 'entered' || outcome === 'partial') return;
  const { notices } = useNotices.getState();
  const { version, versus } = readersChoice();
  await loadEmpty(undefined, { versus }, undefined, version);
  notices.forEach(notify);
  if (unfinished) notify({ kind: 'unfinished', run: unfinished });
}

/** For a run that is at hand, and need not be read from storage. */
export async function loadAgain(run: CurrentRun, saved: SavedRun, place: Place): Promise<boolean> {
  const open = (): Promise<Opened> => ask((world) => world.open(saved));
  return (await loadReplay(open, { id: run.id, total: run.lines.length }, run, place)) !== 'refused';
}

async function reloadCurrent(): Promise<boolean> {
  const { run } = useRun.getState();
  const saved = currentRun();
  if (!run || !saved) return false;
  return loadAgain(run, saved, {
    ...currentPlace(),
    step: undefined,
    hold: useClock.getState().hold ?? 'paused',
  });
}

/**
 * After the worker failed or was ended, a fresh one replays the run up to its last finished line. The clock
 * is paused, in case time itself led to the failure. A run that fails again is set aside for an empty one.
 */
export async function recover(error: unknown): Promise<void> {
  const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));
  useSession.setState({ ready: false });
  reconnect();
  await save();
  let unfinished = await takeUnfinished();
  try {
    const worthReplaying = unfinished !== useRun.getState().run?.id;
    // It was a link that failed, at start-up: the visitor's own run has not been tried yet.
    if (!unfinished && !useRun.getState().run) await loadResumed();
    else if (!worthReplaying || !(await reloadCurrent().catch(() => false))) {
      unfinished = (await takeUnfinished()) ?? unfinished;
      reconnect();
      await loadEmpty();
    }
    if (unfinished) notify({ kind: 'unfinished', run: unfinished });
    else
      notify(
        error instanceof Terminated ? { kind: 'terminated' } : { kind: 'crashed', message: messageOf(error) },
      );
  } catch (again) {
    notify({ kind: 'unavailable', message: messageOf(again) });
  }
}

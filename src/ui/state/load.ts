/** Putting a run into the worker and on the screen. Each of these runs inside a job of `work`. */
import type { Moment, Opened, SavedRun, Topology, Version } from '../../world/api';
import { EMBEDDED } from '../kit/embedded';
import { save } from './autosave';
import { ask, reconnect, Terminated } from './connection';
import { currentRun, newRunId, rememberRun, tabRunId } from './current';
import { withFrames } from './frames';
import { dismissRunNotices, notify, useNotices } from './notices';
import { firstView, isAway, placeInPresent, standAtPlace, stateAt } from './place';
import { loadedFiles } from './storage/loaded-files';
import { guarded, takeUnfinished } from './storage/opening';
import { Place } from './storage/place';
import { listRuns, readRun, sweepRuns } from './storage/runs';
import { type CurrentRun, FIRST_PLACE, FRESH, useRun } from './store';
import { takeStage } from './update';
import { compared, markTranscript, readersChoice, rememberChoice } from './versus';

/** The last command's steps may take a second replay, which is not worth a wait that nobody asked for. */
const CHEAP_REPLAY_MS = 500;

type World = Extract<Opened, { ok: true }>;
type Keeping = Omit<CurrentRun, 'header' | 'lines'>;

export function unsaved(borrowed = 0): Keeping {
  return { id: newRunId(), stored: 0, borrowed };
}

/** A link may name the run's own version, and a rewound run is shorter than its original. */
function versusIn({ run, status, stopped }: World, { versus }: Place): Place['versus'] {
  if (!versus || stopped || versus.version === status.version) return undefined;
  return versus.lines === undefined ? versus : { ...versus, lines: Math.min(versus.lines, run.lines.length) };
}

/** Without a view, the place is the run's first. */
export async function enter(opened: World, keeping: Keeping, given: Partial<Place>): Promise<void> {
  const { header, lines } = opened.run;
  const place = {
    ...FIRST_PLACE,
    view: firstView(opened.status, lines.length === 0 && !keeping.lesson),
    ...given,
  };
  // What a failed sweep leaves behind is out of sight, and a later one takes it.
  if (!EMBEDDED) sweepRuns().catch(() => {});
  const wanted = versusIn(opened, place);
  const { entries, versus } = wanted
    ? await markTranscript(opened.entries, wanted)
    : { ...opened, versus: wanted };
  const status = await ask((world) => world.lookAt(place.node ?? opened.status.node));
  await ask((world) => world.setBreakpoints(place.breakpoints));
  await ask((world) => world.setMilestones(place.milestones ?? []));
  const run = { ...keeping, header, lines };
  const epoch = useRun.getState().epoch + 1;
  dismissRunNotices();
  rememberRun(run);
  await withFrames(() =>
    useRun.setState({
      ...FRESH,
      ...stateAt(place, status),
      run,
      lineCount: lines.length,
      epoch,
      status,
      entries,
      versus,
      ready: true,
    }),
  );
  if (!keeping.lesson) rememberChoice(status.version);
  const missing = loadedFiles(lines).length > 0 ? await ask((world) => world.missingLoad()) : null;
  if (missing !== null) notify({ kind: 'fileMissing', line: missing });
  // After a switch, a line that does not run is among the marked ones.
  const { diverged } = opened;
  if (diverged && missing === null && versus?.lines === undefined)
    notify({ kind: 'diverged', ...diverged, text: lines[diverged.line ?? -1]?.text.slice(0, 80) ?? '' });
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
  if (cheap || (isAway(place) && place.hold !== null))
    await guarded(source.id, () => standAtPlace(place, true));
  return 'entered';
}

/** Redis does some things once a second, so an example plays alike only if it starts on one. */
export const thisSecond = (): number => Math.floor(Date.now() / 1000) * 1000;

export async function loadEmpty(
  seed?: number,
  place: Partial<Place> = {},
  topology?: Topology,
  version?: Version,
  startDate = thisSecond(),
): Promise<void> {
  await save();
  const options = { seed: seed ?? Math.floor(Math.random() * 2 ** 31), startDate, topology, version };
  const opened = await ask((world) => world.create(options));
  if (!opened.ok) throw new Error(opened.problem.en);
  // Whoever names a version goes on from the present run, and so does compare mode.
  const other = version && compared();
  await enter(opened, unsaved(), { versus: other && { version: other }, ...place });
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
    { id, stored: lines.length, borrowed: record.borrowed ?? 0, rewoundTo: record.rewoundTo },
    record.place,
  );
}

/** The shorter run is a new one, and so the old future stays in the list. False if the replay was stopped. */
export async function loadRewound(moment: Moment): Promise<boolean> {
  await save();
  const { run } = useRun.getState();
  if (!run) return false;
  const total = run.lines.length;
  const dropped = total - moment.line - 1;
  const same = dropped === 0 && moment.at === null;
  const rewoundTo = moment.at ?? run.lines[moment.line]?.at ?? 0;
  const keeping = same
    ? run
    : { ...unsaved(Math.min(run.borrowed, moment.line + 1)), lesson: run.lesson, rewoundTo };
  const rewind = (): Promise<Opened> => ask((world) => world.rewind(moment));
  const place: Place = { ...placeInPresent(), hold: 'rewound' };
  if ((await loadReplay(rewind, { id: run.id, total }, keeping, place)) !== 'entered') return false;
  const { latest } = useRun.getState();
  if (latest && moment.at === null) takeStage(latest);
  if (same || run.lesson || EMBEDDED || total === 0) return true;
  notify(
    moment.at === null
      ? { kind: 'rewound', run: run.id, dropped }
      : { kind: 'rewoundTo', run: run.id, at: moment.at },
  );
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
    ...placeInPresent(),
    hold: useRun.getState().hold ?? 'paused',
  });
}

/**
 * After the worker failed or was ended, a fresh one replays the run up to its last finished line. The clock
 * is paused, in case time itself led to the failure. A run that fails again is set aside for an empty one.
 */
export async function recover(error: unknown): Promise<void> {
  const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));
  useRun.setState({ ready: false });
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

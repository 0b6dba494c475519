import { EMBEDDED } from '../kit/embedded';
import { newRunId, rememberRun } from './current';
import { dismiss, notify } from './notices';
import { currentPlace } from './place';
import { leaveWithTab, type Unsaved } from './last-save';
import { askToPersist } from './storage/persist';
import { appendToRun } from './storage/runs';
import { type RunState, useRun } from './store';

/** A reload loses at most this much of the time that passed with no command. */
const CLOCK_SAVE_MICROS = 1_000_000;
const LAST_LINE_LENGTH = 80;
/** Firefox puts the question to the user, who should have something to lose by then. */
const WORTH_ASKING_LINES = 20;

/** What a place is made of. */
const PLACE = [
  ...(['view', 'pictures', 'typed', 'db', 'key', 'pinned', 'offsets', 'client', 'versus'] as const),
  ...(['moment', 'position', 'opened', 'part', 'playing', 'heartbeats', 'app'] as const),
  ...(['hold', 'breakpoints', 'milestones'] as const),
];

let failing = false;

/** The run's record and its lines that are not stored yet. Null for a run that is not to be kept. */
function unsaved(): Unsaved | null {
  const { run, status } = useRun.getState();
  if (!run || !status || run.lesson || run.lines.length === 0 || EMBEDDED) return null;
  const record = {
    version: 1 as const,
    id: run.id,
    header: run.header,
    now: status.now,
    outcome: status.outcome,
    lineCount: run.lines.length,
    borrowed: run.borrowed,
    rewoundTo: run.rewoundTo,
    lastLine: run.lines.at(-1)?.text.slice(0, LAST_LINE_LENGTH) ?? '',
    savedAt: Date.now(),
    place: currentPlace(),
  };
  return { record, added: run.lines.slice(run.stored) };
}

/** False if there was nothing to store. */
async function write(): Promise<boolean> {
  const { run } = useRun.getState();
  const pending = unsaved();
  if (!run || !pending) return false;
  if (await appendToRun(pending.record, pending.added)) {
    run.stored = pending.record.lineCount;
    if (run.stored - run.borrowed >= WORTH_ASKING_LINES) void askToPersist();
  } else if (pending.added.length > 0) {
    // Another tab has taken the stored run elsewhere, so this one goes on as a run of its own.
    const own = { ...run, id: newRunId(), stored: 0 };
    rememberRun(own);
    useRun.setState({ run: own });
    await write();
  }
  return true;
}

let saved = Promise.resolve();
let queued = false;

/** Resolves when all that has happened so far is stored, or has been reported as not stored. */
export function save(): Promise<void> {
  if (queued) return saved;
  queued = true;
  saved = saved.then(async () => {
    queued = false;
    try {
      if (!(await write()) || !failing) return;
      failing = false;
      dismiss('storage');
    } catch {
      if (!failing) notify({ kind: 'storage' });
      failing = true;
    }
  });
  return saved;
}

/** While the clock runs or steps play, the place changes too often to be worth storing. */
function isWorthSaving(state: RunState, old: RunState): boolean {
  const second = ({ status }: RunState): number => Math.floor((status?.now ?? 0) / CLOCK_SAVE_MICROS);
  if (state.run !== old.run || state.lineCount !== old.lineCount || second(state) !== second(old))
    return true;
  return (
    state.playing === null &&
    (state.hold !== null || state.moment === old.moment) &&
    PLACE.some((name) => state[name] !== old[name])
  );
}

export function startAutosave(): void {
  addEventListener('pagehide', () => leaveWithTab(unsaved()));
  useRun.subscribe((state, old) => void (isWorthSaving(state, old) && save()));
}

import { useClock } from './clock';
import { dismiss, notify } from './notices';
import { usePlayer } from './cursor';
import { EMBEDDED } from '../kit/embedded';
import { useSession } from './transcript';
import { useStage } from './focus';
import { useCursor } from '../features/topology/store';
import { useSlots } from '../views/slots/store';
import { currentPlace, enterRun, newRunId, useRun } from './current';
import { leaveWithTab, type Unsaved } from './storage/last-save';
import { askToPersist } from './storage/persist';
import { appendToRun } from './storage/runs';

/** A reload loses at most this much of the time that passed with no command. */
const CLOCK_SAVE_MICROS = 1_000_000;
const LAST_LINE_LENGTH = 80;
/** Firefox puts the question to the user, who should have something to lose by then. */
const WORTH_ASKING_LINES = 20;

let failing = false;

/** The run's record and its lines that are not stored yet. Null for a run that is not to be kept. */
function unsaved(): Unsaved | null {
  const { run } = useRun.getState();
  const { status } = useSession.getState();
  if (!run || !status || run.lesson || run.lines.length === 0 || EMBEDDED) return null;
  const record = {
    version: 1 as const,
    id: run.id,
    header: run.header,
    now: status.now,
    outcome: status.outcome,
    lineCount: run.lines.length,
    borrowed: run.borrowed,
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
    enterRun({ ...run, id: newRunId(), stored: 0 });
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

export function startAutosave(): void {
  const changed = (): void => void save();
  const second = (now = 0): number => Math.floor(now / CLOCK_SAVE_MICROS);
  addEventListener('pagehide', () => leaveWithTab(unsaved()));
  useRun.subscribe(changed);
  useStage.subscribe(changed);
  useClock.subscribe(changed);
  useCursor.subscribe(() => useClock.getState().hold !== null && changed());
  useSlots.subscribe(({ picture, key }, old) => (picture !== old.picture || key !== old.key) && changed());
  usePlayer.subscribe(({ playing }) => playing === null && changed());
  useSession.subscribe(({ status, client }, old) => {
    if (second(status?.now) !== second(old.status?.now) || client !== old.client) changed();
  });
}

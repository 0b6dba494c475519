/** The run that this tab is in. */
import { create } from 'zustand';
import type { RunHeader, RunLine, SavedRun } from '../../world/api';
import { useClock } from './clock';
import { usePlayer } from './cursor';
import { tabText } from '../kit/web-storage';
import { useSession } from './transcript';
import { useStage } from './focus';
import { useCursor } from '../features/topology/store';
import { overviewsOf } from '../features/topology/views';
import { useVersus } from './versus';
import { useSlots } from '../views/slots/store';
import type { Place } from './storage/record';

const TAB_RUN = 'redscope.run';

export interface CurrentRun {
  id: string;
  header: RunHeader;
  /** Grows in place: `lineCount` tells subscribers. */
  lines: RunLine[];
  /** How many of the lines are stored under `id`. */
  stored: number;
  /**
   * The lines that came from an example, a link or a file. A run with no others is stored only for the sake
   * of a reload: it is not listed, and newer ones of its kind push it out.
   */
  borrowed: number;
  /** A lesson's run is never stored, and the tab goes on remembering the visitor's own. */
  lesson?: boolean;
}

interface RunState {
  run: CurrentRun | null;
  lineCount: number;
  /** The example that the run began with. */
  example: string | null;
}

export const useRun = create<RunState>(() => ({ run: null, lineCount: 0, example: null }));

export function newRunId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function enterRun(run: CurrentRun): void {
  if (!run.lesson) tabText.setItem(TAB_RUN, run.id);
  useRun.setState({ run, lineCount: run.lines.length });
}

/** The run that this tab was in before it was reloaded. */
export function tabRunId(): string | null {
  return tabText.getItem(TAB_RUN);
}

export function appendLines(added: RunLine[]): void {
  const { run } = useRun.getState();
  if (!run || added.length === 0) return;
  for (const line of added) run.lines.push(line);
  useRun.setState({ lineCount: run.lines.length });
}

/** The lines so far are not the user's own. */
export function markBorrowed(): void {
  const { run } = useRun.getState();
  if (run) run.borrowed = run.lines.length;
}

/** The run as it stands, in the form that the worker opens. */
export function currentRun(): SavedRun | null {
  const { run } = useRun.getState();
  const { status } = useSession.getState();
  return run && status && { header: run.header, lines: run.lines, now: status.now, outcome: status.outcome };
}

function currentStep(): Place['step'] {
  const { shown, position, opened, past, playing } = usePlayer.getState();
  // A command that has just been typed is on its way to its end.
  if (!shown || playing === 'brisk') return undefined;
  return { trace: shown.id, position, opened, past };
}

function placeInTopology(): Partial<Place> {
  const { status } = useSession.getState();
  if (!status || overviewsOf(status).length === 0) return {};
  const [{ overview }, { milestones }] = [useStage.getState(), useClock.getState()];
  const { picture, key } = useSlots.getState();
  const slots = overview === 'slots' ? { picture, key } : undefined;
  return { overview, slots, node: status.node, cursor: useCursor.getState(), milestones };
}

export function currentPlace(): Place {
  const { view, chosen, db, key, pinned, offsets } = useStage.getState();
  const { hold, breakpoints } = useClock.getState();
  const { example } = useRun.getState();
  // A part that was never paged leaves a hole.
  const paged = Array.from(offsets[view] ?? [], (offset: number | undefined) => offset ?? 0);
  return {
    view,
    db,
    key,
    pinned,
    followed: view !== chosen,
    offsets: paged,
    step: currentStep(),
    hold,
    breakpoints,
    example,
    versus: useVersus.getState().versus,
    client: useSession.getState().client,
    ...placeInTopology(),
  };
}

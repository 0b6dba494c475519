/** The run that this tab is in. */
import { create } from 'zustand';
import type { RunHeader, RunLine } from '../../world/api';
import { useClock } from '../clock/store';
import { tabText } from '../preferences/web-storage';
import { useStage } from '../stage/store';
import type { Place } from './record';

const TAB_RUN = 'redscope.run';

export interface CurrentRun {
  id: string;
  header: RunHeader;
  /** Grows in place: `lineCount` tells subscribers. */
  lines: RunLine[];
  /** How many of the lines are stored under `id`. */
  stored: number;
  /** A run no longer than this has nothing of its own, and is not kept. */
  borrowed: number;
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
  tabText.setItem(TAB_RUN, run.id);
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

export function currentPlace(): Place {
  const { view, db, key, pinned } = useStage.getState();
  const { hold, breakpoints } = useClock.getState();
  return { view, db, key, pinned, hold, breakpoints, example: useRun.getState().example };
}

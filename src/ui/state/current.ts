/** The run that this tab is in. */
import type { SavedRun } from '../../world/api';
import { tabText } from '../kit/web-storage';
import { type CurrentRun, useRun } from './store';

const TAB_RUN = 'redscope.run';

export function newRunId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function rememberRun({ id, lesson }: CurrentRun): void {
  if (!lesson) tabText.setItem(TAB_RUN, id);
}

/** The run that this tab was in before it was reloaded. */
export function tabRunId(): string | null {
  return tabText.getItem(TAB_RUN);
}

/** The lines so far are not the user's own. */
export function markBorrowed(): void {
  const { run } = useRun.getState();
  if (run) run.borrowed = run.lines.length;
}

/** The run as it stands, in the form that the worker opens. */
export function currentRun(): SavedRun | null {
  const { run, status } = useRun.getState();
  return run && status && { header: run.header, lines: run.lines, now: status.now, outcome: status.outcome };
}

/** Work that changes the world runs one job at a time. A long job shows progress and can be stopped. */
import { create } from 'zustand';
import type { Progress } from '../../world/api';
import { ask, disconnect, Terminated } from './connection';
import { recover } from './load';
import { useRun } from './store';

/** Work that ends sooner than this shows no progress, which would only flicker. */
const QUIET_MS = 250;
const STOP_PATIENCE_MS = 2000;

let queue = Promise.resolve();
let begun = 0;

/** How many are under way or waiting. */
export const useJobs = create<number>(() => 0);

async function withProgress(task: Progress['task'], job: () => Promise<void>): Promise<void> {
  const timer = setTimeout(() => useRun.setState({ busy: { task, fraction: null } }), QUIET_MS);
  try {
    await job();
  } finally {
    clearTimeout(timer);
    if (useRun.getState().busy) useRun.setState({ busy: null });
  }
}

/** Never rejects: after a failure the run is opened again in a fresh worker, and the user is told. */
export function work(task: Progress['task'], job: () => Promise<void>): Promise<void> {
  useJobs.setState((jobs) => jobs + 1);
  begun++;
  queue = queue
    .then(() => withProgress(task, job))
    .catch((error: unknown) => withProgress('replay', () => recover(error)))
    .finally(() => useJobs.setState((jobs) => jobs - 1));
  return queue;
}

export function isWorking(): boolean {
  return useJobs.getState() > 0;
}

/** How many there have been, ended or not. */
export function jobsBegun(): number {
  return begun;
}

export function stopWork(): void {
  if (!isWorking()) return;
  const timer = setTimeout(() => disconnect(new Terminated()), STOP_PATIENCE_MS);
  const answered = (): void => clearTimeout(timer);
  ask((world) => world.stop()).then(answered, answered);
}

/** Long work in worlds on the side. It shows progress and can be stopped, and the clock waits for it. */
import type { CheckedFiles, Comparison, Contest, GivenFile, Localized, Progress } from '../../world/api';
import { ask } from './connection';
import { work } from './work';

/** Null if the worker had to be ended. */
async function aside<T>(task: Progress['task'], job: () => Promise<T>): Promise<T | null> {
  let result: T | null = null;
  await work(task, async () => void (result = await job()));
  return result;
}

export function compare(contest: Contest): Promise<Comparison | { problem: Localized } | null> {
  return aside('compare', () => ask((world) => world.compare(contest)));
}

/** To open them, call `keepFiles` with the hash, and submit the line. */
export function checkFiles(files: GivenFile[]): Promise<CheckedFiles | null> {
  return aside('file', () => ask((world) => world.checkFiles(files, Date.now())));
}

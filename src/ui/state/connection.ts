/** The line to the worker. A worker can hang or die, so every call can be failed from this side. */
import { proxy, wrap } from 'comlink';
import type { WorldApi } from '../../world/api';
import { notify } from './notices';
import { readKeptFiles } from './storage/kept-files';
import { useRun } from './store';

/** What a call fails with when its worker was ended on purpose. */
export class Terminated extends Error {}

/** The API as it is seen across threads, where every answer is a promise. */
type World = {
  [Name in keyof WorldApi]: (
    ...args: Parameters<WorldApi[Name]>
  ) => Promise<Awaited<ReturnType<WorldApi[Name]>>>;
};

interface Connection {
  worker: Worker;
  world: World;
  waiting: Set<(error: Error) => void>;
  /** Once set, every call fails with it: a fresh worker must not be taken for the one that had the run. */
  failure: Error | null;
}

function connect(): Connection {
  const worker = new Worker(new URL('../../world/worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => disconnect(new Error(event.message || 'Worker error')));
  const world = wrap<WorldApi>(worker);
  // Progress comes by a channel of its own, so a report can arrive after the work has ended.
  void world.listen(proxy((progress) => useRun.setState(({ busy }) => ({ busy: busy && progress }))));
  void world.findFilesIn(proxy(readKeptFiles));
  return { worker, world, waiting: new Set(), failure: null };
}

let current: Connection | null = null;

const connection = (): Connection => (current ??= connect());

/** Ends the worker, and fails the calls that wait for it. */
export function disconnect(reason: Error): void {
  if (!current) return;
  current.worker.terminate();
  current.failure = reason;
  for (const reject of current.waiting) reject(reason);
}

/** The new worker has no run until it is given one. */
export function reconnect(): void {
  disconnect(new Terminated());
  current = null;
}

export function ask<T>(call: (world: World) => Promise<T>): Promise<T> {
  const { world, waiting, failure } = connection();
  if (failure) return Promise.reject(failure);
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    void call(world)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

/** For a call that may replay the run in a second world. If there is no room for one, the user is told. */
export async function unlessTooHeavy<T>(answer: Promise<T>): Promise<T | null> {
  try {
    return await answer;
  } catch (error) {
    if (!(error instanceof Error && error.name === 'TooHeavy')) throw error;
    notify({ kind: 'tooHeavy' });
    return null;
  }
}

/** For a query whose answer no longer matters if its worker has gone. */
export async function look<T>(call: (world: World) => Promise<T>): Promise<T | null> {
  if (!useRun.getState().ready) return null;
  const asked = connection();
  try {
    return await unlessTooHeavy(ask(call));
  } catch (error) {
    if (asked.failure) return null;
    throw error;
  }
}

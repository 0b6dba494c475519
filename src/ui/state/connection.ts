/** The line to the worker that holds the run. */
import { proxy } from 'comlink';
import type { WorkerApi } from '../../world/lessons/api';
import { notify } from './notices';
import { readKeptFiles } from './storage/kept-files';
import { useRun } from './store';
import { type Remote, WorkerLine } from './worker-line';

/** What a call fails with when its worker was ended on purpose. */
export class Terminated extends Error {}

type World = Remote<WorkerApi>;
type Connection = WorkerLine<WorkerApi>;

function connect(): Connection {
  const line: Connection = new WorkerLine();
  // Progress comes by a channel of its own, so a report can arrive after the work has ended.
  void line.api.listen(proxy((progress) => useRun.setState(({ busy }) => ({ busy: busy && progress }))));
  void line.api.findFilesIn(proxy(readKeptFiles));
  return line;
}

/** It stays when it has failed: a fresh worker must not be taken for the one that had the run. */
let current: Connection | null = null;

const connection = (): Connection => (current ??= connect());

/** Ends the worker, and fails the calls that wait for it. */
export function disconnect(reason: Error): void {
  current?.end(reason);
}

/** The new worker has no run until it is given one. */
export function reconnect(): void {
  disconnect(new Terminated());
  current = null;
}

export function ask<T>(call: (world: World) => Promise<T>): Promise<T> {
  return connection().ask(call);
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

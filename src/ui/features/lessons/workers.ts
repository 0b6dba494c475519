/**
 * Lessons are read and played in a second worker. One that never ends then costs the learner nothing:
 * that worker is ended, and the one that holds the run goes on.
 */
import { wrap } from 'comlink';
import type { LessonApi, WorkerApi } from '../../../world/lessons/api';
import { ask } from '../../state/connection';

type Remote = {
  [Name in keyof LessonApi]: (
    ...args: Parameters<LessonApi[Name]>
  ) => Promise<Awaited<ReturnType<LessonApi[Name]>>>;
};

/** What a call fails with when its worker was ended on purpose. */
export class Stopped extends Error {}

interface Side {
  worker: Worker;
  api: unknown;
  waiting: Set<(error: Error) => void>;
}

let side: Side | null = null;

const lessonsOf = (api: unknown): Remote => (api as { lessons: Remote }).lessons;

function end(reason: Error): void {
  side?.worker.terminate();
  side?.waiting.forEach((reject) => reject(reason));
  side = null;
}

function start(): Side {
  const worker = new Worker(new URL('../../../world/worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => end(new Error(event.message || 'Worker error')));
  return { worker, api: wrap<WorkerApi>(worker), waiting: new Set() };
}

export function askAside<T>(call: (lessons: Remote) => Promise<T>): Promise<T> {
  const { api, waiting } = (side ??= start());
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    void call(lessonsOf(api))
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

/** Fails whatever is under way in the second worker. */
export function stopAside(): void {
  if (side?.waiting.size) end(new Stopped());
}

/** For the calls that concern the learner's own world. */
export function askWorld<T>(call: (lessons: Remote) => Promise<T>): Promise<T> {
  return ask((world) => call(lessonsOf(world)));
}

/**
 * Lessons are read and played in a second worker. One that never ends then costs the learner nothing:
 * that worker is ended, and the one that holds the run goes on.
 */
import type { LessonApi, WorkerApi } from '../../../world/lessons/api';
import { ask } from '../../state/connection';
import { notify } from '../../state/notices';
import { type Remote, WorkerLine } from '../../state/worker-line';

/** What a call fails with when its worker was ended on purpose. */
export class Stopped extends Error {}

/** Tells the user of a failure, unless the work was stopped on purpose. */
export function unavailable(error: unknown): void {
  if (!(error instanceof Stopped)) notify({ kind: 'unavailable', message: String(error) });
}

let side: WorkerLine<WorkerApi> | null = null;

export function askAside<T>(call: (lessons: Remote<LessonApi>) => Promise<T>): Promise<T> {
  if (!side || side.failure) side = new WorkerLine();
  return side.ask(({ lessons }) => call(lessons));
}

/** Fails whatever is under way in the second worker. */
export function stopAside(): void {
  if (side?.busy) side.end(new Stopped());
}

/** For the calls that concern the learner's own world. */
export function askWorld<T>(call: (lessons: Remote<LessonApi>) => Promise<T>): Promise<T> {
  return ask(({ lessons }) => call(lessons));
}

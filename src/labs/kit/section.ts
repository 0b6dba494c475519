import type { Task } from './op';

/** Who is inside a stretch of code, from reaching its first line until it ends or the worker dies. */
export class Section<T = string> {
  readonly inside: T[] = [];

  *enter<Result>(who: T, task: Task<Result>): Task<Result> {
    this.inside.push(who);
    try {
      return yield* task;
    } finally {
      this.inside.splice(this.inside.indexOf(who), 1);
    }
  }
}

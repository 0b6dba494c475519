import type { Pacer } from './pacer';

/** Calls take turns, since long work lets other messages in between its slices. */
export class Turns {
  private queue: Promise<unknown> = Promise.resolve();
  /** The calls that are under way or waiting, and that Stop is for. */
  tasks = 0;

  constructor(private readonly pacer: Pacer) {}

  stop(): void {
    if (this.tasks > 0) this.pacer.stop();
  }

  task<T>(work: () => T | Promise<T>): Promise<T> {
    this.tasks++;
    return this.take(work).finally(() => this.tasks--);
  }

  take<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(() => this.pacer.task(async () => work()));
    this.queue = result.catch(() => {});
    return result;
  }
}

/** The line to a worker. A worker can hang or die, so every call can be failed from this side. */
import { wrap } from 'comlink';

/** An API as it is seen across threads, where every answer is a promise. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Awaited<Answer>>
    : Remote<Api[Name]>;
};

export class WorkerLine<Api> {
  /** Once set, every call fails with it. */
  failure: Error | null = null;
  private readonly worker = new Worker(new URL('../../world/worker.ts', import.meta.url), { type: 'module' });
  readonly api = wrap(this.worker) as Remote<Api>;
  private readonly waiting = new Set<(error: Error) => void>();

  constructor() {
    this.worker.addEventListener('error', (event) => this.end(new Error(event.message || 'Worker error')));
  }

  get busy(): boolean {
    return this.waiting.size > 0;
  }

  ask<T>(call: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void call(this.api)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Ends the worker, and fails the calls that wait for it. */
  end(reason: Error): void {
    this.worker.terminate();
    this.failure = reason;
    for (const reject of this.waiting) reject(reason);
  }
}

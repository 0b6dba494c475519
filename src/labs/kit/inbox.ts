import { act, type Op, type Task } from './op';
import type { Thread } from './thread';

/** By hand nothing arrives by itself, so a worker that runs freely makes itself a job this often. */
const UNHURRIED_MS = 500;

interface Taker<T> {
  thread: Thread;
  done: (item: T | null) => void;
}

/** Things that wait for a worker, and workers that wait for a thing. */
export class Inbox<T> {
  private readonly items: T[] = [];
  private takers: Taker<T>[] = [];
  private closed = false;

  /** `make` gives a job on demand, when the lab is run by hand. */
  constructor(
    private readonly label = '',
    private readonly make?: () => T,
  ) {}

  get length(): number {
    return this.items.length;
  }

  push(item: T): void {
    this.takers = this.takers.filter(({ thread }) => thread.alive);
    const taker = this.takers.shift();
    if (taker) taker.thread.worker.after(0, () => taker.done(item));
    else this.items.push(item);
  }

  close(): void {
    this.closed = true;
    for (const { thread, done } of this.takers.splice(0)) thread.worker.after(0, () => done(null));
  }

  /** For a worker between two jobs. */
  job(): Task<T> {
    return act({ ...this.taking(Infinity), kind: 'idle' }) as Task<T>;
  }

  /** For a line of the application. Null after `timeoutMs`, or once it is closed. */
  next(timeoutMs = Infinity): Task<T | null> {
    return act(this.taking(timeoutMs));
  }

  private taking(timeoutMs: number): Op<T | null> {
    const perform: Op<T | null>['perform'] = (thread, done) => {
      const { worker } = thread;
      const { make } = this;
      if (make && worker.scene.byHand)
        return worker.after(worker.eager ? 0 : UNHURRIED_MS, () => done(make()));
      if (this.items.length > 0 || this.closed) {
        const item = this.items.shift() ?? null;
        return worker.after(0, () => done(item));
      }
      const taker = { thread, done };
      this.takers.push(taker);
      if (timeoutMs === Infinity) return;
      worker.after(timeoutMs, () => {
        if (!this.takers.includes(taker)) return;
        this.takers = this.takers.filter((other) => other !== taker);
        done(null);
      });
    };
    return { kind: 'wait', label: this.label, blocks: true, perform };
  }
}

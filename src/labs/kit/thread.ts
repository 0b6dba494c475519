import type { Step } from './frame';
import type { Wire } from './ground';
import type { Op, Task } from './op';
import type { Worker } from './worker';

/** A task under way in a worker's process. It stands at an op until it is let `go`, and then waits for its end. */
export class Thread {
  alive = true;
  op: Op | null = null;
  line: number | null = null;
  /** Whether `op` has been let go. */
  begun = false;
  /** How many ops have ended. */
  progress = 0;
  private step: Step | null = null;
  private children: Thread[] = [];
  private wires: Wire[] = [];
  private working = false;

  /** `onArrive` is called at each op, and `onEnd` with why the task failed, if it did. */
  constructor(
    readonly worker: Worker,
    private readonly task: Task,
    private readonly onArrive: (thread: Thread) => void = (thread) => thread.go(),
    private readonly onEnd: (failure: string | null) => void = () => {},
  ) {}

  get subscriptions(): number {
    return this.wires.filter(({ closed }) => !closed).length;
  }

  start(): void {
    this.proceed(() => this.task.next());
  }

  go(): void {
    const { op, worker } = this;
    if (!op || this.begun || !this.alive) return;
    this.begun = true;
    this.step = worker.began(this, op);
    const ended = (result: unknown, resume: () => IteratorResult<Op>): void => {
      if (!this.alive) return;
      this.progress++;
      worker.ended(this, op, this.step, result);
      this.proceed(resume);
    };
    op.perform(
      this,
      (value) => ended(value, () => this.task.next(value)),
      (why) => {
        const error = new Error(why);
        ended(error, () => this.task.throw(error));
      },
    );
  }

  fork(task: Task): Thread {
    const child = this.worker.spawn(task);
    this.children = [...this.children.filter(({ alive }) => alive), child];
    return child;
  }

  /** A connection that closes with this thread. */
  dial(): Wire {
    const wire = this.worker.dial(this.worker.scene.primary);
    this.wires = [...this.wires.filter(({ closed }) => !closed), wire];
    return wire;
  }

  /** No more of its lines run. A checker's `finally` does. */
  stop(): void {
    if (!this.alive) return;
    this.alive = false;
    if (this.step) this.step.result ??= '';
    // A task that stops itself is still running.
    if (!this.working) this.task.return();
    for (const wire of this.wires) wire.close();
  }

  private proceed(resume: () => IteratorResult<Op>): void {
    let next: IteratorResult<Op>;
    this.worker.scene.active = this;
    this.working = true;
    try {
      next = resume();
    } catch (error) {
      this.working = false;
      for (const child of this.children) child.stop();
      return this.end(error instanceof Error ? error.message : String(error));
    }
    this.working = false;
    if (!this.alive) return void this.task.return();
    if (next.done) return this.end(null);
    this.op = next.value;
    if (this.op.kind === 'idle') this.line = null;
    this.begun = false;
    this.onArrive(this);
  }

  private end(failure: string | null): void {
    this.stop();
    if (failure !== null) this.worker.failed(failure);
    this.onEnd(failure);
  }
}

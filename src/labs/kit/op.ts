/** A task is a generator that hands each `Op` to its thread, which may be held there. */
import type { OpKind } from './frame';
import type { Thread } from './thread';

export interface Op<T = unknown> {
  /** An `idle` one waits for the next job. It is no line of the application, and nobody is held at it. */
  kind: OpKind | 'idle';
  label: string;
  /** For checkers: a command's words or, for a script, its name and its keys. */
  words?: readonly string[];
  /** Whether it waits for somebody else, so that stepping it need not wait for its end. */
  blocks?: boolean;
  /** What happens although its worker is held before it. */
  whileHeld?(thread: Thread): void;
  /** Calls `done` or `fail` once, and never before it returns. */
  perform(thread: Thread, done: (value: T) => void, fail: (why: string) => void): void;
}

export type Task<T = void> = Generator<Op, T, unknown>;

export function* act<T>(op: Op<T>): Task<T> {
  return (yield op) as T;
}

/** Takes `ms`, and then has its effect. */
export function spend<T>(kind: OpKind, label: string, ms: number, effect: () => T): Task<T> {
  return act<T>({ kind, label, perform: ({ worker }, done) => worker.after(ms, () => done(effect())) });
}

export function sleep(ms: number): Task {
  return spend('wait', `sleep ${Math.round(ms)} ms`, ms, () => {});
}

/** Time between two jobs. By hand there is none. */
export function idle(ms: number): Task {
  return act<void>({
    kind: 'idle',
    label: '',
    perform: ({ worker }, done) => worker.after(worker.eager ? 0 : ms, done),
  });
}

function forking(start: (thread: Thread) => Thread): Op<Thread> {
  return {
    kind: 'work',
    label: 'start a background task',
    perform(thread, done) {
      const child = start(thread);
      thread.worker.after(0, () => done(child));
    },
  };
}

/** Starts a task beside this one, in the same process. */
export function background(task: Task): Task<{ stop(): void }> {
  return act(forking((thread) => thread.fork(task)));
}

/** The same for a task that a client library starts on the last line's reply. Holding the worker does not put it off. */
export function onReply(task: Task): Task<{ stop(): void }> {
  let child: Thread | undefined;
  const start = (thread: Thread): Thread => (child ??= thread.fork(task));
  return act({ ...forking(start), whileHeld: start });
}

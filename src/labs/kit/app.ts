/**
 * A lab's application, in its sandbox. To the scene, each of its async functions is a `Task`. To the code, each
 * function that gives a `Task` is async. A task's calls are carried out one at a time, in the order they were made.
 */
import type { Choice, Fault, Localized } from './frame';
import { type Code, type Lab, say } from './lab';
import { act, type Task } from './op';
import { readable } from './readable';
import { LIBRARY, plain } from './sandbox/library';
import { Allowance, CAUSES, LIMITS, SLIPS } from './sandbox/limits';
import { lineIn, Sandbox } from './sandbox/sandbox';
import type { Scene } from './scene';
import { codeOf, computesAt, flawIn, loopFrom, throwIn } from './source';
import type { Thread } from './thread';
import type { Worker } from './worker';

type Tool = (...args: unknown[]) => unknown;

interface Call {
  id: number;
  line: number | null;
  task: Task<unknown>;
}

/** One call of a function of the code, until it has ended. */
interface Run {
  thread: Thread;
  /** The functions that it was handed. Its background tasks share them. */
  tools: Map<number, Tool>;
  calls: Call[];
  /** Of its last call, or of the last promise that it made. */
  line: number | null;
  end?: { value: unknown } | { why: string; line: number | null };
}

/** What `guest.js` says. The second item is a stack trace. */
type Message =
  | ['call', string, target: string | number, args: unknown[]]
  | ['end', string, run: number, value: [unknown?]]
  | ['fail', string, run: number, why: string, refused: boolean]
  | ['missing', string, name: string]
  | ['promise', string];

/** Crossing to the host takes about as long as this much fuel inside. */
const FUEL = { perMessage: 3000, perCharacter: 4 };

const isTask = (value: unknown): value is Task<unknown> =>
  Object.prototype.toString.call(value) === '[object Generator]';

/** It serves one scene. A fault says why the code cannot start. */
export async function loadApp(lab: Lab, choice: Choice): Promise<App | Fault> {
  const flaw = flawIn(choice.source ?? '');
  if (flaw) return { ...flaw, worker: null, fatal: true };
  const code = await codeOf(lab, choice);
  const sandbox = await Sandbox.open();
  sandbox.load(code.en, Object.values(lab.versions[choice.version]!.code));
  const { halt } = sandbox;
  if (!halt) return new App(lab, choice, code, sandbox);
  sandbox.close();
  return { line: halt.line, cause: tidied(halt.cause), worker: null, fatal: true };
}

const tidied = ({ en, zh }: Localized): Localized => say(readable(en), readable(zh));

function causeOf(exception: string): Localized {
  if (/^\w+: stack overflow$/.test(exception)) return CAUSES.recursion;
  if (exception === 'InternalError: string too long') return CAUSES.memory;
  return SLIPS.find(([raised]) => raised.test(exception))?.[1] ?? say(exception, exception);
}

export class App {
  private scene!: Scene;
  private readonly runs = new Map<number, Run>();
  private readonly processes = new Map<Worker, { boots: number; id: number }>();
  private readonly fuel = new Allowance(LIMITS.fuel.most, LIMITS.fuel.perSecond);
  private readonly lines = new Allowance(LIMITS.lines.most, LIMITS.lines.perSecond);
  /** The run on whose behalf the sandbox is working. */
  private current!: Run;
  /** What the sandbox may let go of. It is told with the next message, since it may be running now. */
  private forgotten: number[] = [];
  private lastId = 0;
  private closed = false;

  constructor(
    readonly lab: Lab,
    readonly choice: Choice,
    readonly code: Localized,
    private readonly sandbox: Sandbox,
  ) {
    sandbox.listener = (message) => {
      const answer = this.hear(message);
      sandbox.burn(FUEL.perMessage + FUEL.perCharacter * (message.length + answer.length));
      return answer;
    };
  }

  /** The version's functions, by the part that they play. */
  join(scene: Scene): Code {
    this.scene = scene;
    const parts = Object.entries(this.lab.versions[this.choice.version]!.code);
    return Object.fromEntries(
      parts.map(([part, name]) => [
        part,
        (...args: unknown[]) =>
          this.run(new Map(), (id, { worker }) => ['start', id, this.processOf(worker), name, args]),
      ]),
    );
  }

  /** For a function that must take no time. */
  *atOnce<T>(name: string, task: Task<T>): Task<T> {
    const first = task.next();
    if (first.done) return first.value;
    this.sandbox.stop(CAUSES.waits(name), this.current.line);
    return (yield* this.abort(this.current)) as T;
  }

  close(): void {
    if (!this.closed) this.sandbox.close();
    this.closed = true;
  }

  /** The code's top-level variables are a process's own, and a crash loses them. */
  private processOf(worker: Worker): number {
    const known = this.processes.get(worker);
    if (known?.boots === worker.boots) return known.id;
    if (known) this.forgotten.push(known.id);
    this.processes.set(worker, { boots: worker.boots, id: ++this.lastId });
    return this.lastId;
  }

  private *run(tools: Run['tools'], opening: (id: number, thread: Thread) => unknown[]): Task<unknown> {
    const id = ++this.lastId;
    const thread = this.scene.active!;
    const run: Run = { thread, tools, calls: [], line: null };
    this.runs.set(id, run);
    try {
      this.send(run, opening(id, thread));
      while (!this.sandbox.halt && run.calls.length > 0 && !(run.end && 'why' in run.end)) {
        const call = run.calls[0]!;
        thread.line = run.line = call.line;
        let answer: unknown[];
        try {
          const value = yield* call.task;
          answer = ['give', call.id, value === undefined ? null : [value]];
        } catch (error) {
          answer = ['refuse', call.id, (error as Error).message];
        }
        run.calls.shift();
        this.send(run, answer);
      }
      return run.end && !this.sandbox.halt ? this.conclude(run.end, thread) : yield* this.abort(run);
    } finally {
      this.runs.delete(id);
      for (const call of run.calls) this.forgotten.push(call.id);
    }
  }

  private conclude(end: NonNullable<Run['end']>, { worker }: Thread): unknown {
    if ('value' in end) return end.value;
    const cause = tidied(say(end.why, end.why));
    // Shipped code meets such errors by design, as when a lab kills the server.
    if (this.choice.source !== undefined)
      this.scene.fault = { line: end.line, cause, worker: worker.name || null, fatal: false };
    throw new Error(end.why);
  }

  private abort(run: Run): Task<unknown> {
    // If nothing else has gone wrong, the run has neither ended nor made a call.
    this.sandbox.stop(CAUSES.stuck, run.line);
    const { cause, line: known } = this.sandbox.halt!;
    const code = this.code.en;
    const looping =
      cause === CAUSES.endless || (cause === CAUSES.memory && known && !computesAt(code, known));
    const line = looping ? loopFrom(code, known ?? run.line ?? 1) : known;
    const fault = { line, cause: tidied(cause), worker: run.thread.worker.name || null, fatal: true };
    // As an op, since a task cannot stop the scene that it runs in.
    return act({ kind: 'idle', label: '', perform: () => this.scene.abort(fault) });
  }

  private send(run: Run, order: unknown[]): void {
    this.current = run;
    const message = this.encode([this.forgotten, ...order]);
    this.forgotten = [];
    if (message.length > LIMITS.reply) this.sandbox.stop(CAUSES.reply, run.line);
    this.spendLines(message.length / 1000, run.line);
    const { now } = this.scene.clock;
    this.fuel.spend(this.sandbox.send(message, this.fuel.spend(0, now)), now);
  }

  private encode(value: unknown): string {
    return JSON.stringify(value, (_, item: unknown) => {
      if (typeof item !== 'function') return item;
      this.current.tools.set(++this.lastId, item as Tool);
      return { $: this.lastId };
    });
  }

  private spendLines(amount: number, line: number | null): void {
    if (this.lines.spend(amount, this.scene.clock.now) < 0) this.sandbox.stop(CAUSES.flood, line);
  }

  private hear(text: string): string {
    const { sandbox } = this;
    const message = JSON.parse(text) as Message;
    const line = lineIn(message[1]);
    if (sandbox.halt) {
      // The error that an interruption raises knows the line best.
      if (message[0] === 'fail' && message[3].startsWith('InternalError'))
        sandbox.halt.line = line ?? sandbox.halt.line;
      sandbox.halt.line ??= line;
      return '["mistake","stopped"]';
    }
    if (message[0] === 'call') return this.encode(this.call(message[2], message[3], line, text.length));
    if (message[0] === 'promise') this.current.line = line ?? this.current.line;
    else if (message[0] === 'missing') sandbox.stop(CAUSES.missing(message[2]));
    else if (message[0] === 'end') this.end(message[2], { value: message[3][0] });
    else if (message[4]) this.end(message[2], { why: message[3], line });
    else sandbox.stop(causeOf(message[3]), line ?? throwIn(this.code.en, this.current.line));
    return '';
  }

  private end(id: number, end: Run['end']): void {
    const run = this.runs.get(id);
    if (run) run.end = end;
  }

  private call(target: string | number, args: unknown[], line: number | null, size: number): unknown[] {
    const { thread, tools, calls } = this.current;
    const resume = (kept: number): Task<unknown> => this.run(tools, (id) => ['resume', id, kept]);
    let value: unknown;
    try {
      if (typeof target === 'string') value = LIBRARY[target]!({ thread, resume }, args);
      else if (tools.has(target)) value = tools.get(target)!(...args.map(plain));
      else throw new Error('this function was given to another job');
    } catch (error) {
      return ['mistake', `${typeof target === 'string' ? `${target}: ` : ''}${(error as Error).message}`];
    }
    if (!isTask(value)) return value === undefined ? ['value'] : ['value', value];
    this.spendLines(1 + size / 1000, line);
    calls.push({ id: ++this.lastId, line, task: value });
    return ['later', this.lastId];
  }
}

import type { Entry, Localized, Output, RunHeader, RunLine, SavedRun, Trace, TraceId } from './api';
import type { Deed } from './console/action';
import { MESSAGES } from './console/messages';
import type { ReplyLimit } from './console/printout';
import { Shelf } from './files/shelf';
import { LIMITS } from './limits';
import type { Pacer } from './pacer';
import { replay, type Replayed } from './replay';
import { type Outcome, refusal, Runner } from './runner';
import { type Settings, World } from './world';

export interface TimelineOptions {
  replyLimit: ReplyLimit;
  /** False where nobody will step through anything. */
  drawn: boolean;
  port?: number;
  settings?: Settings;
  /** Without one, no `:load` line finds its files. */
  shelf?: Shelf;
}

interface Passage {
  entries: Entry[];
  failed: boolean;
}

export function describeFault(fault: unknown): Localized {
  return MESSAGES.internalError(fault instanceof Error ? fault.message : JSON.stringify(fault));
}

/**
 * A run, and the world that it has led to. The two always agree: there are no snapshots, so when a line is
 * stopped half way or the engine throws, the world is thrown away and built again from the run.
 */
export class Timeline {
  runner: Runner;
  private lines: RunLine[] = [];

  constructor(
    private readonly header: RunHeader,
    private readonly pacer: Pacer,
    private readonly options: TimelineOptions,
  ) {
    this.runner = this.newRunner();
  }

  get length(): number {
    return this.lines.length;
  }

  get run(): SavedRun {
    return { header: this.header, lines: [...this.lines], now: this.runner.now };
  }

  /** Replays `run` into this timeline, which must be new. */
  async load(run: SavedRun): Promise<Replayed> {
    const replayed = await replay(this.runner, this.pacer, run, this.options.drawn);
    if (replayed.abandoned && !this.pacer.stopped) throw new Error(MESSAGES.noReply.en);
    this.lines = [...replayed.run.lines];
    if (replayed.abandoned) await this.rebuild(replayed.run.now);
    return replayed;
  }

  /** Carries out a line, and appends as much of it as ran. */
  async append(
    client: number,
    text: string,
    deed: Deed,
    drawn: boolean,
  ): Promise<Outcome & { background: Entry[] }> {
    const start = this.runner.now;
    if (this.lines.length >= LIMITS.lines || start + LIMITS.wait > LIMITS.clock) {
      return { ...refusal(MESSAGES.runFull, start), background: [] };
    }

    if (this.options.drawn) this.runner.background.allowDrawing();
    const outcome = await this.runner
      .perform(client, text, deed, drawn && this.options.drawn)
      .catch((fault: unknown) => ({ ...refusal(describeFault(fault), start), abandoned: true }));
    const background = this.runner
      .takeBackground()
      .filter(({ at }) => !outcome.abandoned || at <= outcome.end);
    if (outcome.line) this.lines.push(outcome.line);
    if (outcome.abandoned) await this.rebuild(outcome.end);
    return { ...outcome, background };
  }

  /** Lets time pass, unless a script is busy. */
  advance(micros: number): Promise<Passage> {
    const { driver, now } = this.runner;
    return this.pass(() => driver.idle(Math.min(now + micros, LIMITS.clock), driver.scriptIsBusy));
  }

  /** Lets time pass until this client has the replies that it waits for, if time alone will bring them. */
  async catchUp(client: number): Promise<Entry[]> {
    const { driver, traffic } = this.runner;
    const job = traffic.jobs.get(client);
    return job ? (await this.pass(() => driver.outwait(job))).entries : [];
  }

  /** If the engine throws, no time has passed, and the entry says why. */
  private async pass(wait: () => Promise<void>): Promise<Passage> {
    const at = this.runner.now;
    if (this.options.drawn) this.runner.background.allowDrawing();
    try {
      await wait();
      return { entries: this.runner.takeBackground(), failed: false };
    } catch (fault) {
      await this.rebuild(at);
      const output: Output[] = [{ kind: 'refused', text: describeFault(fault) }];
      const entry = {
        client: null,
        prompt: '',
        input: '',
        output,
        line: null,
        trace: null,
        landmarks: [],
        at,
      };
      return { entries: [entry], failed: true };
    }
  }

  /** From the record, or else from a second world that is replayed as far as that work and then dropped. */
  async trace(id: TraceId): Promise<Trace | null> {
    const recorded = this.runner.traces.get(id);
    if (recorded || !this.runner.watcher.hasSeen(id)) return recorded;
    const side = this.newRunner();
    side.watcher.wanted = id;
    await replay(side, this.pacer, this.run, false);
    const trace = side.traces.get(id);
    if (trace) this.runner.traces.add(id, trace);
    return trace;
  }

  private async rebuild(now: number): Promise<void> {
    const { breakpoints } = this.runner;
    const { overall } = this.pacer;
    this.runner = this.newRunner();
    this.pacer.stoppable = false;
    await replay(
      this.runner,
      this.pacer,
      { header: this.header, lines: this.lines, now },
      this.options.drawn,
    );
    this.pacer.stoppable = true;
    this.pacer.overall = overall;
    this.runner.breakpoints = breakpoints;
  }

  private newRunner(): Runner {
    const { port, settings, replyLimit, shelf = new Shelf() } = this.options;
    return new Runner(new World({ ...this.header, port, settings }), this.pacer, replyLimit, shelf);
  }
}

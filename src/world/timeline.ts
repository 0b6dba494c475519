import type { Entry, Localized, Output, RunHeader, RunLine, SavedRun, Trace, TraceId } from './api';
import { TooHeavy } from './budget';
import { cutShort, type Deed } from './console/action';
import { MESSAGES } from './console/messages';
import { parseLine } from './console/parse';
import type { ReplyLimit } from './console/printout';
import { Shelf } from './files/shelf';
import { LIMITS } from './limits';
import { type Outcome, refusal } from './outcome';
import type { Pacer } from './pacer';
import { replay, type Replayed } from './replay';
import { Runner } from './runner';
import { type Settings, World } from './world';

/** Microseconds. A round trip from the console takes less. */
const INSTANT = 500;

/** Microseconds at the end of a replay for which the network's messages are recorded. */
const RECORDED_TAIL = 20_000_000;

export interface TimelineOptions {
  replyLimit: ReplyLimit;
  /** False where nobody will step through anything. */
  drawn: boolean;
  /** It stands beside the learner's own world, and has less room. */
  aside?: boolean;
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
  if (fault instanceof TooHeavy) return MESSAGES.tooHeavy;
  return MESSAGES.internalError(fault instanceof Error ? fault.message : JSON.stringify(fault));
}

/**
 * A run, and the world that it has led to. The two always agree: there are no snapshots, so when a line is
 * stopped half way or the engine throws, the world is thrown away and built again from the run.
 */
export class Timeline {
  runner: Runner;
  private lines: RunLine[] = [];
  /** When each line was over. */
  readonly ends: number[] = [];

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
    return this.runFrom(0);
  }

  /** The run without the lines before this one. */
  runFrom(line: number): SavedRun {
    return { header: this.header, lines: this.lines.slice(line), now: this.runner.now };
  }

  /** An empty timeline on the side, that shares this one's pace, options and files. */
  sibling(header: RunHeader): Timeline {
    return new Timeline(header, this.pacer, { ...this.options, aside: true });
  }

  /**
   * The run as it stood at an earlier time. A line that was under way is cut short if it can be. If not it is
   * dropped, unless it was all but over, as the `:crash` behind an event is.
   */
  runUntil(at: number): SavedRun {
    const { header } = this;
    const lines = this.lines.slice(0, this.ends.findLastIndex((end) => end <= at) + 1);
    const next = this.lines[lines.length];
    if (!next || next.at > at) return { header, lines, now: at };
    const text = cutShort(parseLine(next.text), next.text, at - next.at);
    if (text)
      return {
        header,
        lines: next.at < at ? [...lines, { at: next.at, client: next.client, text }] : lines,
        now: at,
      };
    const end = this.ends[lines.length]!;
    return end <= at + INSTANT ? { header, lines: [...lines, next], now: end } : { header, lines, now: at };
  }

  /** Replays `run` into this timeline, after the lines that it has. */
  async load(run: SavedRun): Promise<Replayed> {
    const replayed = await this.replay(run);
    if (replayed.abandoned && !this.pacer.stopped) throw new Error(MESSAGES.noReply.en);
    for (const line of replayed.run.lines) this.lines.push(line);
    for (const end of replayed.ends) this.ends.push(end);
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
    if (outcome.line) {
      this.lines.push(outcome.line);
      this.ends.push(outcome.end);
    }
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
    if (recorded || !this.runner.watchers.hasSeen(id)) return recorded;
    const side = await this.replayAside(({ watchers }) => (watchers.wanted = id));
    const trace = side.traces.get(id);
    if (trace) this.runner.traces.add(id, trace);
    return trace;
  }

  /** Replays the run in a second world, until it ends or what `instruct` has asked for halts it. It may throw `TooHeavy`. */
  async replayAside(instruct: (side: Runner) => void): Promise<Runner> {
    const side = this.newRunner(true);
    side.lookout.recordFrom = Infinity;
    instruct(side);
    await replay(side, this.pacer, this.run, false);
    return side;
  }

  private async replay(run: SavedRun): Promise<Replayed> {
    const { runner, pacer, options } = this;
    if (options.drawn) runner.lookout.recordFrom = run.now - RECORDED_TAIL;
    const replayed = await replay(runner, pacer, run, options.drawn);
    if (options.drawn) runner.lookout.recordFrom = 0;
    runner.fleet?.chronicle.takeFresh();
    return replayed;
  }

  private async rebuild(now: number): Promise<void> {
    const { breakpoints, lookout } = this.runner;
    const { overall } = this.pacer;
    this.runner = this.newRunner();
    this.pacer.stoppable = false;
    await this.replay({ header: this.header, lines: this.lines, now });
    this.pacer.stoppable = true;
    this.pacer.overall = overall;
    this.runner.breakpoints = breakpoints;
    this.runner.lookout.milestones = lookout.milestones;
  }

  private newRunner(aside = this.options.aside): Runner {
    const { port, settings, replyLimit, drawn, shelf = new Shelf() } = this.options;
    const world = new World({ ...this.header, preset: this.header.topology, port, settings, aside });
    const runner = new Runner(world, this.pacer, replyLimit, shelf);
    if (!drawn) runner.lookout.recordFrom = Infinity;
    return runner;
  }
}

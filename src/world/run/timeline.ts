import type { Entry, Localized, Output, RunHeader, RunLine, SavedRun, Trace, TraceId } from '../api';
import { TooHeavy } from '../machines/budget';
import { cutShort, type Instruction } from '../console/action';
import { MESSAGES } from '../console/messages';
import { part } from '../machines/parts';
import type { ReplyLimit } from '../console/printout';
import { Shelf } from '../files/shelf';
import { LIMITS } from '../common/limits';
import { type Outcome, refusal } from '../console/outcome';
import type { Pacer } from '../common/pacer';
import { replay, type Replayed } from './replay';
import type { Instant, Moment } from './moment';
import { Past } from './past';
import { Runner } from './runner';
import { type Settings, World } from '../machines/world';

/** Microseconds. A round trip from the console takes less. */
const INSTANT = 500;

/** Bytes of the network's messages that are kept, by the world that is looked at and by any other. */
const CAPACITY = { own: 24 * 1024 * 1024, other: 4 * 1024 * 1024 };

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
  readonly past: Past;
  readonly lines: RunLine[] = [];
  /** When each line was over. */
  readonly ends: number[] = [];
  /** The work of each line's last command. */
  readonly traceIds: (TraceId | null)[] = [];

  constructor(
    readonly header: RunHeader,
    private readonly pacer: Pacer,
    private readonly options: TimelineOptions,
  ) {
    this.runner = this.newRunner();
    const newRunner = (own: Pacer): Runner => this.newRunner(own, true);
    this.past = new Past({ lines: this.lines, present: () => this.runner, newRunner }, pacer);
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

  /** Null is the present. A time is kept between its line's start and the next's. */
  instantOf(moment: Moment | null): Instant {
    const { lines, ends, runner } = this;
    if (!moment) return { line: lines.length - 1, at: runner.now };
    const line = Math.min(moment.line, lines.length - 1);
    const latest = Math.min(runner.now, Math.max(lines[line + 1]?.at ?? Infinity, ends[line] ?? 0));
    const at = Math.min(Math.round(moment.at ?? ends[line] ?? 0), latest);
    return { ...moment, line, at: Math.max(at, lines[line]?.at ?? 0) };
  }

  /** The present world, or one on the side. See `Past.reach`. */
  async worldAt(moment: Moment | null, givesWay: () => boolean): Promise<Runner | null> {
    const goal = this.instantOf(moment);
    const present = goal.line === this.length - 1 && goal.at === this.runner.now;
    return present ? this.runner : this.past.reach(goal, givesWay);
  }

  /**
   * The run as it stood at an earlier time. A line that was under way is cut short if it can be. If not it is
   * dropped, unless it was all but over, as the `:crash` behind an event is.
   */
  runUntil({ line, at }: Instant): SavedRun {
    const { header } = this;
    const lines = this.lines.slice(0, line + 1);
    if (line === -1 || this.ends[line]! <= at) return { header, lines, now: at };
    const next = lines.pop()!;
    const text = cutShort(part('parser').parseLine(next.text), next.text, at - next.at);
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
    for (const id of replayed.traceIds) this.traceIds.push(id);
    if (replayed.abandoned) await this.rebuild(replayed.run.now);
    return replayed;
  }

  /** Carries out a line, and appends as much of it as ran. */
  async append(
    client: number,
    text: string,
    instruction: Instruction,
    drawn: boolean,
  ): Promise<Outcome & { background: Entry[] }> {
    const start = this.runner.now;
    if (this.lines.length >= LIMITS.lines || start + LIMITS.wait > LIMITS.clock) {
      return { ...refusal(MESSAGES.runFull, start), background: [] };
    }

    if (this.options.drawn) this.runner.background.allowDrawing();
    const outcome = await this.runner
      .perform(client, text, instruction, drawn && this.options.drawn)
      .catch((fault: unknown) => ({ ...refusal(describeFault(fault), start), abandoned: true }));
    const background = this.runner
      .takeBackground()
      .filter(({ at }) => !outcome.abandoned || at <= outcome.end);
    if (outcome.line) {
      this.lines.push(outcome.line);
      this.ends.push(outcome.end);
      this.traceIds.push(outcome.trace);
    }
    if (outcome.abandoned) await this.rebuild(outcome.end);
    return { ...outcome, background };
  }

  /** Lets time pass, unless a script is busy. With `toLine`, only until a lab's worker begins a line. */
  advance(micros: number, toLine = false): Promise<Passage> {
    const { driver, now, world } = this.runner;
    const begun = world.lab?.begun;
    const enough = (): boolean => driver.scriptIsBusy() || (toLine && world.lab?.begun !== begun);
    return this.pass(() => driver.idle(Math.min(now + micros, LIMITS.clock), enough));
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

  /** From the record, or else from a world on the side. */
  async trace(id: TraceId): Promise<Trace | null> {
    const recorded = this.runner.traces.get(id);
    if (recorded || !this.runner.tracers.hasSeen(id)) return recorded;
    const trace = await this.past.trace(id);
    if (trace) this.runner.traces.add(id, trace);
    return trace;
  }

  private replay(run: SavedRun): Promise<Replayed> {
    return replay(this.runner, this.pacer, run, this.options.drawn);
  }

  private async rebuild(now: number): Promise<void> {
    const { breakpoints, listener } = this.runner;
    const { overall } = this.pacer;
    this.runner = this.newRunner();
    this.past.forget();
    this.pacer.stoppable = false;
    await this.replay({ header: this.header, lines: this.lines, now });
    this.pacer.stoppable = true;
    this.pacer.overall = overall;
    this.runner.breakpoints = breakpoints;
    this.runner.listener.milestones = listener.milestones;
  }

  private newRunner(pacer = this.pacer, aside = this.options.aside): Runner {
    const { port, settings, replyLimit, drawn, shelf = new Shelf() } = this.options;
    const world = new World({ ...this.header, preset: this.header.topology, port, settings, aside });
    return new Runner(
      world,
      pacer,
      replyLimit,
      shelf,
      CAPACITY[drawn && pacer === this.pacer ? 'own' : 'other'],
    );
  }
}

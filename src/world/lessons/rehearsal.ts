import type { Entry, Instant, RunHeader } from '../api';
import { type Action as Meaning, isTalk, requestCount } from '../console/action';
import { parseLine } from '../console/parse';
import { Paste } from '../console/paste';
import { tidy } from '../console/tidy';
import type { Pacer } from '../common/pacer';
import { type Played, ScriptPlayer } from '../run/script';
import type { Timeline } from '../run/timeline';
import { DEFAULT_PORT } from '../machines/world';
import type { Action, Chart, Show } from './api';
import type { Excerpt } from './blocks/fields';
import { LESSON_LIMITS } from './mistakes/limits';
import { say } from '../common/localized';
import { SCRIPT } from './mistakes/messages';
import { Mistake, type Problems, Refusal } from './mistakes/problems';
import { ProseWriter } from './blocks/prose';
import { figure } from './query/evaluate';
import type { Subject } from './query/subject';
import { breathe, emptyWorld } from './query/side-world';
import { SideRuns } from './side-runs';

const HOUR = 3_600_000_000;
const SCAN_PAGE = 10;
/** About what the largest case sends. */
const MYSTERY_COMMANDS = 6500;

/** A lesson being played from top to bottom, in a world of its own. Each block is read where it stands. */
export class Rehearsal implements Subject {
  readonly timeline: Timeline;
  /** Fills in figures from the world as it is when it is called. */
  readonly prose: ProseWriter;
  /** The view and key stay until a `show` block changes them. */
  show: Show = { view: null, db: 0, key: null, step: null };
  readonly side: SideRuns = new SideRuns(this);
  chart?: Chart;
  plots = 0;

  private commands = 0;
  private waited = 0;
  private appRate = 0;
  /** Of the traffic, by prefix. */
  private rates = new Map<string, number>();

  constructor(
    header: RunHeader,
    readonly pacer: Pacer,
    readonly problems: Problems,
    private readonly listener?: (played: Played) => void,
  ) {
    this.timeline = emptyWorld(header, pacer, true);
    this.prose = new ProseWriter(problems, (query) => figure(query, this));
  }

  get moment(): Instant {
    return this.timeline.instantOf(null);
  }

  /** Plays a script as part of the lesson's run. */
  async act(script: Excerpt | undefined, errors: boolean): Promise<Action> {
    const before = this.moment;
    if (script) {
      this.budget(script, 1);
      await this.play(this.timeline, script, errors);
    }
    return { script: script?.text ?? '', before, after: this.moment, show: this.show };
  }

  /** Counts a script against the lesson's limits, before any of it runs. */
  budget(script: Excerpt, rounds: number, timeline = this.timeline): void {
    const paste = new Paste(script.text);
    let empty = true;
    this.rates = new Map(
      [...timeline.runner.traffic.loads].map(([prefix, { workload }]) => [prefix, workload.rate]),
    );
    for (let index = 0; index < paste.length;) {
      const { line, next } = paste.read(index, false);
      index = next;
      if (!line) continue;
      empty = false;
      const action = parseLine(tidy(line, { db: 0, port: DEFAULT_PORT }).text);
      this.commands += rounds * this.requestsOf(action, timeline);
      if (action.kind === 'wait') this.waited += rounds * action.micros;
      const at = script.line + line.number - 1;
      if (this.commands > LESSON_LIMITS.commands) throw new Refusal(SCRIPT.tooMany, at);
      if (this.waited > LESSON_LIMITS.waitHours * HOUR) throw new Refusal(SCRIPT.tooLong, at);
    }
    if (empty) throw new Mistake(SCRIPT.empty);
  }

  async play(timeline: Timeline, script: Excerpt, errors: boolean): Promise<void> {
    await new ScriptPlayer(this.pacer).play(timeline, script.text, (played) => {
      const source = script.line + played.source - 1;
      if (!this.pacer.stopped) this.inspect(played.entry, source, errors);
      if (timeline === this.timeline) this.listener?.({ ...played, source });
    });
    await breathe(this.pacer);
  }

  /** A scan's length hangs on the keys, so it counts as that of the keyspace as it stands. */
  private requestsOf(instruction: Meaning, timeline: Timeline): number {
    const { world } = timeline.runner;
    if (instruction.kind === 'scan' || instruction.kind === 'survey') {
      const keys = world.server.databases.reduce((sum, db) => sum + db.keys.size, 0);
      return 1 + Math.ceil(instruction.kind === 'scan' ? keys / SCAN_PAGE : 2 * keys);
    }
    if (instruction.kind === 'mystery' && !instruction.suspect) return MYSTERY_COMMANDS;
    if (isTalk(instruction)) return requestCount(instruction);
    if (instruction.kind === 'crowd')
      return instruction.size * (instruction.talk ? this.requestsOf(instruction.talk, timeline) : 1);
    if (instruction.kind === 'app') this.appRate = instruction.plan?.rate ?? 0;
    if (instruction.kind === 'traffic')
      this.rates.set(instruction.workload.prefix, instruction.workload.rate);
    else if (instruction.kind === 'quiet' && instruction.prefix !== null)
      this.rates.delete(instruction.prefix);
    else if (instruction.kind === 'quiet') this.rates.clear();
    const rate = [...this.rates.values()].reduce((sum, each) => sum + each, this.appRate);
    return 1 + (instruction.kind === 'wait' ? Math.floor((rate * instruction.micros) / 1e6) : 0);
  }

  private inspect({ output, prompt, line: ran }: Entry, line: number, errors: boolean): void {
    // A reply that came late has no line either, but then it has no prompt.
    const malformed = ran === null && prompt !== '';
    for (const item of output) {
      if (item.kind === 'refused') this.problems.add(line, item.text);
      else if (item.kind === 'error' && malformed) {
        const advice = output.find((other) => other.kind === 'hint');
        this.problems.add(line, advice?.kind === 'hint' ? advice.text : say(item.text, item.text));
      } else if (item.kind === 'error' && !errors) this.problems.add(line, SCRIPT.error(item.text));
    }
  }
}

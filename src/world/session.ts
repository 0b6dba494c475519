import { buildOf } from '../engine/machine/profile';
import type {
  CheckedFiles,
  Disclosure,
  Entry,
  FileSource,
  GivenFile,
  Landmark,
  Milestone,
  Moment,
  NewRun,
  Opened,
  Redacted,
  RunHeader,
  RunLine,
  SavedRun,
  Sought,
  Update,
  Version,
  Versus,
  WorldApi,
} from './api';
import { TooHeavy } from './machines/budget';
import { RUN_PROBLEMS } from './console/messages';
import { Shelf } from './files/shelf';
import { LIMITS } from './common/limits';
import type { Platform } from './common/pacer';
import { Reader } from './reader';
import { prepare } from './run/prepare';
import { readRun } from './run/saved';
import type { ScriptPlayer } from './run/script';
import { MODEL } from './run/story';
import { describeFault, Timeline, type TimelineOptions } from './run/timeline';

const IN_BROWSER: TimelineOptions = { replyLimit: { lines: 1000, characters: 100_000 }, drawn: true };

function headerOf({ seed, startDate, topology = 'single', version = '7.0' }: NewRun): RunHeader {
  return { format: 1, model: MODEL, seed, startDate, profile: buildOf(version), topology };
}

/** The world as the UI sees it. The calls that change it are here, and those that only look are inherited. */
export class Session extends Reader implements WorldApi {
  private player: ScriptPlayer | undefined;
  private readonly shelf = new Shelf();
  protected timeline: Timeline;
  private breakpoints: readonly Landmark['kind'][] = [];
  private milestones: readonly Milestone[] = [];

  constructor(platform: Platform) {
    super(platform);
    this.timeline = this.newTimeline(headerOf({ seed: 0, startDate: 0 }));
  }

  setBreakpoints(kinds: Landmark['kind'][]): void {
    this.breakpoints = kinds;
  }

  setMilestones(milestones: Milestone[]): void {
    this.milestones = milestones;
  }

  create(options: NewRun): Promise<Opened> {
    return this.open({ header: headerOf(options), lines: [], now: 0 });
  }

  open(saved: unknown): Promise<Opened> {
    return this.turns.task(async () => {
      const read = readRun(saved);
      return 'run' in read ? this.load(read.run) : { ok: false, problem: read.problem };
    });
  }

  rewind(moment: Moment): Promise<Opened> {
    return this.turns.task(async () => {
      const { timeline } = this;
      if (moment.line !== -1 && !timeline.lines[moment.line])
        return { ok: false, problem: RUN_PROBLEMS.noSuchLine(moment.line + 1) };
      return this.load(timeline.runUntil(timeline.instantOf(moment)), timeline.runner.lookedAt);
    });
  }

  switchTo(version: Version): Promise<Opened> {
    return this.turns.task(async () => {
      const { onVersion } = await import('./versions/twin');
      return this.load(onVersion(this.timeline.run, version), this.node.port);
    });
  }

  compareWith(versus: Versus | null, transcript: Entry[]): Promise<Entry[] | null> {
    return this.turns.task(async () => {
      this.twin = null;
      const unmarked = transcript.map(({ differs: _differs, ...entry }) => entry);
      if (!versus) return unmarked;
      const { Twin } = await import('./versions/twin');
      const twin = await Twin.of(this.timeline, versus, this.pacer);
      const marked = await twin.catchUp(unmarked).catch((fault: unknown) => {
        if (fault instanceof TooHeavy) throw fault;
        return null;
      });
      if (!marked || this.pacer.stopped) return null;
      if (versus.lines === undefined) this.twin = twin;
      return marked;
    });
  }

  async fetchAhead(): Promise<void> {
    await Promise.all([import('./run/script'), import('./console/hint')]);
  }

  submit(client: number, text: string): Promise<Update> {
    return this.turns.task(async () => {
      if (!Number.isInteger(client) || client < 1 || client > LIMITS.clients) {
        throw new RangeError(`Clients are numbered from 1 to ${LIMITS.clients}`);
      }
      const entries: Entry[] = [];
      const lines: RunLine[] = [];
      const player = (this.player ??= new (await import('./run/script')).ScriptPlayer(this.pacer));
      this.arm();
      player.client = client;
      const remaining = await player.play(this.timeline, text, ({ entry, line }) => {
        entries.push(entry);
        if (line) lines.push(line);
      });
      const update = await this.update(entries, lines, remaining);
      if (player.client === client) return update;
      if (remaining.length > 0) remaining.unshift(`:client ${player.client}`);
      return { ...update, client: player.client };
    });
  }

  advance(micros: number): Promise<Update> {
    return this.advanceTo(null, micros);
  }

  advanceJourney(at: number, micros: number): Promise<Update> {
    return this.advanceTo(null, micros, at);
  }

  advanceTo(sought: Sought | null, micros: number, journey: number | null = null): Promise<Update> {
    return this.turns.task(async () => {
      this.arm(sought, journey);
      const { entries, failed } = await this.timeline.advance(
        micros > 0 ? Math.round(micros) : 0,
        sought?.what === 'line',
      );
      const update = await this.update(entries, [], []);
      return failed ? { ...update, stopped: true } : update;
    });
  }

  checkFiles(files: GivenFile[], today: number): Promise<CheckedFiles> {
    return this.turns.task(async () => {
      const { checkFiles } = await import('./files/check');
      const { isConfig } = await import('./files/kinds');
      // Data opens in a run of its own, on one server.
      const company = files.every(isConfig) ? this.timeline.runner.world.company : 'alone';
      const checked = await checkFiles(files, this.timeline.run.header, today, this.pacer, { company });
      if (checked.ok) this.shelf.put(checked.hash, files);
      return checked;
    });
  }

  redact(disclosure: Disclosure, lesson: string): Promise<Redacted> {
    return this.turns.task(async () => {
      const { redact } = await import('./share/redact');
      const { run, ends } = this.timeline;
      const { outcome } = this.status;
      return redact({ run: { ...run, outcome }, ends, shelf: this.shelf }, disclosure, lesson, this.pacer);
    });
  }

  missingLoad(): Promise<number | null> {
    return this.turns.task(async () =>
      (await import('./share/loads')).missingLoad(this.timeline.run.lines, this.shelf),
    );
  }

  findFilesIn(source: FileSource): void {
    this.shelf.source = source;
  }

  private newTimeline(header: RunHeader): Timeline {
    return new Timeline(header, this.pacer, { ...IN_BROWSER, shelf: this.shelf });
  }

  /** The present world stays until the new one stands. */
  private async load(saved: SavedRun, lookedAt?: number): Promise<Opened> {
    try {
      await prepare(saved.header);
      const timeline = this.newTimeline(saved.header);
      const { run, entries, diverged } = await timeline.load(saved);
      if (lookedAt) timeline.runner.lookedAt = lookedAt;
      this.timeline = timeline;
      this.twin = null;
      return { ok: true, run, entries, diverged, stopped: this.pacer.stopped, status: this.status };
    } catch (fault) {
      return { ok: false, problem: describeFault(fault) };
    }
  }

  private arm(sought: Sought | null = null, journey: number | null = null): void {
    const { runner } = this.timeline;
    runner.journeys.awaited = journey;
    runner.breakpoints = this.breakpoints;
    Object.assign(runner.listener, { milestones: this.milestones, sought });
    runner.halt = null;
  }

  private async update(entries: Entry[], lines: RunLine[], remaining: string[]): Promise<Update> {
    const { runner } = this.timeline;
    const { stopped } = this.pacer;
    const traced = entries.filter((entry) => entry.trace !== null);
    // The crowd's landmarks have no frames, and are not worth a replay until someone asks.
    const shown =
      traced.findLast((entry) => entry.client !== null) ??
      traced.findLast((entry) => runner.recorded(entry.trace));
    const id = runner.halt?.id ?? shown?.trace ?? null;
    // The command of a long paste that turns out to be the one to show has no frames yet.
    if (id !== null && !stopped) await this.timeline.trace(id);
    const hit = runner.halt?.landmark ?? null;
    const event = runner.halt?.event ?? null;
    const trace = runner.recorded(id);
    if (this.twin) entries = await this.twin.follow(entries);
    if (this.twin && trace && !stopped) trace.trace = await this.twin.pair(trace.id, trace.trace);
    return { entries, lines, trace, hit, event, remaining, stopped, status: this.status };
  }
}

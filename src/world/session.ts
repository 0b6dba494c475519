import { bytes, encodeUtf8 } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { frameDisk } from '../engine/inspect/disk-recorder';
import { frameEviction } from '../engine/inspect/eviction-frame';
import { frameExpiry } from '../engine/inspect/expiry-frame';
import { frameMemory } from '../engine/inspect/memory-frame';
import { databaseSizes, keyFrame, keyspaceFrame, keysWithPrefix, listKeys } from '../engine/inspect/queries';
import { DEFAULT_PROFILE } from '../engine/machine/profile';
import type { Server } from '../engine/server/server';
import type {
  CheckedFiles,
  ClientsFrame,
  Comparison,
  Completion,
  Contest,
  DiskFile,
  DiskFrame,
  Entry,
  EvalCall,
  EvictionFrame,
  ExpiryFrame,
  FileSource,
  FileWindow,
  GivenFile,
  KeyFrame,
  KeyList,
  KeyRef,
  KeyspaceFrame,
  Landmark,
  Localized,
  LogLine,
  LoopFrame,
  MemoryFrame,
  Opened,
  Progress,
  RunHeader,
  RunLine,
  SavedRun,
  ScriptFrame,
  Series,
  Status,
  Trace,
  TraceId,
  Update,
  Workload,
  WorldApi,
} from './api';
import { changedSettings } from './changed-settings';
import { complete } from './console/complete';
import { evalCall, evalLine } from './console/eval-line';
import { hint } from './console/hint';
import { RUN_PROBLEMS } from './console/messages';
import { Shelf } from './files/shelf';
import { LIMITS } from './limits';
import { type Host, Pacer } from './pacer';
import { readRun } from './run';
import { ScriptPlayer } from './script';
import { describeFault, Timeline, type TimelineOptions } from './timeline';
import { clientsFrame, loopFrame, scriptFrame } from './views';
import { trafficLine } from './workload/line';
import type { World } from './world';

const IN_BROWSER: TimelineOptions = { replyLimit: { lines: 1000, characters: 100_000 }, drawn: true };

function headerOf(options: { seed: number; startDate: number }): RunHeader {
  return {
    format: 1,
    seed: options.seed,
    startDate: options.startDate,
    profile: DEFAULT_PROFILE,
    topology: 'single',
  };
}

/** The world as the UI sees it. Calls take turns, since long work lets other messages in between its slices. */
export class Session implements WorldApi {
  private readonly pacer: Pacer;
  private readonly player: ScriptPlayer;
  private readonly shelf = new Shelf();
  private timeline: Timeline;
  private breakpoints: readonly Landmark['kind'][] = [];
  private queue: Promise<unknown> = Promise.resolve();
  /** Tasks that are under way or waiting. */
  private tasks = 0;

  constructor(host: Host) {
    this.pacer = new Pacer(host);
    this.player = new ScriptPlayer(this.pacer);
    this.timeline = this.newTimeline(headerOf({ seed: 0, startDate: 0 }));
  }

  listen(listener: (progress: Progress) => void): void {
    this.pacer.listener = listener;
  }

  stop(): void {
    if (this.tasks > 0) this.pacer.stop();
  }

  setBreakpoints(kinds: Landmark['kind'][]): void {
    this.breakpoints = kinds;
  }

  create(options: { seed: number; startDate: number }): Promise<Opened> {
    return this.open({ header: headerOf(options), lines: [], now: 0 });
  }

  open(saved: unknown): Promise<Opened> {
    return this.task(async () => {
      const read = readRun(saved);
      return 'run' in read ? this.load(read.run) : { ok: false, problem: read.problem };
    });
  }

  rewind(line: number): Promise<Opened> {
    return this.task(async () => {
      const { header, lines } = this.timeline.run;
      if (line !== -1 && !lines[line]) return { ok: false, problem: RUN_PROBLEMS.noSuchLine(line + 1) };
      return this.load({ header, lines: lines.slice(0, line + 1), now: lines[line]?.at ?? 0 });
    });
  }

  submit(client: number, text: string): Promise<Update> {
    return this.task(async () => {
      if (!Number.isInteger(client) || client < 1 || client > LIMITS.clients) {
        throw new RangeError(`Clients are numbered from 1 to ${LIMITS.clients}`);
      }
      const entries: Entry[] = [];
      const lines: RunLine[] = [];
      this.arm();
      this.player.client = client;
      const remaining = await this.player.play(this.timeline, text, ({ entry, line }) => {
        entries.push(entry);
        if (line) lines.push(line);
      });
      const update = await this.update(entries, lines, remaining);
      if (this.player.client === client) return update;
      if (remaining.length > 0) remaining.unshift(`:client ${this.player.client}`);
      return { ...update, client: this.player.client };
    });
  }

  advance(micros: number): Promise<Update> {
    return this.task(async () => {
      this.arm();
      const { entries, failed } = await this.timeline.advance(micros > 0 ? Math.round(micros) : 0);
      const update = await this.update(entries, [], []);
      return failed ? { ...update, stopped: true } : update;
    });
  }

  trace(id: TraceId): Promise<Trace | null> {
    return this.task(() => this.timeline.trace(id));
  }

  keys({ db, filter }: { db: number; filter: string }): Promise<KeyList> {
    return this.inTurn(() =>
      this.world.running
        ? listKeys(this.server, db, encodeUtf8(filter))
        : { total: 0, rows: [], complete: true },
    );
  }

  keyFrame({ db, key, offsets }: KeyRef & { offsets?: number[] }): Promise<KeyFrame> {
    return this.inTurn(() => keyFrame(this.server, { db, key }, offsets));
  }

  keyspaceFrame({ db, offsets }: { db: number; offsets?: number[] }): Promise<KeyspaceFrame> {
    return this.inTurn(() => keyspaceFrame(this.server, db, offsets));
  }

  clientsFrame(): Promise<ClientsFrame> {
    return this.inTurn(() => clientsFrame(this.timeline.runner));
  }

  loopFrame(): Promise<LoopFrame> {
    return this.inTurn(() => loopFrame(this.timeline.runner));
  }

  scriptFrame(): Promise<ScriptFrame | null> {
    return this.inTurn(() => scriptFrame(this.timeline.runner));
  }

  expiryFrame(): Promise<ExpiryFrame> {
    return this.inTurn(() => frameExpiry(this.server));
  }

  evictionFrame(): Promise<EvictionFrame> {
    return this.inTurn(() => frameEviction(this.server));
  }

  memoryFrame(): Promise<MemoryFrame> {
    return this.inTurn(() => frameMemory(this.server));
  }

  series(): Promise<Series> {
    return this.inTurn(() => this.timeline.runner.traffic.meter.read());
  }

  diskFrame(): Promise<DiskFrame> {
    return this.inTurn(() => frameDisk(this.world.host));
  }

  serverLog(): Promise<LogLine[]> {
    return this.inTurn(() =>
      this.world.host.log.lines.map((line) => ({ ...line, text: show(bytes(line.text)) })),
    );
  }

  diskFiles(): Promise<DiskFile[]> {
    return this.inTurn(async () => (await import('./files/inspector')).listFiles(this.world.host.disk));
  }

  readDiskFile(name: string): Promise<Uint8Array | null> {
    return this.inTurn(() => this.world.host.disk.files.get(name)?.data.slice() ?? null);
  }

  annotateDiskFile(query: { name: string; from: number; until: number }): Promise<FileWindow | null> {
    return this.task(async () => {
      const { readWindow } = await import('./files/inspector');
      return readWindow(this.world.host.disk, query, this.pacer);
    });
  }

  trafficLine(workload: Workload): string {
    return trafficLine(workload);
  }

  compare(contest: Contest): Promise<Comparison | { problem: Localized }> {
    return this.task(async () => {
      const { compare } = await import('./workload/compare');
      return compare(this.timeline.run.header, contest, this.pacer);
    });
  }

  checkFiles(files: GivenFile[], today: number): Promise<CheckedFiles> {
    return this.task(async () => {
      const { checkFiles } = await import('./files/check');
      const checked = await checkFiles(files, this.timeline.run.header, today, this.pacer);
      if (checked.ok) this.shelf.put(checked.hash, files);
      return checked;
    });
  }

  findFilesIn(source: FileSource): void {
    this.shelf.source = source;
  }

  lastEval(): Promise<EvalCall | null> {
    return this.inTurn(() => evalCall(this.timeline.runner.lastEval ?? []));
  }

  evalLine(call: EvalCall): string | null {
    return evalLine(call);
  }

  complete(client: number, text: string): Promise<Completion> {
    return this.inTurn(() => {
      const { db } = this.timeline.runner.client(client);
      return complete(text, (prefix, limit) => keysWithPrefix(this.server, db, prefix, limit));
    });
  }

  hint(text: string): string {
    return hint(text);
  }

  /** For code in the worker that reads the world, in its turn, and changes nothing. */
  look<T>(read: (timeline: Timeline) => Promise<T>): Promise<T> {
    return this.task(() => read(this.timeline));
  }

  private get world(): World {
    return this.timeline.runner.world;
  }

  private get server(): Server {
    return this.world.server;
  }

  private get status(): Status {
    const { world, traffic, now } = this.timeline.runner;
    const clients = [...traffic.clients].map(([id, { db, prompt, connection }]) => {
      const job = traffic.jobs.get(id);
      const connected = job !== undefined || connection?.closed === false;
      return { id, db, prompt, connected, waiting: job ? traffic.waiting(job) : null };
    });
    return {
      now,
      date: world.clock.startDate + Math.floor(now / 1000),
      clients: clients.sort((a, b) => a.id - b.id),
      databases: world.running ? databaseSizes(world.server) : [],
      settings: changedSettings(this.timeline.runner),
      running: world.running,
      traffic: [...traffic.loads.values()].map(({ workload, connected, counts }) => ({
        workload,
        line: trafficLine(workload),
        connected,
        counts: { ...counts },
      })),
    };
  }

  private newTimeline(header: RunHeader): Timeline {
    return new Timeline(header, this.pacer, { ...IN_BROWSER, shelf: this.shelf });
  }

  /** The present world stays until the new one stands. */
  private async load(saved: SavedRun): Promise<Opened> {
    try {
      const timeline = this.newTimeline(saved.header);
      const { run, entries, diverged } = await timeline.load(saved);
      this.timeline = timeline;
      return { ok: true, run, entries, diverged, stopped: this.pacer.stopped, status: this.status };
    } catch (fault) {
      return { ok: false, problem: describeFault(fault) };
    }
  }

  private arm(): void {
    this.timeline.runner.breakpoints = this.breakpoints;
    this.timeline.runner.halt = null;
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
    return { entries, lines, trace: runner.recorded(id), hit, remaining, stopped, status: this.status };
  }

  private task<T>(work: () => Promise<T>): Promise<T> {
    this.tasks++;
    return this.inTurn(() => this.pacer.task(work).finally(() => this.tasks--));
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

import { bytes, encodeUtf8 } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { frameDisk } from '../engine/inspect/disk-recorder';
import { frameEviction } from '../engine/inspect/eviction-frame';
import { frameExpiry } from '../engine/inspect/expiry-frame';
import { frameMemory } from '../engine/inspect/memory-frame';
import { keyFrame, keyspaceFrame, keysWithPrefix, listKeys } from '../engine/inspect/queries';
import { buildOf } from '../engine/machine/profile';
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
  History,
  HistoryQuery,
  MessageContent,
  Milestone,
  NetworkApi,
  NetworkEvent,
  NetworkFrame,
  NewRun,
  SlotsFrame,
  SlotsQuery,
  Sought,
  WorldApi,
} from './api';
import { complete } from './console/complete';
import { evalCall, evalLine } from './console/eval-line';
import { hint } from './console/hint';
import { RUN_PROBLEMS } from './console/messages';
import { Shelf } from './files/shelf';
import type { LabCard, LabComparison, LabFrame } from './labs/api';
import { LIMITS } from './limits';
import type { Lookback } from './network';
import type { Node } from './node';
import { type Host, Pacer } from './pacer';
import { loadParts, part, prepare } from './parts';
import { readRun } from './run';
import { ScriptPlayer } from './script';
import { statusOf } from './status';
import { targetNames } from './targets';
import { describeFault, Timeline, type TimelineOptions } from './timeline';
import { clientsFrame, loopFrame, scriptFrame } from './views';
import { trafficLine } from './workload/line';

const IN_BROWSER: TimelineOptions = { replyLimit: { lines: 1000, characters: 100_000 }, drawn: true };

function headerOf({ seed, startDate, topology = 'single', version = '7.0' }: NewRun): RunHeader {
  return { format: 1, seed, startDate, profile: buildOf(version), topology };
}

/** The world as the UI sees it. Calls take turns, since long work lets other messages in between its slices. */
export class Session implements WorldApi {
  private readonly pacer: Pacer;
  private readonly player: ScriptPlayer;
  private readonly shelf = new Shelf();
  private timeline: Timeline;
  private breakpoints: readonly Landmark['kind'][] = [];
  private milestones: readonly Milestone[] = [];
  private lookback: Lookback | null = null;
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

  setMilestones(milestones: Milestone[]): void {
    this.milestones = milestones;
  }

  create(options: NewRun): Promise<Opened> {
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
      return this.load(
        { header, lines: lines.slice(0, line + 1), now: lines[line]?.at ?? 0 },
        this.node.port,
      );
    });
  }

  rewindTo(at: number): Promise<Opened> {
    return this.task(() => {
      const time = Math.min(at > 0 ? Math.round(at) : 0, this.timeline.runner.now);
      return this.load(this.timeline.runUntil(time), this.node.port);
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
    return this.advanceTo(null, micros);
  }

  advanceTo(sought: Sought | null, micros: number): Promise<Update> {
    return this.task(async () => {
      this.arm(sought);
      const { entries, failed } = await this.timeline.advance(micros > 0 ? Math.round(micros) : 0);
      const update = await this.update(entries, [], []);
      return failed ? { ...update, stopped: true } : update;
    });
  }

  trace(id: TraceId): Promise<Trace | null> {
    return this.task(() => this.timeline.trace(id));
  }

  lookAt(port: number): Promise<Status> {
    return this.inTurn(() => {
      this.timeline.runner.lookedAt = port;
      return this.status;
    });
  }

  networkFrame(at: number | null): Promise<NetworkFrame | null> {
    return this.lookBack((past) => past.networkFrame(at));
  }

  history(query: HistoryQuery): Promise<History | null> {
    return this.lookBack((past) => past.history(query));
  }

  events(query: { limit: number; until?: number }): Promise<NetworkEvent[]> {
    return this.lookBack((past) => past.events(query));
  }

  message(id: string): Promise<MessageContent | null> {
    return this.lookBack((past) => past.message(id));
  }

  neighbour(query: Sought & { at: number; by: 1 | -1 }): Promise<number | null> {
    return this.lookBack((past) => past.neighbour(query));
  }

  slotsFrame(query: SlotsQuery): Promise<SlotsFrame | null> {
    return this.inTurn(() => this.timeline.runner.world.desk?.frame(query) ?? null);
  }

  keys({ db, filter }: { db: number; filter: string }): Promise<KeyList> {
    return this.inTurn(() =>
      this.node.running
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
    return this.inTurn(() => clientsFrame(this.timeline.runner, this.node));
  }

  loopFrame(): Promise<LoopFrame> {
    return this.inTurn(() => loopFrame(this.timeline.runner));
  }

  scriptFrame(): Promise<ScriptFrame | null> {
    return this.inTurn(() => scriptFrame(this.timeline.runner, this.node));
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
    return this.inTurn(() => this.timeline.runner.traffic.meter(this.node).read());
  }

  diskFrame(): Promise<DiskFrame> {
    return this.inTurn(() => frameDisk(this.node.host));
  }

  serverLog(): Promise<LogLine[]> {
    return this.inTurn(() =>
      this.node.host.log.lines.map((line) => ({ ...line, text: show(bytes(line.text)) })),
    );
  }

  diskFiles(): Promise<DiskFile[]> {
    return this.inTurn(async () => (await import('./files/inspector')).listFiles(this.node.host.disk));
  }

  readDiskFile(name: string): Promise<Uint8Array | null> {
    return this.inTurn(() => this.node.host.disk.files.get(name)?.data.slice() ?? null);
  }

  annotateDiskFile(query: { name: string; from: number; until: number }): Promise<FileWindow | null> {
    return this.task(async () => {
      const { readWindow } = await import('./files/inspector');
      return readWindow(this.node.host.disk, query, this.pacer);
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

  async labs(): Promise<LabCard[]> {
    return (await import('./labs/service')).listLabs();
  }

  labFrame(): Promise<LabFrame | null> {
    return this.inTurn(async () => (await import('./labs/service')).labFrame(this.timeline.runner.world));
  }

  compareLab(): Promise<LabComparison | null> {
    return this.task(async () => {
      const { compareLab } = await import('./labs/service');
      return compareLab(this.timeline.run.header, this.timeline.runner.world, this.pacer);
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
      const { runner } = this.timeline;
      const { db, port } = runner.client(client);
      const { server } = runner.world.nodeOr(port);
      return complete(
        text,
        (prefix, limit) => keysWithPrefix(server, db, prefix, limit),
        targetNames(runner.world),
      );
    });
  }

  hint(text: string): string {
    return hint(text);
  }

  /** For code in the worker that reads the world, in its turn, and changes nothing. */
  look<T>(read: (timeline: Timeline) => Promise<T>): Promise<T> {
    return this.task(() => read(this.timeline));
  }

  private get node(): Node {
    return this.timeline.runner.world.nodeOr(this.timeline.runner.lookedAt);
  }

  private get server(): Server {
    return this.node.server;
  }

  private get status(): Status {
    return statusOf(this.timeline.runner, this.node);
  }

  /** Its record of a replay on the side is kept for as long as the timeline is. */
  private lookBack<T>(ask: (lookback: NetworkApi) => Promise<T>): Promise<T> {
    return this.task(async () => {
      await loadParts('replicas');
      this.lookback ??= new (part('network').Lookback)(this.timeline);
      return ask(this.lookback);
    });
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
      this.lookback = null;
      return { ok: true, run, entries, diverged, stopped: this.pacer.stopped, status: this.status };
    } catch (fault) {
      return { ok: false, problem: describeFault(fault) };
    }
  }

  private arm(sought: Sought | null = null): void {
    const { runner } = this.timeline;
    runner.breakpoints = this.breakpoints;
    Object.assign(runner.lookout, { milestones: this.milestones, sought });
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
    const events = runner.fleet?.chronicle.takeFresh() ?? [];
    const trace = runner.recorded(id);
    return { entries, lines, trace, hit, event, events, remaining, stopped, status: this.status };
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

import { bytes, encodeUtf8 } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { frameDisk } from '../engine/inspect/disk-recorder';
import { frameEviction } from '../engine/inspect/eviction-frame';
import { frameExpiry } from '../engine/inspect/expiry-frame';
import { frameMemory } from '../engine/inspect/memory-frame';
import { keyFrame, keyspaceFrame, keysWithPrefix, listKeys } from '../engine/inspect/queries';
import type { Server } from '../engine/server/server';
import type {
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
  FileWindow,
  History,
  HistoryQuery,
  KeyFrame,
  KeyList,
  KeyRef,
  KeyspaceFrame,
  Localized,
  LogLine,
  LoopFrame,
  MemoryFrame,
  MessageContent,
  NetworkApi,
  NetworkEvent,
  NetworkFrame,
  Progress,
  ScriptFrame,
  Series,
  SlotsFrame,
  SlotsQuery,
  Sought,
  Status,
  Trace,
  TraceId,
  TwinFrames,
  TwinQuery,
  Workload,
} from './api';
import { CensusTaker } from './census-taker';
import { complete } from './console/complete';
import { evalCall, evalLine } from './console/eval-line';
import { hint } from './console/hint';
import type { LabCard, LabComparison, LabFrame } from './labs/api';
import type { Lookback } from './network';
import type { Node } from './node';
import { Pacer, type Platform } from './pacer';
import { loadParts, part } from './parts';
import { statusOf } from './status';
import { targetNames } from './targets';
import type { Timeline } from './timeline';
import type { Twin } from './versions/twin';
import { clientsFrame, loopFrame, scriptFrame } from './views';
import { trafficLine } from './workload/line';

/** The calls that change nothing. All calls take turns, since long work lets other messages in between its slices. */
export abstract class Onlooker {
  protected abstract timeline: Timeline;
  protected readonly pacer: Pacer;
  protected lookback: Lookback | null = null;
  protected twin: Twin | null = null;
  private readonly censusTakers = new WeakMap<Server, CensusTaker>();
  private queue: Promise<unknown> = Promise.resolve();
  /** Tasks that are under way or waiting. */
  private tasks = 0;

  constructor(private readonly platform: Platform) {
    this.pacer = new Pacer(platform);
  }

  listen(listener: (progress: Progress) => void): void {
    this.pacer.listener = listener;
  }

  stop(): void {
    if (this.tasks > 0) this.pacer.stop();
  }

  trace(id: TraceId): Promise<Trace | null> {
    return this.task(async () => {
      const trace = await this.timeline.trace(id);
      return trace && this.twin ? this.twin.pair(id, trace) : trace;
    });
  }

  transcript(lines: number): Promise<Entry[] | null> {
    return this.task(async () => {
      const { header, lines: all, now } = this.timeline.run;
      const start = { header, lines: all.slice(0, lines), now: all[lines]?.at ?? now };
      const { entries } = await this.timeline.sibling(header).load(start);
      return this.pacer.stopped ? null : entries;
    });
  }

  twinFrames(query: TwinQuery): Promise<TwinFrames | null> {
    return this.inTurn(() => this.twin?.frames(this.node, query) ?? null);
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

  memoryFrame(query?: { count: boolean }): Promise<MemoryFrame> {
    return this.inTurn(() => {
      const { server } = this;
      if (!query?.count) return frameMemory(server);
      const taker = this.censusTakers.get(server) ?? new CensusTaker(server, this.platform);
      this.censusTakers.set(server, taker);
      return frameMemory(server, undefined, taker.take(this.timeline.length));
    });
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
      return complete(text, (prefix, limit) => keysWithPrefix(server, db, prefix, limit), {
        specs: server.dispatcher.names.specs,
        settings: server.config.names,
        laterDebug: server.machine.profile.parts.laterDebug,
        targets: targetNames(runner.world),
      });
    });
  }

  hint(text: string): string {
    return hint(text, this.server.dispatcher.names.specs);
  }

  /** For code in the worker that reads the world, in its turn, and changes nothing. */
  look<T>(read: (timeline: Timeline) => Promise<T>): Promise<T> {
    return this.task(() => read(this.timeline));
  }

  protected get node(): Node {
    return this.timeline.runner.world.nodeOr(this.timeline.runner.lookedAt);
  }

  private get server(): Server {
    return this.node.server;
  }

  protected get status(): Status {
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

  protected task<T>(work: () => Promise<T>): Promise<T> {
    this.tasks++;
    return this.inTurn(() => this.pacer.task(work).finally(() => this.tasks--));
  }

  private inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

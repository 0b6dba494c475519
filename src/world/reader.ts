import { keysWithPrefix } from '../engine/inspect/queries';
import type {
  Comparison,
  Completion,
  Contest,
  Entry,
  EvalCall,
  Framed,
  Instant,
  Localized,
  Located,
  Moment,
  Progress,
  Request,
  Sought,
  Status,
  Trace,
  TraceId,
  Workload,
} from './api';
import { TooHeavy } from './machines/budget';
import { evalLine } from './console/eval-line';
import type { Choice, LabCard, LabComparison, LabsApi } from './labs/api';
import type { Node } from './machines/node';
import { frameAll, type Subject } from './observe/framers';
import { Pacer, type Platform } from './common/pacer';
import { statusOf } from './observe/status';
import { targetNames } from './machines/targets';
import { describeFault, type Timeline } from './run/timeline';
import { Turns } from './common/turns';
import type { Twin } from './versions/twin';
import { trafficLine } from './console/workload-line';

const seek = (): Promise<typeof import('./run/seek')> => import('./run/seek');

/** The calls of a session that change nothing. */
export abstract class Reader {
  protected abstract timeline: Timeline;
  protected readonly pacer: Pacer;
  protected readonly turns: Turns;
  protected twin: Twin | null = null;
  /** Counts the looks at the present. After one, nobody waits for a frame of the past. */
  private returns = 0;
  private parking = false;

  constructor(platform: Platform) {
    this.pacer = new Pacer(platform);
    this.turns = new Turns(this.pacer);
  }

  listen(listener: (progress: Progress) => void): void {
    this.pacer.listener = listener;
  }

  stop(): void {
    this.turns.stop();
  }

  async frame(moment: Moment | null, request: Request, paired = false): Promise<Framed | null> {
    if (!moment) this.returns++;
    const { returns, timeline, turns } = this;
    const unwanted = (): boolean =>
      moment !== null && (returns !== this.returns || timeline !== this.timeline);
    // A long way to the past lets other work by, and then goes on from where it had come to.
    const givesWay = (): boolean => turns.tasks > 0 || unwanted();
    for (let framed: Framed | null = null; !unwanted();) {
      framed = await turns.take(() =>
        unwanted() ? null : this.frameInTurn(moment, request, paired, givesWay),
      );
      if (framed) return framed;
    }
    return null;
  }

  neighbour(from: Moment | null, sought: Sought, by: 1 | -1): Promise<Instant | null> {
    return this.turns.task(async () =>
      (await seek()).neighbour(this.timeline, this.timeline.instantOf(from), sought, by),
    );
  }

  locate(stored: Moment): Promise<Located | null> {
    return this.turns.task(async () => (await seek()).locate(this.timeline, stored));
  }

  countedBeat(at: number, id: string): Promise<Moment['beat']> {
    return this.turns.task(async () => (await seek()).countedBeat(this.timeline, at, id));
  }

  /** Parks worlds along the run, a little at a time between other calls, until they stand where they should. */
  async park(): Promise<void> {
    if (this.parking) return;
    this.parking = true;
    while (await this.turns.take(() => this.timeline.past.park())) await this.pacer.platform.pause();
    this.parking = false;
  }

  trace(id: TraceId): Promise<Trace | null> {
    return this.turns.task(async () => {
      const trace = await this.timeline.trace(id);
      return trace && this.twin ? this.twin.pair(id, trace) : trace;
    });
  }

  transcript(lines: number): Promise<Entry[] | null> {
    return this.turns.task(async () => {
      const { header, lines: all, now } = this.timeline.run;
      const start = { header, lines: all.slice(0, lines), now: all[lines]?.at ?? now };
      const { entries } = await this.timeline.sibling(header).load(start);
      return this.pacer.stopped ? null : entries;
    });
  }

  lookAt(port: number): Promise<Status> {
    return this.turns.take(() => {
      this.timeline.runner.lookedAt = port;
      return this.status;
    });
  }

  trafficLine(workload: Workload): string {
    return trafficLine(workload);
  }

  evalLine(call: EvalCall): string | null {
    return evalLine(call);
  }

  compare(contest: Contest): Promise<Comparison | { problem: Localized }> {
    return this.turns.task(async () => {
      const { compare } = await import('./clients/compare');
      return compare(this.timeline.header, contest, this.pacer);
    });
  }

  async labs(): Promise<LabCard[]> {
    return (await import('./labs/service')).listLabs();
  }

  async labEdit(choice: Choice): ReturnType<LabsApi['labEdit']> {
    return (await import('./labs/service')).labEdit(choice);
  }

  compareLab(): Promise<LabComparison | null> {
    return this.turns.task(async () => {
      const { compareLab } = await import('./labs/service');
      return compareLab(this.timeline.header, this.timeline.runner.world, this.pacer);
    });
  }

  complete(client: number, text: string): Promise<Completion> {
    return this.turns.task(async () => {
      const { complete } = await import('./console/complete');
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

  events(): Promise<Localized | null> {
    return this.turns.task(async () => (await import('./reports')).timeline(this.timeline.runner, Infinity));
  }

  async hint(text: string): Promise<string> {
    const { hint } = await import('./console/hint');
    return hint(text, this.node.server.dispatcher.names.specs);
  }

  /** For code in the worker that reads the world, in its turn, and changes nothing. */
  look<T>(read: (timeline: Timeline) => Promise<T>): Promise<T> {
    return this.turns.task(() => read(this.timeline));
  }

  protected get node(): Node {
    return this.timeline.runner.world.nodeOr(this.timeline.runner.lookedAt);
  }

  protected get status(): Status {
    return statusOf(this.timeline.runner, this.node);
  }

  private async frameInTurn(
    moment: Moment | null,
    request: Request,
    paired: boolean,
    givesWay: () => boolean,
  ): Promise<Framed | null> {
    const { twin, pacer } = this;
    const subjectIn = async (timeline: Timeline): Promise<Subject | null> => {
      const runner = await timeline.worldAt(moment, givesWay);
      const node = runner?.world.nodeOr(this.timeline.runner.lookedAt);
      return runner && node ? { runner, node, present: timeline.runner, pacer } : null;
    };
    try {
      const own = await subjectIn(this.timeline);
      if (!own || !paired || !twin || twin.broken) return own && (await frameAll(own, request));
      const other = await subjectIn(twin.timeline);
      if (!other) return null;
      return {
        ...(await frameAll(own, request)),
        twin: await frameAll(other, request),
        differing: twin.differingKeys({ own: own.node, other: other.node }, request.keys?.db ?? 0),
      };
    } catch (fault) {
      if (fault instanceof TooHeavy) return { problem: describeFault(fault) };
      throw fault;
    }
  }
}

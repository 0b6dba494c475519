import { label } from '../../engine/data/display';
import type { Numbering } from '../../engine/inspect/clients-frame';
import type { DiskEvent } from '../../engine/inspect/disk-recorder';
import { Recorder, type Recording } from '../../engine/inspect/recorder';
import type { DiskSteps } from '../../engine/persistence/steps';
import { ScriptListing } from '../../engine/scripting/steps';
import type { StepFacts, StepKind } from '../../engine/steps';
import type { Tracer, Work } from '../../engine/machine/tracer';
import type { Cause, Site, TraceId } from '../api';
import { DiskTracer } from './disk-tracer';
import { type Counters, countersOf, type Journeys } from './journeys';
import type { Node } from '../machines/node';

const NAMED_ARGUMENTS = 8;

/** A finished command or turn of the cron. */
export interface Seen extends Recording {
  id: TraceId;
  node: Node;
  /** The ID of the connection that sent the command. */
  client: number | undefined;
  /** As they were before a command that is followed. */
  counters?: Counters;
}

export interface Audience {
  readonly journeys: Journeys;
  /** One piece of work to draw in any case. */
  wanted: TraceId | null;
  /** Whether to draw the frames of work that nobody typed, and of the next command from this connection. */
  drawsBackground(node: Node, work: Work | { cause: 'child' }): boolean;
  drawsCommand: (node: Node, connection: number | undefined) => boolean;
  /** Whether every command from this connection is to be reported. */
  follows: (node: Node, connection: number | undefined) => boolean;
  onBegin: ((tracer: NodeTracer) => void) | null;
  onSeen(seen: Seen): void;
}

/**
 * Numbers each piece of a server's work, and picks a recorder for it. Landmarks are cheap and always noted;
 * frames are drawn only on request. The numbers are the same on every replay, so they serve as trace IDs.
 */
export class NodeTracer implements Tracer {
  readonly onDisk: DiskTracer;
  /** Of the script that ran last. */
  listing: ScriptListing | null = null;
  skims = true;

  /** Keeps its IDs apart from other nodes'. */
  private readonly prefix: string;
  private count = 0;
  private work: Work | null = null;
  /** The same, or the command of a transaction or a script that is being run within it. */
  private inner: Work | null = null;
  private client: number | undefined;
  private counters: Counters | undefined;
  private recorders: Record<'frames' | 'landmarks', Recorder>;
  private active: Recorder;

  constructor(
    readonly node: Node,
    private readonly numberOf: Numbering,
    private readonly audience: Audience,
  ) {
    this.prefix = node.ordinal === 1 ? '' : `n${node.ordinal}.`;
    this.onDisk = new DiskTracer(node.host, this.prefix, {
      draws: (id) => id === audience.wanted || audience.drawsBackground(node, { cause: 'child' }),
      mark: (landmark) => this.active.mark(landmark),
      onSeen: (id, landmark, trace) =>
        audience.onSeen({ id, node, cause: 'cron', client: undefined, landmarks: [landmark], trace }),
    });
    node.host.disk.onSynced = () => audience.journeys.hear(node, 'fsync');
    this.recorders = this.watch();
    this.active = this.recorders.landmarks;
    node.onStart.push(() => (this.recorders = this.watch()));
  }

  /** The command in hand, if there is one. */
  get command(): Cause | null {
    const { inner, node } = this;
    if (inner?.cause !== 'command') return null;
    const text = inner.args.slice(0, NAMED_ARGUMENTS).map(label).join(' ');
    return { trace: this.prefix + (this.count + 1), node: node.port, text };
  }

  /** The site that it came from. */
  get sender(): Site | undefined {
    return this.node.server.clients.all.get(this.client ?? 0)?.socket?.remoteSite;
  }

  nextId(): TraceId {
    return this.prefix + ++this.count;
  }

  /** Whether that work has begun. */
  hasSeen(id: TraceId): boolean {
    const own = id.startsWith(this.prefix) ? id.slice(this.prefix.length) : '';
    return (
      (/^[1-9]\d*$/.test(own) && Number(own) <= this.count + Number(this.work !== null)) ||
      this.onDisk.hasSeen(own)
    );
  }

  begin(work: Work): void {
    this.work = this.inner = work;
    this.client = work.cause === 'command' ? work.client : undefined;
    const { audience, node } = this;
    this.counters = audience.follows(node, this.client) ? countersOf(node.server) : undefined;
    const asked = work.cause === 'command' && audience.drawsCommand(node, work.client);
    const wanted = audience.wanted !== null && audience.wanted === this.prefix + (this.count + 1);
    const drawn = asked || wanted || audience.drawsBackground(node, work);
    this.skims = !drawn;
    this.active = drawn ? this.recorders.frames : this.recorders.landmarks;
    if (asked || wanted) this.onDisk.beginLine(this.prefix + (this.count + 1), true, work.db);
    this.active.begin(work);
    audience.onBegin?.(this);
  }

  enter(work: Work): void {
    this.inner = work;
    this.active.enter(work);
  }

  step<K extends StepKind>(source: object, kind: K, facts: StepFacts[K], node?: object): void {
    if (source instanceof ScriptListing) this.listing = source;
    this.active.step(source, kind, facts, node);
  }

  disk<K extends keyof DiskSteps>(kind: K, vars: DiskSteps[K]): void {
    const event = { kind, vars } as DiskEvent;
    this.onDisk.hear(event);
    this.audience.journeys.hearDisk(this.node, event);
  }

  applied(): void {
    this.audience.journeys.hear(this.node, 'replica');
  }

  /** Reports the work in hand as far as it has come, for a script that may never end. The rest is a new piece. */
  split(): void {
    if (!this.work) return;
    this.active.end();
    this.audience.drawsCommand = () => false;
    this.begin(this.work);
  }

  end(): void {
    this.work = this.inner = null;
    this.active.end();
  }

  private watch(): NodeTracer['recorders'] {
    const { audience, node } = this;
    const { server } = node;
    const onEnd = ({ cause, landmarks, trace }: Recording): void => {
      const { client, counters } = this;
      // Most of a busy server's work is of no interest, and is only counted.
      if (!trace && landmarks.length === 0 && !audience.follows(node, client)) this.count++;
      else audience.onSeen({ id: this.nextId(), node, cause, client, counters, landmarks, trace });
    };
    server.machine.trace = this;
    return {
      frames: new Recorder(server, 'frames', onEnd, this.numberOf),
      landmarks: new Recorder(server, 'landmarks', onEnd),
    };
  }
}

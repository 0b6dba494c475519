import type { Host } from '../../engine/host';
import { type DiskEvent, DiskRecorder } from '../../engine/inspect/disk-recorder';
import type { Landmark, Trace, TraceId } from '../api';

/** Some of the disk's steps that belong together. Only those that are drawn have a recorder. */
interface Reel {
  id: TraceId;
  recorder: DiskRecorder | null;
  steps: number;
}

interface Audience {
  /** Whether to draw this piece of background work. */
  draws(id: TraceId): boolean;
  /** Gives a landmark to the command in hand. False if there is none. */
  mark(landmark: Landmark): boolean;
  onSeen(id: TraceId, landmark: Landmark, trace: Trace | null): void;
}

const OPENS_STORY = new Set<DiskEvent['kind']>(['save.due', 'rewrite.due']);

/**
 * Sorts the disk's steps into traces: those heard during a line, and a child's whole story from its fork to its
 * end. Their IDs are a series of their own, `d1`, `d2` and so on, since they overlap with other work.
 */
export class DiskTracer {
  private count = 0;
  private line: Reel | null = null;
  /** The story's first steps are a trace too, for those who stop at a fork. */
  private story: (Reel & { opening: TraceId; forked: boolean }) | null = null;

  constructor(
    private readonly host: Host,
    private readonly prefix: string,
    private readonly audience: Audience,
  ) {}

  /** `id` is without the prefix. */
  hasSeen(id: TraceId): boolean {
    return /^d[1-9]\d*$/.test(id) && Number(id.slice(1)) <= this.count;
  }

  nextId(): TraceId {
    return `${this.prefix}d${++this.count}`;
  }

  /** A line that was refused is not part of the run, so a replay would not count it. */
  takeBackId(): void {
    this.count--;
  }

  beginLine(id: TraceId, drawn: boolean, db: number): void {
    this.line = { id, recorder: drawn ? new DiskRecorder(this.host, db) : null, steps: 0 };
  }

  /** Null if the line had no steps on the disk. */
  endLine(id: TraceId | null): Reel | null {
    const { line } = this;
    this.line = null;
    return line?.id === id && line.steps > 0 ? line : null;
  }

  hear(event: DiskEvent): void {
    if (this.line) this.line.steps++;
    this.line?.recorder?.add(event);
    if (/^(crash|load)\./.test(event.kind)) this.story = null;
    else if (!event.kind.startsWith('aof.')) this.tell(event);
  }

  private tell(event: DiskEvent): void {
    const { audience } = this;
    if (OPENS_STORY.has(event.kind) || (event.kind === 'fork.start' && this.story?.forked !== false)) {
      const [opening, id] = [this.nextId(), this.nextId()];
      const recorder = audience.draws(opening) || audience.draws(id) ? new DiskRecorder(this.host) : null;
      this.story = { id, opening, recorder, steps: 0, forked: false };
    }
    const { story } = this;
    if (!story) return;
    story.recorder?.add(event);
    const report = (id: TraceId, landmark: Landmark): void =>
      audience.onSeen(id, landmark, story.recorder?.trace('cron', 'disk', [landmark]) ?? null);

    if (event.kind === 'fork.start') {
      story.forked = true;
      const landmark = { kind: 'fork', purpose: event.vars.purpose } as const;
      if (!audience.mark(landmark)) report(story.opening, landmark);
    }
    const ending = endingOf(event);
    if (!ending) return;
    this.story = null;
    report(story.id, ending);
  }
}

/** A rewrite is over only once its manifest is in place. */
function endingOf({ kind, vars }: DiskEvent): Landmark | null {
  if (kind === 'rewrite.install') return { kind: 'childDone', purpose: 'aof', ok: true };
  if (kind !== 'fork.reap' || (vars.purpose === 'aof' && vars.ok)) return null;
  return { kind: 'childDone', purpose: vars.purpose, ok: vars.ok };
}

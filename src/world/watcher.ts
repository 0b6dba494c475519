import { Recorder } from '../engine/inspect/recorder';
import type { StepKind, StepVars } from '../engine/machine/steps';
import type { Tracer, Work } from '../engine/machine/tracer';
import type { Server } from '../engine/server/server';
import type { Landmark, Trace, TraceId } from './api';

/** A finished command or turn of the cron. */
export interface Seen {
  id: TraceId;
  cause: Work['cause'];
  landmarks: Landmark[];
  trace: Trace | null;
}

/**
 * Numbers each piece of a server's work, and picks a recorder for it. Landmarks are cheap and always noted;
 * frames are drawn only on request. The numbers are the same on every replay, so they serve as trace IDs.
 */
export class Watcher implements Tracer {
  /** Whether to draw the frames of the next pieces of work. */
  readonly detail: Record<Work['cause'], boolean> = { command: false, cron: false };
  /** One piece of work to draw, whatever `detail` says. */
  wanted: TraceId | null = null;

  private count = 0;
  private readonly frames: Tracer;
  private readonly landmarks: Tracer;
  private active: Tracer;

  constructor(server: Server, onSeen: (seen: Seen) => void) {
    const onEnd = (result: Omit<Seen, 'id'>): void => onSeen({ ...result, id: String(++this.count) });
    this.frames = new Recorder(server, 'frames', onEnd);
    this.active = this.landmarks = new Recorder(server, 'landmarks', onEnd);
    server.machine.trace = this;
  }

  hasSeen(id: TraceId): boolean {
    return /^[1-9]\d*$/.test(id) && Number(id) <= this.count;
  }

  begin(work: Work): void {
    const drawn = this.detail[work.cause] || (this.wanted !== null && Number(this.wanted) === this.count + 1);
    this.active = drawn ? this.frames : this.landmarks;
    this.active.begin(work);
  }

  step<K extends StepKind>(source: object, kind: K, vars: StepVars[K], node?: object): void {
    this.active.step(source, kind, vars, node);
  }

  end(): void {
    this.active.end();
  }
}

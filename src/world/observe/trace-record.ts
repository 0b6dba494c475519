import type { Trace, TraceId } from '../api';

/** Frames are bounded in size, so counting them bounds the record's memory. A loop's frames share one chart. */
const MAX_FRAMES = 4000;

const framesOf = (trace: Trace): number => trace.steps.length + 4;

/** The traces that were used last. Any other is found again by replay. */
export class TraceRecord {
  /** Oldest first. */
  private readonly traces = new Map<TraceId, { trace: Trace; frames: number }>();
  private frames = 0;

  get(id: TraceId): Trace | null {
    const trace = this.traces.get(id)?.trace;
    if (trace) this.add(id, trace);
    return trace ?? null;
  }

  /** A trace that has grown is added again. */
  add(id: TraceId, trace: Trace): void {
    this.drop(id);
    this.traces.set(id, { trace, frames: framesOf(trace) });
    this.frames += framesOf(trace);
    for (const oldest of this.traces.keys()) {
      if (this.frames <= MAX_FRAMES) break;
      this.drop(oldest);
    }
  }

  private drop(id: TraceId): void {
    this.frames -= this.traces.get(id)?.frames ?? 0;
    this.traces.delete(id);
  }
}

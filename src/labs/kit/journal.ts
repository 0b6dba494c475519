/** What is kept of a lab's past. None of it grows with the length of the run. */
import { encodeUtf8 } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import type { Span, Step } from './frame';
import { readable } from './readable';

const KEPT_STEPS = 60;
/** Spans of a kind that are closer than one such part of the lab's time are drawn as one. */
const LANE_PARTS = 600;

function display(value: unknown): string {
  if (value === null) return 'nil';
  if (value instanceof Error) return label(encodeUtf8(value.message));
  if (Array.isArray(value))
    return `[${value.slice(0, 5).map(display).join(' ')}${value.length > 5 ? ' …' : ''}]`;
  if (typeof value === 'string') return label(encodeUtf8(value));
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

export class Journal {
  private readonly steps: Step[] = [];
  readonly runs: Record<number, number> = {};
  /** The id of the last step. */
  last = 0;
  /** How many jobs have failed. */
  errors = 0;

  add(begun: Omit<Step, 'id' | 'result'>): Step {
    const step = { ...begun, label: readable(begun.label), id: ++this.last, result: null };
    if (this.steps.push(step) > KEPT_STEPS) this.steps.shift();
    if (step.kind === 'error') this.errors++;
    return step;
  }

  finish(step: Step, result: unknown): void {
    step.result = display(result);
  }

  forget(step: Step): void {
    const at = this.steps.indexOf(step);
    if (at >= 0) this.steps.splice(at, 1);
  }

  latest(count = KEPT_STEPS): Step[] {
    return this.steps.slice(-count).map((step) => ({ ...step }));
  }
}

/** How one worker has spent its time. */
export class Lane {
  private readonly spans: Span[] = [];
  private readonly latest = new Map<Span['kind'], Span>();
  private current: Omit<Span, 'to'> | null = null;

  constructor(private readonly durationMs: number) {}

  open(kind: Span['kind'], now: number): void {
    this.close(now);
    this.current = { kind, from: now };
  }

  close(now: number): void {
    if (this.current) this.add(this.current.kind, this.current.from, now);
    this.current = null;
  }

  add(kind: Span['kind'], from: number, to: number): void {
    if (from > this.durationMs) return;
    const before = this.latest.get(kind);
    if (before && from - before.to < this.durationMs / LANE_PARTS) return void (before.to = to);
    const span = { kind, from, to };
    this.spans.push(span);
    this.latest.set(kind, span);
  }

  read(now: number): Span[] {
    const spans = this.spans.map((span) => ({ ...span }));
    return this.current ? [...spans, { ...this.current, to: now }] : spans;
  }
}

import type { StepKind } from '../steps';

/** Each kind that outlasts a trace's limit, and the kind that ends the landmark it belongs to. */
const ENDS: Partial<Record<StepKind, StepKind>> = {
  'convert.start': 'convert.done',
  'convert.move': 'convert.done',
  'convert.rest': 'convert.done',
  'convert.done': 'convert.done',
  'dict.grow': 'dict.grow',
  'dict.shrink': 'dict.shrink',
  'rehash.done': 'rehash.done',
};

/** Chooses the steps that a full trace still takes: those of its next few conversions and rehashes. */
export class LateSteps {
  private kept: StepKind[] = [];

  constructor(private readonly perKind: number) {}

  wants(kind: StepKind): boolean {
    const end = ENDS[kind];
    return end !== undefined && this.kept.filter((other) => other === end).length < this.perKind;
  }

  note(kind: StepKind): void {
    this.kept.push(kind);
  }

  clear(): void {
    this.kept = [];
  }
}

import type { Count, LabFrame } from './frame';

const SLICES = 60;

/** A lab's counts: in all, and over time. */
export class Tally {
  private readonly totals: Record<string, number> = {};
  private readonly series: Record<string, number[]> = {};

  constructor(
    private readonly counts: Record<string, Count>,
    private readonly durationMs: number,
  ) {
    for (const [name, { charted }] of Object.entries(counts)) {
      this.totals[name] = 0;
      if (charted) this.series[name] = Array<number>(SLICES).fill(0);
    }
  }

  /** Returns the total. */
  add(name: string, value: number, now: number): number {
    const join = this.counts[name]!.kind === 'peak' ? Math.max : (a: number, b: number) => a + b;
    const series = this.series[name];
    const slice = Math.floor((SLICES * now) / this.durationMs);
    if (series && slice < SLICES) series[slice] = join(series[slice]!, value);
    return (this.totals[name] = join(this.totals[name]!, value));
  }

  /** `ongoing` has the peaks that are still growing. */
  read(ongoing: Record<string, number>): Pick<LabFrame, 'counts' | 'series'> {
    const series = Object.entries(this.series).map(([name, values]) => [name, values.slice()] as const);
    const counts = { ...this.totals };
    for (const [name, value] of Object.entries(ongoing))
      counts[name] = Math.max(counts[name]!, Math.round(value));
    return { counts, series: Object.fromEntries(series) };
  }
}

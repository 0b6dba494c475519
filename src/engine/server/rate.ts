const SAMPLES = 16;
const SAMPLE_MS = 100;

/** `trackInstantaneousMetric`: how fast a count grows, as the mean of the cron's last sixteen readings. */
export class Rate {
  private readonly samples: number[] = [];
  private last: { ms: number; count: number } | null = null;

  get perSecond(): number {
    return Math.floor(this.samples.reduce((sum, each) => sum + each, 0) / SAMPLES);
  }

  read(count: number, ms: number): void {
    const { last, samples } = this;
    if (last && ms - last.ms < SAMPLE_MS) return;
    if (last && samples.push(Math.floor(((count - last.count) * 1000) / (ms - last.ms))) > SAMPLES)
      samples.shift();
    this.last = { ms, count };
  }
}

/** What `INFO latencystats` and `LATENCY HISTOGRAM` read from a command's durations. */
import { type Durations, topOfBucket } from '../../server/durations';
import type { Server } from '../../server/server';

const FIRST_LEVEL = 1024;

/** Each bucket in rising order, with the calls that took no longer. */
function cumulated({ counts }: Durations): { nanos: number; calls: number }[] {
  let calls = 0;
  return [...counts].sort(([a], [b]) => a - b).map(([nanos, count]) => ({ nanos, calls: (calls += count) }));
}

/** Microseconds, at each power of two of nanoseconds where the count of calls grows. */
export function histogramOf(durations: Durations): Map<number, number> {
  const steps = new Map<number, number>();
  let level = FIRST_LEVEL;
  for (const { nanos, calls } of cumulated(durations)) {
    while (level < nanos) level *= 2;
    steps.set(Math.floor(topOfBucket(level) / 1000), calls);
  }
  return steps;
}

function percentileOf(durations: Durations, percent: number): number {
  const buckets = cumulated(durations);
  const rank = Math.floor((percent / 100) * buckets.at(-1)!.calls + 0.5);
  const { nanos } = buckets.find(({ calls }) => calls >= rank)!;
  return percent === 0 ? nanos : topOfBucket(nanos);
}

export function latencyInfo({ config: { values }, stats }: Server): Record<string, string> {
  const percents = values['latency-tracking-info-percentiles'].split(' ').filter(Boolean).map(Number);
  const timed = [...stats.commands.values()].filter(({ durations }) => durations.counts.size > 0);
  if (!values['latency-tracking']) return {};
  return Object.fromEntries(
    timed.map(({ command, durations }) => [
      `latency_percentiles_usec_${command}`,
      percents
        .map(
          (percent) =>
            `p${Number(percent.toFixed(6))}=${(percentileOf(durations, percent) / 1000).toFixed(3)}`,
        )
        .join(','),
    ]),
  );
}

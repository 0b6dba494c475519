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

function percentileOf(buckets: ReturnType<typeof cumulated>, percent: number): string {
  const rank = Math.floor((percent / 100) * buckets.at(-1)!.calls + 0.5);
  const { nanos } = buckets.find(({ calls }) => calls >= rank)!;
  const micros = (percent === 0 ? nanos : topOfBucket(nanos)) / 1000;
  return `p${Number(percent.toFixed(6))}=${micros.toFixed(3)}`;
}

export function timedCommands({ stats }: Server): { command: string; durations: Durations }[] {
  return [...stats.commands.values()].filter(({ durations }) => durations.counts.size > 0);
}

export function latencyInfo(server: Server): Record<string, string> {
  const { values } = server.config;
  if (!values['latency-tracking']) return {};
  const percents = values['latency-tracking-info-percentiles'].split(' ').filter(Boolean).map(Number);
  return Object.fromEntries(
    timedCommands(server).map(({ command, durations }) => {
      const buckets = cumulated(durations);
      const figures = percents.map((percent) => percentileOf(buckets, percent));
      return [`latency_percentiles_usec_${command}`, figures.join(',')];
    }),
  );
}

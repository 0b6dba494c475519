/** `LATENCY DOCTOR`. The line of figures for each event is Redis's, and the advice is in Redscope's own words. */
import { twoDecimals } from '../../data/decimal';
import type { LatencyEvent, Spikes } from '../../server/latency';
import type { Server } from '../../server/server';

const SLOW_DISK =
  'The disk is slow to take writes. Give the AOF a faster disk, or one that nothing else uses.';
const BIG_VALUE =
  'Freeing a big value holds everyone up. Split such keys, or turn on lazyfree-lazy-expire and lazyfree-lazy-eviction.';
const MASS_EVICTION =
  'Much was evicted at once. Lower maxmemory in small steps, and avoid commands that build big results.';

const ADVICE: Record<LatencyEvent, string> = {
  'active-defrag-cycle': 'Defragmenting takes long turns. Lower active-defrag-cycle-max.',
  'aof-fsync-always':
    'With appendfsync always, every reply waits for the disk. everysec risks a second of writes instead.',
  'aof-write': SLOW_DISK,
  'aof-write-active-child': SLOW_DISK,
  'aof-write-alone': SLOW_DISK,
  'aof-write-pending-fsync': SLOW_DISK,
  command: 'Some commands are slow. SLOWLOG GET names them, if slowlog-log-slower-than is low enough.',
  'command-unblocking': 'A blocked client was woken with a big reply. Ask for less at a time, with COUNT.',
  'eviction-cycle': MASS_EVICTION,
  'eviction-del': BIG_VALUE,
  'eviction-lazyfree': MASS_EVICTION,
  'expire-cycle':
    'Many keys expire together, or big ones. Spread their deadlines, or raise hz for shorter turns.',
  'expire-del': BIG_VALUE,
  'fast-command':
    'A command that is usually quick was slow. It may have grown a table, or met a big key that had expired.',
  fork: 'A fork copies the page table, which grows with the data. Save less often, on a replica, or hold less on one node.',
};

function summary({ samples, worst }: Spikes, now: number): string {
  const mean = (of: (ms: number) => number): number =>
    Math.floor(samples.reduce((sum, { ms }) => sum + of(ms), 0) / samples.length);
  const average = mean((ms) => ms);
  const deviation = mean((ms) => Math.abs(ms - average));
  const period = twoDecimals((now - samples[0]!.time || 1) / samples.length);
  return `${samples.length} latency spikes (average ${average}ms, mean deviation ${deviation}ms, period ${period} sec). Worst all time event ${worst}ms.`;
}

export function diagnose({ config, latency: { events } }: Server, now: number): string {
  const threshold = config.values['latency-monitor-threshold'];
  if (events.size === 0 && threshold === 0)
    return 'The latency monitor is off. Turn it on with CONFIG SET latency-monitor-threshold <milliseconds>.\n';
  if (events.size === 0) return `Nothing has kept the server busy for ${threshold} ms or more.\n`;
  const found = [...events].map(
    ([event, spikes], index) => `${index + 1}. ${event}: ${summary(spikes, now)}\n`,
  );
  const advice = new Set([...events.keys()].map((event) => `- ${ADVICE[event]}\n`));
  return `These have kept the server busy:\n\n${found.join('')}\nWhat to look at:\n\n${[...advice].join('')}`;
}

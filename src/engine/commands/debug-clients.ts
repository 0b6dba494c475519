/** The subcommands of `DEBUG` about clients' memory. */
import type { Call } from '../server/call';
import { PEAK_MILLIS } from '../server/client-cron';
import { bucketOf } from '../server/client-limits';
import { error, long, wordOf, wrongSubcommand } from './arguments';

const BUCKETS = 19;

export function tuneReplyBuffers({ args, reply, server }: Call): void {
  const { cron } = server.clients;
  const [what, value] = [wordOf(args[2]!), wordOf(args[3]!)];
  if (what === 'resizing') cron.resizes = Boolean(Number.parseInt(value, 10));
  else if (what !== 'peak-reset-time') throw wrongSubcommand(args);
  else cron.peakMillis = value === 'never' ? -1 : value === 'reset' ? PEAK_MILLIS : long(args[3]!);
  reply.ok();
}

export function listBuckets({ reply, server }: Call): void {
  const { limits } = server.clients;
  if (server.config.values['maxmemory-clients'] === 0) throw error('maxmemory-clients is disabled.');
  const buckets = Array.from({ length: BUCKETS }, () => ({ total: 0, clients: 0 }));
  for (const [client, { bytes }] of limits.measured) {
    if (!limits.mayEvict(client)) continue;
    const bucket = buckets[bucketOf(bytes)]!;
    bucket.total += bytes;
    bucket.clients++;
  }
  const wide = (size: number): string => String(size).padStart(10);
  const lines = buckets.map(({ total, clients }, index) => {
    const upTo = index < BUCKETS - 1 ? ` - ${wide(2 ** (index + 15) - 1)}` : '+'.padEnd(13);
    return `bucket ${wide(index && 2 ** (index + 14))}${upTo}: tot-mem: ${wide(total)}, clients: ${clients}\n`;
  });
  reply.verbatim(lines.join(''));
}

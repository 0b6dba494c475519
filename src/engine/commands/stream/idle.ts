/** `XREADGROUP … CLAIM`: before any new entry, a reader takes over those that have waited too long. */
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import { ascending } from '../../structures/rax-order';
import type { Stream } from '../../structures/stream';
import type { Consumer, Group, Pending } from '../../structures/stream-group';
import { logClaim } from './effects';
import type { Delivered } from './replies';

/** The records whose entries are still there, the longest waiting first. */
export function* byAge(stream: Stream, group: Group): Generator<Pending, undefined> {
  const all = [...ascending(group.pending)].sort((a, b) => a.deliveredAt - b.deliveredAt || a.turn - b.turn);
  for (const pending of all) if (stream.get(pending.id)) yield pending;
}

export function claimIdle(
  call: Call,
  { key, stream, group }: { key: Bytes; stream: Stream; group: Group },
  consumer: Consumer,
  minIdle: number,
  count: number,
): Delivered[] {
  const { date } = call.server.machine;
  const claimed: Delivered[] = [];
  for (const pending of byAge(stream, group)) {
    const { id, deliveredAt, deliveries } = pending;
    if (date - deliveredAt < minIdle || claimed.length === count) break;
    claimed.push({ ...stream.get(id)!, past: [date - deliveredAt, deliveries] });
    group.claim(id, consumer, date, (before) => before + 1n);
    consumer.activeAt = date;
    logClaim(call, key, group, pending);
  }
  return claimed;
}

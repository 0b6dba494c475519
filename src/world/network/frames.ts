import type { Runner } from '../run/runner';
import type { History, HistoryQuery, NetworkFrame } from './api';
import { NetworkRecord } from './record';
import { takeSnapshot } from './snapshot';
import { withTransfers } from './transfers';

export function frameNetwork({ fleet, world }: Runner): NetworkFrame {
  const record = fleet?.chronicle.record ?? new NetworkRecord(0);
  return withTransfers(record.frame(fleet?.chronicle.present ?? takeSnapshot(world, () => null, null)));
}

/** What the present's record no longer has is told by the world of the moment, which knows nothing after it. */
export function frameHistory(
  { runner, present }: { runner: Runner; present: Runner },
  query: HistoryQuery,
): History {
  const chronicle = present.fleet?.chronicle;
  const { from, to } = query;
  if (!chronicle) return { from, to, events: [], messages: [], omitted: 0 };
  const { record } =
    chronicle.record.since <= query.from ? chronicle : (runner.fleet?.chronicle ?? chronicle);
  const events = chronicle.events.filter(({ at }) => at >= query.from && at <= query.to);
  const all = record.messages(query);
  // Routine messages would otherwise push out all that came early.
  const crowded = all.omitted > 0 && query.thinned;
  return {
    from,
    to,
    events,
    ...(crowded ? record.messages({ ...query, app: false, heartbeats: false }) : all),
  };
}
